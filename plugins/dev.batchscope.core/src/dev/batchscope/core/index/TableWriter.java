package dev.batchscope.core.index;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Appends one part's rows to a table. A cell that is not set is 0. For one thread. */
public final class TableWriter {
  private static final long[][] RELEASED = new long[0][];

  private final IndexWriter index;
  private final Layout layout;
  private final List<Block> blocks = new ArrayList<>();
  private final TextIds[] textIds;
  private long[][] cells;
  private byte[] packed = new byte[0];

  /**
   * The rows that the cells hold. It grows to a block, since most tables of a wide case stay small.
   */
  private int room = Block.MAX_ROWS / 256;

  private int pending;
  private long rows;

  TableWriter(IndexWriter index, Layout layout) {
    this.index = index;
    this.layout = layout;
    cells = new long[layout.columns().size()][room];
    textIds = new TextIds[cells.length];
  }

  /** The number, within this part, of the row being filled. */
  public long row() {
    return rows;
  }

  public void set(Column column, long value) {
    cells[column.slot()][pending] = value;
  }

  public void setText(Column column, byte[] utf8, int offset, int length) {
    set(column, nameId(column, utf8, offset, length));
  }

  /** The id of a word of a small vocabulary, which is its place in {@link Index#texts}. */
  public int textId(Column column, String text) {
    return index.dictionary(column).placeOf(text);
  }

  /** The id of any text, for {@link Index#textReader}. Equal texts may have different ids. */
  public long nameId(Column column, byte[] utf8, int offset, int length) {
    if (textIds[column.slot()] == null) {
      textIds[column.slot()] = new TextIds(index.dictionary(column));
    }
    return textIds[column.slot()].idOf(utf8, offset, length);
  }

  public void endRow() {
    rows++;
    if (++pending == room) {
      makeRoom();
    }
  }

  private void makeRoom() {
    if (room == Block.MAX_ROWS) {
      flush();
    } else {
      room *= 16;
      Arrays.setAll(cells, slot -> Arrays.copyOf(cells[slot], room));
    }
  }

  private void flush() {
    if (packed.length < cells.length * pending * Long.BYTES) {
      packed = new byte[cells.length * pending * Long.BYTES];
    }
    int length = 0;
    var bases = new long[cells.length];
    var widths = new byte[cells.length];

    for (int slot = 0; slot < cells.length; slot++) {
      long[] values = cells[slot];
      long smallest = Long.MAX_VALUE;
      long largest = Long.MIN_VALUE;
      for (int row = 0; row < pending; row++) {
        smallest = Math.min(smallest, values[row]);
        largest = Math.max(largest, values[row]);
      }
      bases[slot] = smallest;
      widths[slot] = Block.pack(values, pending, smallest, largest, packed, length);

      length += widths[slot] * pending;
      Arrays.fill(values, 0);
    }
    blocks.add(new Block(pending, index.append(ByteBuffer.wrap(packed, 0, length)), bases, widths));
    pending = 0;
  }

  /** Writes the last block and frees the buffers, since a log can have thousands of parts. */
  void finish() {
    if (pending > 0) {
      flush();
    }
    cells = RELEASED;
    packed = new byte[0];
    Arrays.fill(textIds, null);
  }

  Layout layout() {
    return layout;
  }

  List<Block> blocks() {
    return blocks;
  }
}
