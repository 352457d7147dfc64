package dev.batchscope.replay.lab;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Design;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Carries an experiment out: the runs, and then the search and the forecast. */
record ExperimentRun(Replays replays, Experiment experiment) {
  /** A search takes dozens of replays, which is unasked work on larger logs. */
  private static final long MAX_RECORDS_FOR_ADVICE = 2_000_000;

  WhatIfComparison compare(List<Variant> variants) {
    Consumer<Tally> setUp =
        experiment.extras().contains(Experiment.Extra.BATCH_RECORDS)
            ? Tally::listBatches
            : tally -> {};
    List<Arguments> distinct =
        Stream.concat(Stream.of(Arguments.NONE), variants.stream().map(Variant::settings))
            .distinct()
            .toList();
    List<Outcome> outcomes =
        replays.each(
            "Replaying " + replays.name,
            distinct.size() + 1,
            number ->
                number < distinct.size()
                    ? replays.replay(distinct.get(number), setUp)
                    : replays.observe(setUp));
    Outcome observed = outcomes.get(distinct.size());
    var baseline = new Trial("", Variant.UNCHANGED, Optional.empty(), outcomes.get(0));
    List<Trial> runs =
        IntStream.range(0, variants.size())
            .mapToObj(
                number -> {
                  Variant variant = variants.get(number);
                  return new Trial(
                      Trial.letterOf(number),
                      variant,
                      replays.settings.weakestOf(variant.settings()).map(Setting::standing),
                      outcomes.get(distinct.indexOf(variant.settings())));
                })
            .toList();
    TimeFit fit = TimeFit.of(observed, baseline.outcome());
    checkGoals(fit, baseline.outcome());
    List<String> caveats = new ArrayList<>();
    if (!replays.logs.stream().allMatch(Log::sizesExact)) {
      caveats.add("The records were rebuilt from an export, so all sizes are estimates.");
    }
    List<Recommendation> recommendations = recommend(baseline.outcome(), fit, caveats);
    Optional<Forecast> forecast =
        experiment
            .forecast()
            .map(
                growth ->
                    new ForecastSearch(replays, growth, experiment.goals(), fit)
                        .find(baseline.outcome()));
    return new WhatIfComparison(
        replays.logs.stream().map(Log::name).toList(),
        introduction(),
        replays.settings,
        observed,
        baseline,
        runs,
        fit,
        experiment.goalsOrDefault(),
        recommendations,
        forecast,
        finds(recommendations, forecast, baseline),
        caveats);
  }

  private List<Trial> finds(
      List<Recommendation> recommendations, Optional<Forecast> forecast, Trial baseline) {
    // The search leaves out the largest payload that fits, so a find that has one is replayed
    // again.
    return Stream.concat(
            recommendations.stream()
                .flatMap(
                    one ->
                        one.design().stream()
                            .map(
                                design ->
                                    trialOf(
                                        design,
                                        settings ->
                                            baseline
                                                    .outcome()
                                                    .extra(Tally.LARGEST_FITTING)
                                                    .isPresent()
                                                ? replays.replay(settings, tally -> {})
                                                : one.outcome().orElseThrow()))),
            forecast.flatMap(Forecast::design).stream()
                .map(design -> trialOf(design, settings -> replays.replay(settings, tally -> {}))))
        .toList();
  }

  private Trial trialOf(Design found, Function<Arguments, Outcome> outcome) {
    Variant variant = Variant.all(List.of(found), List.of(), replays.settings).get(0);
    return new Trial(
        found.name(),
        variant,
        replays.settings.weakestOf(variant.settings()).map(Setting::standing),
        outcome.apply(variant.settings()));
  }

  private String introduction() {
    return "What-if on "
        + replays.name
        + replays
            .first()
            .filter(run -> !run.time().equals(Run.ALWAYS))
            .map(
                run ->
                    " from "
                        + Words.time(replays.time.from())
                        + " to "
                        + Words.time(replays.time.to())
                        + " UTC")
            .orElse("")
        + (replays.limitsDiffer()
            ? ", each with its own limit"
            : replays.first().map(run -> ", with a limit of " + run.limit().describe()).orElse(""))
        + ".";
  }

  private void checkGoals(TimeFit fit, Outcome baseline) {
    for (Goal goal : experiment.goals()) {
      if (fit.withholds(goal.yardstick())) {
        throw new InputException(
            "No change can be sought for " + goal.describe() + ", because " + fit.reason() + ".");
      }
      if (goal.yardstick().isTime() && baseline.work().isEmpty()) {
        throw new InputException(
            "No change can be sought for "
                + goal.describe()
                + ", because these logs show no times to replay.");
      }
    }
  }

  private List<Recommendation> recommend(Outcome baseline, TimeFit fit, List<String> caveats) {
    List<Goal> goals = experiment.goalsOrDefault();
    boolean isAsked =
        !experiment.goals().isEmpty() || experiment.extras().contains(Experiment.Extra.RECOMMEND);
    if (Goal.areMet(goals, baseline)) {
      if (isAsked && experiment.forecast().isEmpty()) {
        caveats.add(
            "Nothing needs to change, because the baseline already has "
                + Goal.describe(goals)
                + ".");
      }
      return List.of();
    }
    if (!isAsked && replays.records() > MAX_RECORDS_FOR_ADVICE) {
      caveats.add(
          "Some batches lack headroom. The logs are large, so a recommendation is sought only on request (--recommend).");
      return List.of();
    }
    return new GoalSearch(replays, goals, baseline, fit).find();
  }
}
