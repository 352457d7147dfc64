package dev.batchscope.core.model;

import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.Layout;

/** The batches of a log, by number from 0. Each thread takes its own. */
public final class Batches {
  public static final Layout LAYOUT = new Layout("batches");
  public static final Column FIRST_ROW = LAYOUT.rowsOf(Records.LAYOUT, "firstRow");
  public static final Column RECORDS = LAYOUT.column("records");
  public static final Column BYTES = LAYOUT.column("bytes");
  public static final Column CHARGED = LAYOUT.column("charged");

  /** Bytes that must stay free: 1 where the rule is "below the limit" rather than "at most". */
  public static final Column RESERVE = LAYOUT.column("reserve");

  /** 1 when the system wrote the batch without testing it, so it proves nothing about the limit. */
  public static final Column UNCHECKED = LAYOUT.column("unchecked");

  /** The term or epoch of the leader that wrote the batch. */
  public static final Column EPOCH = LAYOUT.column("epoch");

  private final long count;
  private final ColumnReader firstRow;
  private final ColumnReader records;
  private final ColumnReader bytes;
  private final ColumnReader charged;
  private final ColumnReader reserve;
  private final ColumnReader unchecked;
  private final ColumnReader epoch;

  public Batches(Index index) {
    count = index.rows(LAYOUT);
    firstRow = index.reader(FIRST_ROW);
    records = index.reader(RECORDS);
    bytes = index.reader(BYTES);
    charged = index.reader(CHARGED);
    reserve = index.reader(RESERVE);
    unchecked = index.reader(UNCHECKED);
    epoch = index.reader(EPOCH);
  }

  public long count() {
    return count;
  }

  public long firstRow(long batch) {
    return firstRow.get(batch);
  }

  /** One past the batch's last row. */
  public long endRow(long batch) {
    return firstRow(batch) + records(batch);
  }

  public int records(long batch) {
    return records.getInt(batch);
  }

  public long bytes(long batch) {
    return bytes.get(batch);
  }

  public long charged(long batch) {
    return charged.get(batch);
  }

  /** The smallest limit that accepts the batch. */
  public long neededLimit(long batch) {
    return charged(batch) + reserve.get(batch);
  }

  public boolean wasChecked(long batch) {
    return unchecked.get(batch) == 0;
  }

  public long epoch(long batch) {
    return epoch.get(batch);
  }

  /** The batch that holds a record. */
  public long ofRow(long row) {
    return firstRow.floor(row);
  }
}
