package dev.batchscope.core;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Compares short runs of bytes eight at a time. A scan does it twenty times for each record. */
public final class ShortKey {
  /** Up to this length, {@link #head}, {@link #middle} and {@link #tail} cover every byte. */
  public static final int EXACT_BYTES = 3 * Long.BYTES;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, LITTLE_ENDIAN);

  private final byte[] bytes;
  private final long head;
  private final long middle;
  private final long tail;

  public ShortKey(byte[] source, int from, int length) {
    bytes = Arrays.copyOfRange(source, from, from + length);
    head = head(source, from, length);
    middle = middle(source, from, length);
    tail = tail(source, from, length);
  }

  /** A place in a table of {@code 2^bits}. */
  public static int slot(byte[] source, int from, int length, int bits) {
    long mixed =
        ((head(source, from, length) + length) * 31 + tail(source, from, length))
            * 0x9e3779b97f4a7c15L;
    return (int) (mixed >>> (Long.SIZE - bits));
  }

  public boolean matches(byte[] source, int from, int length) {
    return length == bytes.length
        && head == head(source, from, length)
        && tail == tail(source, from, length)
        && (length <= EXACT_BYTES
            ? middle == middle(source, from, length)
            : Arrays.equals(bytes, 0, length, source, from, from + length));
  }

  private static long head(byte[] source, int from, int length) {
    if (from + Long.BYTES <= source.length) {
      long eight = (long) LONGS.get(source, from);
      return length >= Long.BYTES ? eight : eight & ((1L << (length * Byte.SIZE)) - 1);
    }
    long head = 0;
    for (int at = 0; at < length; at++) {
      head |= (source[from + at] & 0xffL) << (at * Byte.SIZE);
    }
    return head;
  }

  private static long middle(byte[] source, int from, int length) {
    return length > 2 * Long.BYTES ? (long) LONGS.get(source, from + Long.BYTES) : 0;
  }

  private static long tail(byte[] source, int from, int length) {
    return length > Long.BYTES ? (long) LONGS.get(source, from + length - Long.BYTES) : 0;
  }
}
