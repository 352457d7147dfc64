package dev.batchscope.replay.lab;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Finds the first factor of growth at which a batch is refused, a goal is missed, or a processor
 * cannot keep up.
 */
record ForecastSearch(Replays replays, Forecast.Growth growth, List<Goal> goals, TimeFit fit) {
  /** More load means more records to replay, so this bounds the time of the search. */
  private static final long MAX_RECORDS = 40_000_000;

  Forecast find(Outcome baseline) {
    Optional<String> now = fault(baseline);
    if (now.isPresent()) {
      return new Forecast(growth, OptionalDouble.of(1), 1, now.get());
    }
    String setting = growth.setting().name();
    if (!replays.settings.has(setting) || !replays.settings.named(setting).applies()) {
      throw new InputException(
          "These logs hold nothing that " + setting + " would change, so there is no forecast.");
    }
    if (growth == Forecast.Growth.LOAD && fit.verdict() == TimeFit.Verdict.POOR) {
      throw new InputException("The load cannot be forecast, because " + fit.reason() + ".");
    }
    replays.progress.begin("Looking for the factor that breaks");
    double most =
        growth == Forecast.Growth.PAYLOAD
            ? CommonSettings.MAX_FACTOR
            : ComparisonReport.rounded(
                Math.max(
                    2.0,
                    Math.min(
                        CommonSettings.MAX_FACTOR,
                        (double) MAX_RECORDS / (double) replays.records())));
    if (growth == Forecast.Growth.LOAD && baseline.work().isEmpty()) {
      return new Forecast(
          growth,
          OptionalDouble.empty(),
          most,
          "more batches are no larger, and the logs do not show what the broker can take");
    }
    double holding = 1;
    double breaking = 2;
    while (holds(breaking)) {
      if (breaking >= most) {
        return new Forecast(growth, OptionalDouble.empty(), most, "");
      }
      holding = breaking;
      breaking = Math.min(most, 4 * breaking);
    }
    for (double middle = between(holding, breaking);
        middle > holding && middle < breaking;
        middle = between(holding, breaking)) {
      if (holds(middle)) {
        holding = middle;
      } else {
        breaking = middle;
      }
    }
    return new Forecast(
        growth,
        OptionalDouble.of(breaking),
        breaking,
        fault(replays.replay(at(breaking), tally -> {})).orElseThrow());
  }

  private static double between(double low, double high) {
    return ComparisonReport.rounded(Math.sqrt(low * high));
  }

  private Arguments at(double factor) {
    return Arguments.NONE.with(growth.setting().name(), Forecast.write(factor));
  }

  private boolean holds(double factor) {
    return replays
        .attempt(
            at(factor),
            strain ->
                strain.overLimit() > 0
                    || isSaturated(strain.busiestMillis())
                    || goals.stream().anyMatch(goal -> goal.isOutOfReach(strain, Optional.empty())))
        .filter(outcome -> fault(outcome).isEmpty())
        .isPresent();
  }

  private boolean isSaturated(double busyMillis) {
    return growth == Forecast.Growth.LOAD && busyMillis > (double) replays.time.millis();
  }

  private Optional<String> fault(Outcome outcome) {
    if (outcome.overLimit() > 0) {
      return outcome
          .tightest()
          .map(
              limit ->
                  "a batch breaks "
                      + limit.setting()
                      + " ("
                      + limit.place()
                      + ", "
                      + Bytes.rounded(limit.limitBytes())
                      + ")");
    }
    return goals.stream()
        .filter(goal -> !goal.isMetBy(outcome))
        .findFirst()
        .map(goal -> "the goal of " + goal.describe() + " is missed")
        .or(
            () ->
                outcome
                    .work()
                    .filter(work -> isSaturated(work.busiestMillis()))
                    .map(
                        work ->
                            "the busiest partition is processing all the time, and its backlog grows without end"));
  }
}
