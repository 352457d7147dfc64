package dev.batchscope.core.index;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongUnaryOperator;

/** Reads a column one block at a time, so neighbouring rows are cheap. For one thread. */
public final class ColumnReader {
  /** A replay jumps between a command and its results, which lie a few blocks apart. */
  private static final int RECENT_BLOCKS = 8;

  private final IndexFile file;
  private final int slot;
  private final List<Block> blocks;
  private final long[] blockStarts;
  private final long[][] recent = new long[RECENT_BLOCKS][0];
  private final int[] recentNumbers = new int[RECENT_BLOCKS];
  private long[] values = new long[0];
  private ByteBuffer packed = ByteBuffer.allocate(0);
  private long firstRow;
  private long endRow;

  ColumnReader(IndexFile file, int slot, List<Block> blocks, long[] blockStarts) {
    this.file = file;
    this.slot = slot;
    this.blocks = blocks;
    this.blockStarts = blockStarts;
    Arrays.fill(recentNumbers, -1);
  }

  public long get(long row) {
    if (row < firstRow || row >= endRow) {
      loadBlockOf(row);
    }
    return values[(int) (row - firstRow)];
  }

  public int getInt(long row) {
    return (int) get(row);
  }

  /** The first row from one on whose value is a wanted place, or the number of rows. */
  public long find(long from, boolean[] wanted) {
    for (long row = from; row < blockStarts[blocks.size()]; row = endRow) {
      get(row);
      for (int at = (int) (row - firstRow), end = (int) (endRow - firstRow); at < end; at++) {
        if (wanted[(int) values[at]]) {
          return firstRow + at;
        }
      }
    }
    return blockStarts[blocks.size()];
  }

  /** In an ascending column, the last row whose value is at most the given one, or -1. */
  public long floor(long value) {
    if (firstRow == endRow || value < values[0] || value >= values[(int) (endRow - firstRow) - 1]) {
      int block =
          (int) lastAtMost(blocks.size(), number -> blocks.get((int) number).bases[slot], value);
      if (block < 0) {
        return -1;
      }
      get(blockStarts[block]);
    }
    return firstRow + lastAtMost(endRow - firstRow, row -> values[(int) row], value);
  }

  private static long lastAtMost(long count, LongUnaryOperator valueAt, long value) {
    long low = 0;
    long high = count;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (valueAt.applyAsLong(middle) <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** Named in batchscope.options, to keep the JIT from copying it into every caller. */
  private void loadBlockOf(long row) {
    int found =
        Arrays.binarySearch(blockStarts, Objects.checkIndex(row, blockStarts[blocks.size()]));
    int number = found >= 0 ? found : -found - 2;
    Block block = blocks.get(number);
    int place = number % RECENT_BLOCKS;
    if (recentNumbers[place] != number) {
      if (recent[place].length < block.rows) {
        recent[place] = new long[block.rows];
      }
      if (packed.capacity() < block.rows * block.widths[slot]) {
        packed = ByteBuffer.allocate(block.rows * block.widths[slot]);
      }
      file.fill(block.offsetOf(slot), packed.clear().limit(block.rows * block.widths[slot]));
      block.unpack(slot, packed.array(), recent[place]);
      recentNumbers[place] = number;
    }
    values = recent[place];
    firstRow = blockStarts[number];
    endRow = firstRow + block.rows;
  }
}
