package dev.batchscope.core.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.regex.Pattern;

/** A look at a file's bytes before its format and its encoding are known. */
public final class Glimpse {
  private static final Pattern BINARY = Pattern.compile("[\\x01-\\x07\\x0e-\\x1a]|\\x00{4}");

  private Glimpse() {}

  /** Whether the bytes are text in none of the encodings that are read. */
  public static boolean isBinary(ByteBuffer bytes) {
    return BINARY.matcher(ISO_8859_1.decode(bytes)).find();
  }

  /** The bytes as a text in which ASCII reads as itself, also where it was saved as UTF-16. */
  public static String ascii(ByteBuffer bytes) {
    return ISO_8859_1.decode(bytes).toString().replace("\0", "");
  }

  public static String ascii(byte[] bytes) {
    return ascii(ByteBuffer.wrap(bytes));
  }
}
