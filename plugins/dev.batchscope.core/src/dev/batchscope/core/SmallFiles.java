package dev.batchscope.core;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** Reads a file that is needed whole. */
public final class SmallFiles {
  public static final long MOST_BYTES = 64 * Bytes.MIB;

  private SmallFiles() {}

  public static byte[] read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((int) MOST_BYTES + 1);
      if (bytes.length > MOST_BYTES) {
        throw new InputException(
            file
                + " is larger than the "
                + Bytes.rounded(MOST_BYTES)
                + " that Batchscope reads here.");
      }
      return bytes;
    } catch (IOException failure) {
      throw new InputException(file.toString(), failure);
    }
  }

  /** UTF-8, or what a byte order mark says, which text saved on Windows often has. */
  public static String readText(Path file) {
    try (Reader in = XmlStreamReader.builder().setByteArray(read(file)).get()) {
      return IOUtils.toString(in);
    } catch (IOException failure) {
      throw new InputException(file.toString(), failure);
    }
  }
}
