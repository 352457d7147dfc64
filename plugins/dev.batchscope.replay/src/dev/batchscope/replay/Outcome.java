package dev.batchscope.replay;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Metric;
import dev.batchscope.core.result.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What some logs hold, or what a replay of them wrote.
 *
 * @param limitBytes the limit that {@code --limit} sets. Where logs differ in it, it is that of the
 *     largest batch.
 * @param shareOfLimit the largest share that a batch takes of that limit of its own log
 * @param overLimit how many batches some limit would refuse
 * @param fullness the largest share of a limit that a batch takes, but for those that pass and were
 *     filled on purpose
 * @param waiting how long clients' commands waited; empty when there were none
 * @param lateness how long after its time the work of checkers and loops was done
 * @param work the simulated time spent on processing and scanning
 * @param extras further figures for the JSON document
 * @param tables what only this system can show of a run
 * @param notes what the reader must know about this run
 * @param notModelled what its settings would change in the real system, and do not in the replay
 * @param doubts why it proves nothing, if anything speaks against it
 */
public record Outcome(
    long batches,
    long bytes,
    long largestChargedBytes,
    long limitBytes,
    double shareOfLimit,
    long overLimit,
    double fullness,
    List<LimitUse> limits,
    Optional<Percentiles> waiting,
    Optional<Percentiles> lateness,
    Optional<Work> work,
    long peakMemoryBytes,
    Value.Fields extras,
    Curves curves,
    List<Table> tables,
    List<String> notes,
    List<String> notModelled,
    List<String> doubts) {
  /** The share of a limit that a batch should leave free. */
  public static final double HEADROOM = 0.2;

  /** In milliseconds, of so many delays. */
  public record Percentiles(long count, double p50, double p99, double max) {}

  /**
   * {@code busiestMillis} is that of one processor. {@code isGuessed} says that the log was too
   * idle to tell its costs.
   */
  public record Work(double millis, double busiestMillis, boolean isGuessed) {}

  /**
   * The highest values in each stretch of time. {@code refused} are the sizes of the batches over a
   * limit.
   */
  public record Curves(
      List<Chart.Point> sizes,
      List<Chart.Point> refused,
      List<Chart.Point> waits,
      List<Chart.Point> lateness,
      List<Chart.Point> backlog,
      List<Chart.Point> written) {}

  /** The first limit that refuses a batch, or else the one with the least headroom. */
  public Optional<LimitUse> tightest() {
    return limits.stream()
        .filter(LimitUse::refuses)
        .findFirst()
        .or(
            () ->
                limits.stream()
                    .filter(use -> !use.isDisproved())
                    .max(Comparator.comparingDouble(LimitUse::share)));
  }

  /** Whether batches travel in messages whose number and size differ from the batches' own. */
  public boolean isSentInMessages() {
    return !extras.get(Tally.MESSAGES).isNil();
  }

  /** What travels, where that differs from what is stored. */
  public long wireBytes() {
    return isSentInMessages() ? extras.get(Tally.WIRE_BYTES).number() : bytes;
  }

  /** One of the figures that only some systems have. */
  public OptionalDouble extra(String name) {
    Value figure = extras.get(name);
    return figure.isNil()
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            figure instanceof Value.Decimal decimal ? decimal.value() : (double) figure.number());
  }

  /** Whether no figure differs. */
  public boolean isSameAs(Outcome other) {
    return batches == other.batches
        && bytes == other.bytes
        && wireBytes() == other.wireBytes()
        && limits.equals(other.limits)
        && waiting.equals(other.waiting)
        && lateness.equals(other.lateness)
        && work.equals(other.work)
        && peakMemoryBytes == other.peakMemoryBytes
        && extra(Tally.REACHABLE_WORKERS).equals(other.extra(Tally.REACHABLE_WORKERS))
        && Metrics.BESIDE_BATCHES.stream()
            .map(Metric::code)
            .allMatch(code -> extra(code).equals(other.extra(code)));
  }
}
