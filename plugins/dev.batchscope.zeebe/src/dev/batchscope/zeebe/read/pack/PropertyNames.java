package dev.batchscope.zeebe.read.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.ShortKey;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the names that were decoded last. Threads share it without a lock, since an entry is
 * immutable.
 */
final class PropertyNames {
  private static final int SLOT_BITS = 10;
  private static final int MAX_BYTES = 64;
  private static final @Nullable Known[] RECENT = new Known[1 << SLOT_BITS];

  private record Known(ShortKey utf8, String name) {}

  private PropertyNames() {}

  static String of(byte[] bytes, int offset, int length) {
    if (length > MAX_BYTES) {
      return new String(bytes, offset, length, UTF_8);
    }
    int slot = ShortKey.slot(bytes, offset, length, SLOT_BITS);
    Known known = RECENT[slot];
    if (known == null || !known.utf8.matches(bytes, offset, length)) {
      known =
          new Known(new ShortKey(bytes, offset, length), new String(bytes, offset, length, UTF_8));
      RECENT[slot] = known;
    }
    return known.name;
  }
}
