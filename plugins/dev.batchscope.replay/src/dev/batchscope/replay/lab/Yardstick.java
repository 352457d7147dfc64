package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Metric;
import dev.batchscope.core.result.Unit;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Tally;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What outcomes are compared by. */
public enum Yardstick {
  LARGEST("largest", "Largest batch", Unit.BYTES),
  LARGEST_FITTING("fitting", "Largest payload that fits", Unit.BYTES),
  WRITTEN("bytes", "Written", Unit.BYTES),
  BATCHES("batches", "Batches", Unit.COUNT),
  MESSAGES("messages", "Messages", Unit.COUNT),
  WAIT("wait", "p99 wait", Unit.MILLIS),
  LONGEST_WAIT("max-wait", "Longest wait", Unit.MILLIS),
  LATENESS("lateness", "p99 lateness", Unit.MILLIS),
  PROCESSING("processing", "Processing", Unit.MILLIS),
  MEMORY("memory", "Peak memory", Unit.BYTES),
  BACKLOG("backlog", "Backlog", Unit.COUNT),
  STREAMS("streams", "Job streams", Unit.COUNT),
  REACH("workers", "Workers that a job can reach", Unit.FACTOR),
  TIME_OUTS("timeouts", "Time-outs", Unit.COUNT),
  WAITING_JOBS("waiting-jobs", "Waiting jobs", Unit.COUNT),
  LOST_MESSAGES("lost-messages", "Lost messages", Unit.COUNT),
  KEPT("kept", "Kept in the state", Unit.BYTES),
  STATE("state", "State", Unit.BYTES);

  /** The measures of what only some settings change, and so only some runs have. */
  private static final List<Yardstick> OF_THE_APPLICATION =
      List.of(TIME_OUTS, WAITING_JOBS, LOST_MESSAGES, KEPT, STATE);

  private final String code;
  private final String label;
  private final Unit unit;

  Yardstick(String code, String label, Unit unit) {
    this.code = code;
    this.label = label;
    this.unit = unit;
  }

  public static Yardstick parse(String text) {
    return Stream.of(values())
        .filter(one -> one.code.equalsIgnoreCase(text.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "There is no measure '"
                        + text
                        + "'. Choose among "
                        + Stream.of(values()).map(one -> one.code).collect(joining(", "))
                        + "."));
  }

  /** The lab's measure that comes closest to the metric of a proof. */
  public static Optional<Yardstick> closestTo(Metric metric) {
    return Optional.ofNullable(
        Map.of(
                Metrics.REFUSED,
                LARGEST,
                Metrics.FULLNESS,
                LARGEST,
                Metrics.QUEUE_WAIT,
                WAIT,
                Metrics.VARIABLE_BYTES,
                WRITTEN,
                Metrics.TIME_OUTS,
                TIME_OUTS,
                Metrics.WAITING_JOBS,
                WAITING_JOBS,
                Metrics.KEPT_BYTES,
                KEPT,
                Metrics.STREAMS,
                STREAMS,
                Metrics.SENT_BATCHES,
                BATCHES)
            .get(metric));
  }

  /** Some measures, followed by those of the application. */
  public static List<Yardstick> andTheApplication(Yardstick... usual) {
    return Stream.concat(Stream.of(usual), OF_THE_APPLICATION.stream()).toList();
  }

  public String label() {
    return label;
  }

  /** The label, short enough for a narrow column. */
  public String heading() {
    return this == LARGEST_FITTING
        ? "Payload that fits"
        : this == REACH ? "Workers in reach" : label;
  }

  public Unit unit() {
    return unit;
  }

  /** Whether it rests on the fitted costs of processing. */
  public boolean isTime() {
    return unit == Unit.MILLIS;
  }

  public boolean isBetterHigher() {
    return this == REACH || this == LARGEST_FITTING;
  }

  /** Empty when the outcome has no such figure. */
  public OptionalDouble of(Outcome outcome) {
    return switch (this) {
      case LARGEST -> ofBatches(outcome, outcome.largestChargedBytes());
      case LARGEST_FITTING -> outcome.extra(Tally.LARGEST_FITTING);
      case WRITTEN -> ofBatches(outcome, outcome.wireBytes());
      case BATCHES -> ofBatches(outcome, outcome.batches());
      case MESSAGES -> outcome.extra(Tally.MESSAGES);
      case WAIT -> outcome.waiting().stream().mapToDouble(Outcome.Percentiles::p99).findFirst();
      case LONGEST_WAIT ->
          outcome.waiting().stream().mapToDouble(Outcome.Percentiles::max).findFirst();
      case LATENESS ->
          outcome.lateness().stream().mapToDouble(Outcome.Percentiles::p99).findFirst();
      case PROCESSING -> outcome.work().stream().mapToDouble(Outcome.Work::millis).findFirst();
      case MEMORY -> ofBatches(outcome, outcome.peakMemoryBytes());
      case BACKLOG -> outcome.curves().backlog().stream().mapToDouble(Chart.Point::y).max();
      case STREAMS -> outcome.extra(Tally.STREAMS);
      case REACH -> outcome.extra(Tally.REACHABLE_WORKERS);
      case TIME_OUTS -> outcome.extra(Metrics.TIME_OUTS.code());
      case WAITING_JOBS -> outcome.extra(Metrics.WAITING_JOBS.code());
      case LOST_MESSAGES -> outcome.extra(Metrics.LOST_MESSAGES.code());
      case KEPT -> outcome.extra(Metrics.KEPT_BYTES.code());
      case STATE -> outcome.extra(Metrics.STATE_BYTES.code());
    };
  }

  private static OptionalDouble ofBatches(Outcome outcome, long figure) {
    return outcome.batches() == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) figure);
  }

  /** Its course over time, or nothing when it has none. */
  public List<Chart.Point> curve(Outcome outcome) {
    return switch (this) {
      case LARGEST -> outcome.curves().sizes();
      case WRITTEN -> outcome.curves().written();
      case WAIT -> outcome.curves().waits();
      case LATENESS -> outcome.curves().lateness();
      case BACKLOG -> outcome.curves().backlog();
      default -> List.of();
    };
  }

  /** A time is an estimate, and so has two digits. */
  public String write(double value) {
    return switch (unit) {
      case BYTES -> Bytes.rounded(Math.round(value));
      case MILLIS ->
          Words.duration(BigDecimal.valueOf(value).round(new MathContext(2)).doubleValue())
              .replaceFirst("(?<=\\d\\d)\\.0 |(?<=[1-9]\\.\\d)0 ", " ");
      case FACTOR -> String.format(Locale.ROOT, "%.1f", value).replace(".0", "");
      default -> Words.number(Math.round(value));
    };
  }

  /**
   * How many times the baseline's value another is. Differences that nobody would notice count for
   * little.
   */
  public double ratio(double value, double baseline) {
    double unnoticed =
        isTime()
            ? 5
            : this == MEMORY
                ? (double) Bytes.MIB / 4
                : OF_THE_APPLICATION.contains(this) ? 1 : 1e-9;
    return (value + unnoticed) / (baseline + unnoticed);
  }

  /** {@code same}, {@code -34%} or {@code 3.2 times}. */
  public String change(double value, double baseline) {
    if (Math.abs(ratio(value, baseline) - 1) < (isTime() ? 0.05 : 0.005)) {
      return "same";
    }
    if (baseline == 0) {
      return "from none";
    }
    double factor = value / baseline;
    return factor >= 1.95
        ? REACH.write(factor < 10 ? factor : Math.rint(factor)) + " times"
        : factor < 0.005 && value > 0
            ? "-99%"
            : String.format(Locale.ROOT, "%+.0f%%", 100 * (factor - 1));
  }
}
