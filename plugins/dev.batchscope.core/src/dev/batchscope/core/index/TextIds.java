package dev.batchscope.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.util.Arrays;

/** Finds a text's id from its UTF-8 bytes, nearly always without a lock or an allocation. */
final class TextIds {
  private static final int SLOTS = 1024;
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private final Dictionary dictionary;
  private final byte[][] texts = new byte[SLOTS][];
  private final int[] ids = new int[SLOTS];

  TextIds(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  int idOf(byte[] utf8, int offset, int length) {
    int kept = Math.min(length, Dictionary.MOST_TEXT_BYTES);
    int slot = (int) HASHER.hashBytesToLong(utf8, offset, kept) & (SLOTS - 1);
    byte[] known = texts[slot];
    if (known == null || !Arrays.equals(known, 0, known.length, utf8, offset, offset + kept)) {
      texts[slot] = Arrays.copyOfRange(utf8, offset, offset + kept);
      ids[slot] = dictionary.idOf(new String(utf8, offset, kept, UTF_8));
    }
    return ids[slot];
  }
}
