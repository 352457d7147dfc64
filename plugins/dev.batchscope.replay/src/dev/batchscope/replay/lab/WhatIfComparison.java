package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.model.Value;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Setting;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What-if runs beside the baseline, which is the replay with nothing changed.
 *
 * @param logs the names of those that were replayed
 * @param finds the runs that the recommendations and the forecast name
 * @param caveats what the reader must know before trusting the figures
 */
public record WhatIfComparison(
    List<String> logs,
    String introduction,
    Settings settings,
    Outcome observed,
    Trial baseline,
    List<Trial> runs,
    TimeFit fit,
    List<Goal> goals,
    List<Recommendation> recommendations,
    Optional<Forecast> forecast,
    List<Trial> finds,
    List<String> caveats) {
  /** The same with the finds among the runs, where they replace runs of their names. */
  public WhatIfComparison withFinds() {
    Set<String> found = finds.stream().map(find -> find.variant().design()).collect(toSet());
    List<Trial> all =
        Stream.concat(
                runs.stream()
                    .filter(
                        run ->
                            !run.variant().equals(Variant.UNCHANGED)
                                && !found.contains(run.variant().design())),
                finds.stream())
            .toList();
    return finds.isEmpty()
        ? this
        : new WhatIfComparison(
            logs,
            introduction,
            settings,
            observed,
            baseline,
            IntStream.range(0, all.size())
                .mapToObj(
                    number ->
                        new Trial(
                            Trial.letterOf(number),
                            all.get(number).variant(),
                            all.get(number).standing(),
                            all.get(number).outcome()))
                .toList(),
            fit,
            goals,
            recommendations,
            forecast,
            List.of(),
            caveats);
  }

  /** The same with only some of its runs, which keep their letters. */
  public WhatIfComparison only(List<Trial> chosen) {
    return new WhatIfComparison(
        logs,
        introduction,
        settings,
        observed,
        baseline,
        runs.stream().filter(chosen::contains).toList(),
        fit,
        goals,
        List.of(),
        forecast,
        List.of(),
        caveats);
  }

  /** The baseline and then the runs, but for one that changes nothing by its settings. */
  public List<Trial> trials() {
    return Stream.concat(
            Stream.of(baseline),
            runs.stream().filter(run -> !run.variant().equals(Variant.UNCHANGED)))
        .toList();
  }

  /** The cheapest run that meets the goals and is better than the baseline. */
  public Optional<Trial> best() {
    return cheapest(
        run -> Goal.areMet(goals, run.outcome()), Goal.areMet(goals, baseline.outcome()));
  }

  /** The run that gains most whatever the goals are, and has no more batches over a limit. */
  public Optional<Trial> bestApartFromGoals() {
    return cheapest(run -> run.outcome().overLimit() <= baseline.outcome().overLimit(), true);
  }

  private Optional<Trial> cheapest(Predicate<Trial> isEligible, boolean mustGain) {
    var ranking = new Ranking(baseline.outcome(), fit);
    return runs.stream()
        .filter(run -> run.standing().filter(one -> one != Setting.Standing.ASSUMPTION).isPresent())
        .filter(isEligible)
        .filter(run -> !mustGain || ranking.cost(run.outcome()) < 0)
        .min(Comparator.comparing(Trial::outcome, ranking.order()));
  }

  /** The measures that some outcome has a figure for, and that are not withheld. */
  public List<Yardstick> yardsticks() {
    return Stream.of(Yardstick.values())
        .filter(
            yardstick ->
                trials().stream()
                    .anyMatch(trial -> fit.figure(yardstick, trial.outcome()).isPresent()))
        .toList();
  }

  /** How many times the largest figure of a measure is the smallest. */
  public double spreadOf(Yardstick yardstick) {
    DoubleSummaryStatistics figures =
        trials().stream()
            .flatMapToDouble(trial -> fit.figure(yardstick, trial.outcome()).stream())
            .summaryStatistics();
    return figures.getCount() == 0 ? 1 : yardstick.ratio(figures.getMax(), figures.getMin());
  }

  /** Why a run has the figures of the baseline although it has settings. */
  public Optional<String> whyIdle(Trial run) {
    if (run.variant().settings().texts().isEmpty() || !run.outcome().isSameAs(baseline.outcome())) {
      return Optional.empty();
    }
    return Optional.of(
        run.variant().settings().texts().keySet().stream()
            .map(settings::named)
            .map(
                setting -> {
                  if (!setting.applies()) {
                    return "The logs hold nothing that " + setting.name() + " would change.";
                  }
                  if (!setting.valueInForce().isEmpty()
                      && settings
                          .valueOf(setting.name(), run.variant().valueOf(setting.name()))
                          .equals(valueInForce(setting))) {
                    return "That " + setting.name() + " is already in force.";
                  }
                  return setting.whenIdle().isEmpty()
                      ? "No batch is affected by that " + setting.name() + "."
                      : setting.whenIdle();
                })
            .distinct()
            .collect(joining(" ")));
  }

  private Value valueInForce(Setting setting) {
    return settings.valueOf(setting.name(), setting.valueInForce().split(" ", 2)[0]);
  }

  /** What the runs rest on. */
  public List<String> notes() {
    Stream<String> bases =
        runs.stream()
            .flatMap(run -> run.variant().settings().texts().keySet().stream())
            .distinct()
            .map(settings::named)
            .map(
                setting ->
                    setting.name()
                        + " ("
                        + setting.standing().label()
                        + "): "
                        + (setting.applies()
                            ? setting.basis()
                            : "This log holds nothing that it would change."));
    return Stream.of(
            observed.notes().stream(),
            bases,
            trials().stream().flatMap(trial -> trial.outcome().notes().stream()))
        .flatMap(some -> some)
        .distinct()
        .toList();
  }
}
