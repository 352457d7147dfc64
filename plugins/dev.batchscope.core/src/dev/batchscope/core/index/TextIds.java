package dev.batchscope.core.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.ShortKey;
import org.jspecify.annotations.Nullable;

/** Finds a text's id from its UTF-8 bytes, nearly always without a lock or an allocation. */
final class TextIds {
  private static final int SLOT_BITS = 12;

  private final Dictionary dictionary;
  private final @Nullable ShortKey[] texts = new ShortKey[1 << SLOT_BITS];
  private final int[] ids = new int[1 << SLOT_BITS];

  TextIds(Dictionary dictionary) {
    this.dictionary = dictionary;
  }

  int idOf(byte[] utf8, int offset, int length) {
    int kept = Math.min(length, Dictionary.MOST_TEXT_BYTES);
    int slot = ShortKey.slot(utf8, offset, kept, SLOT_BITS);
    ShortKey known = texts[slot];
    if (known == null || !known.matches(utf8, offset, kept)) {
      texts[slot] = new ShortKey(utf8, offset, kept);
      ids[slot] = dictionary.idOf(new String(utf8, offset, kept, UTF_8));
    }
    return ids[slot];
  }
}
