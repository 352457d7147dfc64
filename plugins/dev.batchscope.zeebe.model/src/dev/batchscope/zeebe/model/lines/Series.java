package dev.batchscope.zeebe.model.lines;

import dev.batchscope.core.model.Span;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The entries of one known message about one thing, on one node and partition. The broker drops
 * repeats of some messages, so the count is a lower bound.
 *
 * @param kept the first ones, where their figures or times matter one by one
 */
public record Series(long count, Occurrence first, Occurrence last, List<Occurrence> kept) {
  public BrokerMessage message() {
    return first.message();
  }

  public Optional<Span> span() {
    return first.span().map(start -> start.and(Span.at(last.time())));
  }

  public static long countOf(List<Series> all) {
    return all.stream().mapToLong(Series::count).sum();
  }

  public static Optional<Span> spanOf(List<Series> all) {
    return all.stream().flatMap(one -> one.span().stream()).reduce(Span::and);
  }

  public static Occurrence firstOf(List<Series> all) {
    return all.stream().map(Series::first).min(Occurrence.IN_TIME).orElseThrow();
  }

  public static Occurrence lastOf(List<Series> all) {
    return all.stream().map(Series::last).max(Occurrence.IN_TIME).orElseThrow();
  }

  /**
   * Two logs of one node that cover the same time hold the same entries, as a file and a console
   * do. The other must not start earlier.
   */
  Series and(Series other) {
    boolean isCopy =
        !first.node().isEmpty()
            ? first.time() <= other.last.time()
                && other.first.time() <= last.time()
                && first.span().isPresent()
            : first.time() == other.first.time();
    List<Series> both = List.of(this, other);
    return new Series(
        isCopy ? Math.max(count, other.count) : count + other.count,
        firstOf(both),
        lastOf(both),
        isCopy
            ? (count >= other.count ? kept : other.kept)
            : Stream.concat(kept.stream(), other.kept.stream()).toList());
  }
}
