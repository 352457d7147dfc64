package dev.batchscope.core.index;

import java.nio.ByteBuffer;

/**
 * A run of rows. Each of its columns is stored as distances from the column's smallest value, in
 * the fewest bytes that hold them all: 0, 1, 2, 4 or 8.
 */
final class Block {
  static final int MOST_ROWS = 4096;

  final int rows;
  final long fileOffset;
  final long[] bases;
  final byte[] widths;

  Block(int rows, long fileOffset, long[] bases, byte[] widths) {
    this.rows = rows;
    this.fileOffset = fileOffset;
    this.bases = bases;
    this.widths = widths;
  }

  long offsetOf(int slot) {
    long offset = fileOffset;
    for (int before = 0; before < slot; before++) {
      offset += (long) widths[before] * rows;
    }
    return offset;
  }

  /** Appends one column and returns its width. */
  static byte pack(long[] values, int rows, long base, long largest, ByteBuffer out) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(largest - base);
    int width = bits == 0 ? 0 : bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
    int at = out.position();
    for (int row = 0; width > 0 && row < rows; row++) {
      // Little-endian, so the next value overwrites only the unused high bytes.
      out.putLong(at + row * width, values[row] - base);
    }
    out.position(at + rows * width);
    return (byte) width;
  }

  void unpack(int slot, ByteBuffer packed, long[] values) {
    int width = widths[slot];
    long base = bases[slot];
    long mask = width == Long.BYTES ? -1 : (1L << (width * Byte.SIZE)) - 1;
    for (int row = 0; row < rows; row++) {
      values[row] = base + (packed.getLong(row * width) & mask);
    }
  }
}
