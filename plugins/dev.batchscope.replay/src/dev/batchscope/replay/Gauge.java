package dev.batchscope.replay;

import dev.batchscope.core.model.Limit;

/**
 * Holds a run's batches against one limit. Measure a batch before {@link Tally#measured} counts it.
 */
public final class Gauge {
  private final String place;
  private final Limit limit;
  private final boolean isDisproved;
  private final Tally tally;
  private long largest;
  private long over;
  private long overHalf;
  private long overQuarter;

  Gauge(String place, Limit limit, boolean isDisproved, Tally tally) {
    this.place = place;
    this.limit = limit;
    this.isDisproved = isDisproved;
    this.tally = tally;
  }

  /** {@code neededBytes} is the smallest limit that lets the batch pass. */
  public void measure(long bytes, long neededBytes) {
    boolean isOver = neededBytes > limit.bytes();
    largest = Math.max(largest, bytes);
    over += isOver ? 1 : 0;
    overHalf += bytes > limit.bytes() / 2 ? 1 : 0;
    overQuarter += bytes > limit.bytes() / 4 ? 1 : 0;
    if (!isDisproved) {
      tally.meet(limit.shareOf(bytes), isOver);
    }
  }

  LimitUse use() {
    return new LimitUse(
        place, limit.setting(), limit.bytes(), largest, over, overHalf, overQuarter, isDisproved);
  }
}
