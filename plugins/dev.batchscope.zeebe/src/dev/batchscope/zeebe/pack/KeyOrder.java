package dev.batchscope.zeebe.pack;

import dev.batchscope.core.ShortKey;
import org.jspecify.annotations.Nullable;

/**
 * Reads the keys of maps that nearly always repeat the keys of the one before, as the values of one
 * kind of record do. Checking an expected key is several times faster than looking it up.
 */
public final class KeyOrder {
  private static final int MOST_KEYS = 32;
  private static final int MOST_KEY_BYTES = 64;

  private record Key(ShortKey packed, Property property) {}

  private final @Nullable Key[] expected = new Key[MOST_KEYS];

  /** Reads the key of a map's entry, whose number counts from 0. */
  public Property read(PackCursor cursor, byte[] bytes, long entry) {
    Key key = entry < MOST_KEYS ? expected[(int) entry] : null;
    return key != null && cursor.stepOver(key.packed())
        ? key.property()
        : learn(cursor, bytes, entry);
  }

  private Property learn(PackCursor cursor, byte[] bytes, long entry) {
    int start = cursor.offset();
    Property property = Property.read(cursor, bytes);
    int length = cursor.offset() - start;
    if (entry < MOST_KEYS && length <= MOST_KEY_BYTES) {
      expected[(int) entry] = new Key(new ShortKey(bytes, start, length), property);
    }
    return property;
  }
}
