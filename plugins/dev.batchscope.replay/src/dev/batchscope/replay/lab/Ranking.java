package dev.batchscope.replay.lab;

import dev.batchscope.replay.LimitUse;
import dev.batchscope.replay.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;

/** Orders outcomes that all meet their goals, by what they cost against the baseline. */
record Ranking(Outcome baseline, TimeFit fit) {
  private static final List<Yardstick> COSTS =
      Yardstick.andTheApplication(
          Yardstick.WRITTEN,
          Yardstick.WAIT,
          Yardstick.LATENESS,
          Yardstick.MEMORY,
          Yardstick.PROCESSING,
          Yardstick.REACH);

  /** Differences of less than about one in twenty do not decide. */
  private static final double STEP = 0.05;

  /** The cheapest first. Of equals, the one under the lowest limits is the smaller change. */
  Comparator<Outcome> order() {
    return Comparator.comparingLong(this::cost)
        .thenComparingDouble(
            outcome -> outcome.limits().stream().mapToDouble(LimitUse::limitBytes).sum())
        .thenComparingLong(Outcome::batches);
  }

  /** Halving one measure makes up for doubling another. */
  long cost(Outcome outcome) {
    double sum = 0;
    for (Yardstick yardstick : COSTS) {
      OptionalDouble own = fit.figure(yardstick, outcome);
      OptionalDouble before = fit.figure(yardstick, baseline);
      if (own.isPresent() && before.isPresent()) {
        sum +=
            Math.log(yardstick.ratio(own.getAsDouble(), before.getAsDouble()))
                * (yardstick.isBetterHigher() ? -1 : 1);
      }
    }
    return Math.round(sum / STEP);
  }
}
