package dev.batchscope.replay.lab;

import dev.batchscope.core.Words;
import dev.batchscope.replay.Outcome;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How well the baseline reproduces the waiting that the logs show, and so how far simulated times
 * can be trusted.
 *
 * @param factor each time lies between itself divided by this and itself multiplied by it
 */
public record TimeFit(Verdict verdict, double factor, String reason) {
  private static final double MIN_FACTOR = 1.1;
  private static final double GOOD_FACTOR = 1.25;
  private static final double FAIR_FACTOR = 2;

  /** Under {@code POOR} no time is given. */
  public enum Verdict {
    GOOD,
    FAIR,
    POOR,
    /** The system has no costs to fit, so its times follow from the settings alone. */
    ASSUMED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static TimeFit of(Outcome observed, Outcome baseline) {
    if (baseline.work().isEmpty()) {
      return new TimeFit(Verdict.ASSUMED, 1, "");
    }
    OptionalDouble real = Yardstick.WAIT.of(observed);
    OptionalDouble replayed = Yardstick.WAIT.of(baseline);
    if (real.isEmpty() || replayed.isEmpty()) {
      return new TimeFit(
          Verdict.FAIR, FAIR_FACTOR, "no client waited in the logs, so they cannot check it");
    }
    double ratio = Yardstick.WAIT.ratio(replayed.getAsDouble(), real.getAsDouble());
    double factor = Math.max(MIN_FACTOR, Math.max(ratio, 1 / ratio));
    if (factor > FAIR_FACTOR) {
      return new TimeFit(
          Verdict.POOR,
          factor,
          "the baseline is off by more than a factor of 2 from the observed p99 wait of "
              + Words.duration(real.getAsDouble()));
    }
    String against =
        "the baseline has a p99 wait of "
            + Yardstick.WAIT.write(replayed.getAsDouble())
            + ", against "
            + Yardstick.WAIT.write(real.getAsDouble())
            + " observed";
    return baseline.work().get().isGuessed()
        ? new TimeFit(
            Verdict.FAIR,
            FAIR_FACTOR,
            against + ", but a log was too idle to tell what processing costs")
        : new TimeFit(factor <= GOOD_FACTOR ? Verdict.GOOD : Verdict.FAIR, factor, against);
  }

  public boolean withholds(Yardstick yardstick) {
    return verdict == Verdict.POOR && yardstick.isTime();
  }

  /** A figure of a simulated outcome, unless it is withheld. */
  public OptionalDouble figure(Yardstick yardstick, Outcome outcome) {
    return withholds(yardstick) ? OptionalDouble.empty() : yardstick.of(outcome);
  }

  /** The factor of a measure's range, which is 1 for one that is no time. */
  public double factorOf(Yardstick yardstick) {
    return yardstick.isTime() ? factor : 1;
  }

  /** {@code 1.8 s (1.6 s to 2.0 s)}. */
  public String write(Yardstick yardstick, double value) {
    double spread = factorOf(yardstick);
    return yardstick.write(value)
        + (spread == 1 || value == 0
            ? ""
            : " ("
                + yardstick.write(value / spread)
                + " to "
                + yardstick.write(value * spread)
                + ")");
  }

  /** Empty where there is nothing to fit. */
  public Optional<String> sentence() {
    return switch (verdict) {
      case ASSUMED -> Optional.empty();
      case POOR ->
          Optional.of("The model of time fits poorly, so times are withheld: " + reason + ".");
      case GOOD, FAIR ->
          Optional.of(
              "Times are estimates, and their fit is " + verdict.label() + ": " + reason + ".");
    };
  }
}
