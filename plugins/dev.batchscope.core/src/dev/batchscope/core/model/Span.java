package dev.batchscope.core.model;

import dev.batchscope.core.Words;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** A stretch of time in milliseconds since the epoch, with both ends included. */
public record Span(long from, long to) {
  public static Span at(long time) {
    return new Span(time, time);
  }

  /** The stretch between two times in either order, since a log's clock may step back. */
  public static Span between(long one, long other) {
    return new Span(Math.min(one, other), Math.max(one, other));
  }

  /** The shortest stretch that holds both. */
  public Span and(Span other) {
    return new Span(Math.min(from, other.from), Math.max(to, other.to));
  }

  public long millis() {
    return to - from;
  }

  /** From the earliest of some times to the latest. */
  public static Optional<Span> of(LongSummaryStatistics times) {
    return times.getCount() == 0
        ? Optional.empty()
        : Optional.of(new Span(times.getMin(), times.getMax()));
  }

  /** {@code 2026-06-30 15:06:20 to 15:06:26 UTC (6.1 s)}. */
  public String describe() {
    String start = Words.time(from);
    String end = Words.time(to);
    int day = start.indexOf(' ') + 1;
    return start.substring(0, start.lastIndexOf('.'))
        + " to "
        + end.substring(end.startsWith(start.substring(0, day)) ? day : 0, end.lastIndexOf('.'))
        + " UTC ("
        + Words.duration((double) millis())
        + ")";
  }
}
