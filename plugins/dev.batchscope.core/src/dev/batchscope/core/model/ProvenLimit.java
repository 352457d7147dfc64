package dev.batchscope.core.model;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * What the data proves about a limit that no log stores. An accepted batch bounds it from below,
 * and a refused one from above.
 *
 * @param from the limit is at least this
 * @param below the limit is less than this
 */
public record ProvenLimit(long from, OptionalLong below) {
  public static final String CAVEAT =
      " What was accepted shows that the real limit is higher: ask for it, and give it with --limit.";
  public static final ProvenLimit NOTHING = new ProvenLimit(0, OptionalLong.empty());

  /** A size that was rebuilt from an export must be this many times the limit to prove anything. */
  public static final double ESTIMATE_MARGIN = 1.1;

  /** What logs that share one limit have accepted. It reads every batch, so ask only once. */
  public static ProvenLimit acceptedIn(List<? extends Log> logs, Progress progress) {
    return new ProvenLimit(
        logs.stream().mapToLong(log -> surely(log, of(log, progress))).max().orElse(0),
        OptionalLong.empty());
  }

  /** What the refusal of a batch proves that needs a limit of at most so many bytes. */
  public static ProvenLimit refused(long neededBytes) {
    return new ProvenLimit(0, OptionalLong.of(neededBytes));
  }

  public ProvenLimit and(ProvenLimit other) {
    return new ProvenLimit(
        Math.max(from, other.from), LongStream.concat(below.stream(), other.below.stream()).min());
  }

  /** Whether no one value satisfies both bounds, so that the limit must have been changed. */
  public boolean isContradictory() {
    return below.isPresent() && below.getAsLong() <= from;
  }

  public boolean isAbove(Limit supposed) {
    return from > supposed.bytes();
  }

  public boolean isBelow(Limit supposed) {
    return below.isPresent() && below.getAsLong() <= supposed.bytes();
  }

  /** {@code at least 1,000 bytes and below 2,000 bytes}. */
  public String describe() {
    String least = "at least " + Bytes.exact(from);
    return below.isEmpty()
        ? least
        : (from > 0 ? least + " and " : "") + "below " + Bytes.exact(below.getAsLong());
  }

  public static boolean isAbove(Limit limit, List<? extends Log> logs, Progress progress) {
    return acceptedIn(logs, progress).isAbove(limit);
  }

  /** The smallest limit under which the system would have accepted what it did. */
  public static long of(Log log, Progress progress) {
    Batches batches = log.batches();
    long proven = 0;
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      proven = Math.max(proven, batches.wasChecked(batch) ? batches.neededLimit(batch) : 0);
    }
    return proven;
  }

  private static long surely(Log log, long needed) {
    return log.sizesExact() ? needed : (long) (needed / ESTIMATE_MARGIN);
  }
}
