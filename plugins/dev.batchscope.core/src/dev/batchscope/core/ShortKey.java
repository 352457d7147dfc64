package dev.batchscope.core;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Compares short runs of bytes eight at a time. A scan does it several times for each record, so it
 * masks what lies beyond the run: a branch on the length would often be mispredicted.
 */
public final class ShortKey {
  private static final int MASKED_BYTES = 4 * Long.BYTES;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final byte[] bytes;
  private final int length;
  private final long first;
  private final long second;
  private final long third;
  private final long fourth;
  private final long firstMask;
  private final long secondMask;
  private final long thirdMask;
  private final long fourthMask;

  public ShortKey(byte[] source, int from, int length) {
    this.length = length;
    bytes = new byte[Math.max(length, MASKED_BYTES)];
    System.arraycopy(source, from, bytes, 0, length);
    first = word(bytes, 0);
    second = word(bytes, Long.BYTES);
    third = word(bytes, 2 * Long.BYTES);
    fourth = word(bytes, 3 * Long.BYTES);
    firstMask = mask(length);
    secondMask = mask(length - Long.BYTES);
    thirdMask = mask(length - 2 * Long.BYTES);
    fourthMask = mask(length - 3 * Long.BYTES);
  }

  /** A place in a table of {@code 2^bits}. */
  public static int slot(byte[] source, int from, int length, int bits) {
    if (from > source.length - Long.BYTES) {
      return slot(Arrays.copyOfRange(source, from, from + Long.BYTES), 0, length, bits);
    }
    long mask = mask(length);
    long head = word(source, from) & mask;
    long tail = word(source, from + Math.max(0, length - Long.BYTES)) & mask;
    return (int) ((((head + length) * 31 + tail) * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - bits));
  }

  public boolean matches(byte[] source, int from, int length) {
    if (length != this.length) {
      return false;
    }
    if (length > MASKED_BYTES || from > source.length - MASKED_BYTES) {
      return Arrays.equals(bytes, 0, length, source, from, from + length);
    }
    long differences =
        ((word(source, from) ^ first) & firstMask)
            | ((word(source, from + Long.BYTES) ^ second) & secondMask)
            | ((word(source, from + 2 * Long.BYTES) ^ third) & thirdMask)
            | ((word(source, from + 3 * Long.BYTES) ^ fourth) & fourthMask);
    return differences == 0;
  }

  private static long word(byte[] source, int from) {
    return (long) LONGS.get(source, from);
  }

  /** Keeps so many bytes of a word. It shifts twice, because a shift by 64 does nothing. */
  private static long mask(int kept) {
    int half = Math.max(0, Math.min(Long.BYTES, kept)) * Byte.SIZE / 2;
    return ~(-1L << half << half);
  }
}
