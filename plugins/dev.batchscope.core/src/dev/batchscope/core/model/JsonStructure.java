package dev.batchscope.core.model;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Finds the long strings and subtrees of a JSON payload. A string is taken without its quotes. A
 * subtree that is only a thin wrapper around such parts is left out, so that the part is named
 * rather than its envelope. It checks no syntax: in other text it only finds fewer parts. For one
 * thread.
 */
public final class JsonStructure implements Structure {
  /** A wrapper is thin when it adds less than a twentieth to its parts. */
  private static final int THIN_WRAPPER_RATIO = 20;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;

  private final int[] starts = new int[RawValues.MAX_DEPTH];

  /** For each open subtree, how many of its bytes lie in parts. */
  private final int[] covered = new int[RawValues.MAX_DEPTH];

  @Override
  public void findParts(byte[] bytes, int from, int to, int floor, Parts parts) {
    int at = from;
    while (at < to && bytes[at] >= 0 && bytes[at] <= ' ') {
      at++;
    }
    if (at == to || (bytes[at] != '{' && bytes[at] != '[')) {
      return;
    }
    int depth = 0;
    for (; at < to; at++) {
      byte next = bytes[at];
      if (next == '"') {
        int start = at + 1;
        at = endOfString(bytes, start, to);
        if (at < to && at - start >= floor) {
          parts.part(start, at);
          covered[depth - 1] += at - start;
        }
      } else if (next == '{' || next == '[') {
        if (depth == starts.length) {
          return;
        }
        starts[depth] = at;
        covered[depth++] = 0;
      } else if (next == '}' || next == ']') {
        if (--depth == 0) {
          return;
        }
        int length = at + 1 - starts[depth];
        boolean isPart =
            length >= floor
                && length - covered[depth] >= Math.min(floor, length / THIN_WRAPPER_RATIO);
        if (isPart) {
          parts.part(starts[depth], at + 1);
        }
        covered[depth - 1] += isPart ? length : covered[depth];
      }
    }
  }

  private static int endOfString(byte[] bytes, int start, int to) {
    int at = start;
    while (at < to && bytes[at] != '"') {
      at += bytes[at] == '\\' ? 2 : 1;
      while (at + Long.BYTES <= to && isPlain((long) WORDS.get(bytes, at))) {
        at += Long.BYTES;
      }
    }
    return at;
  }

  /**
   * Whether none of eight bytes is a quote or a backslash. Subtracting 1 borrows only from a byte
   * that is 0.
   */
  private static boolean isPlain(long word) {
    long quotes = word ^ (ONES * '"');
    long backslashes = word ^ (ONES * '\\');
    return ((((quotes - ONES) & ~quotes) | ((backslashes - ONES) & ~backslashes)) & (ONES << 7))
        == 0;
  }
}
