package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.PanelChart;
import dev.batchscope.core.result.Unit;
import dev.batchscope.replay.Outcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The pictures of a comparison, each of the trials that are chosen. Runs go by their letters, and
 * keep their colours.
 */
public record LabCharts(WhatIfComparison comparison, List<Trial> shown) {
  private static final int MAX_COLUMNS = 5;
  private static final int MAX_PANELS_IN_REPORT = 13;
  private static final List<Yardstick> COLUMNS =
      Yardstick.andTheApplication(
          Yardstick.LARGEST,
          Yardstick.LARGEST_FITTING,
          Yardstick.WRITTEN,
          Yardstick.MESSAGES,
          Yardstick.WAIT,
          Yardstick.LATENESS,
          Yardstick.MEMORY,
          Yardstick.STREAMS,
          Yardstick.REACH);

  /** Which picture. */
  public enum Kind {
    COMPARE,
    SWEEP,
    TIME,
    BATCH
  }

  /**
   * A bar for each trial and measure. Where there are too many measures, those that differ least
   * give way.
   */
  public BarChart compare() {
    List<Yardstick> present = COLUMNS.stream().filter(comparison.yardsticks()::contains).toList();
    Set<Yardstick> kept =
        present.stream()
            .sorted(
                Comparator.comparingDouble(
                    yardstick ->
                        yardstick == Yardstick.LARGEST
                            ? Double.NEGATIVE_INFINITY
                            : -comparison.spreadOf(yardstick)))
            .limit(MAX_COLUMNS)
            .collect(toSet());
    List<BarChart.Column> columns =
        present.stream()
            .filter(kept::contains)
            .map(
                yardstick ->
                    new BarChart.Column(
                        yardstick.heading() + (yardstick.isTime() ? " (est.)" : ""),
                        shown.stream().map(trial -> bar(yardstick, trial)).toList()))
            .toList();
    return new BarChart(
        "compare",
        comparison.introduction().replaceFirst("\\.$", ""),
        new Verdicts(comparison).conclusions().stream().findFirst().orElse(""),
        shown.stream()
            .map(trial -> new BarChart.Row(trial.caption(), detailOf(trial), colourOf(trial)))
            .toList(),
        columns);
  }

  private static String detailOf(Trial trial) {
    return trial
        .standing()
        .map(
            standing ->
                standing.label()
                    + (trial.variant().design().isEmpty() ? "" : ": " + trial.variant().change()))
        .orElse("nothing changed");
  }

  private OptionalInt colourOf(Trial trial) {
    return trial.isBaseline()
        ? OptionalInt.empty()
        : OptionalInt.of(comparison.runs().indexOf(trial));
  }

  private BarChart.Bar bar(Yardstick yardstick, Trial trial) {
    Outcome outcome = trial.outcome();
    OptionalDouble figure = yardstick.of(outcome);
    OptionalDouble before = yardstick.of(comparison.baseline().outcome());
    double value = figure.orElse(0);
    double spread = comparison.fit().factorOf(yardstick);
    String text = figure.isPresent() ? yardstick.write(value) : "none";
    if (yardstick == Yardstick.LARGEST) {
      boolean isRefused = outcome.overLimit() > 0;
      return new BarChart.Bar(
          value,
          value,
          value,
          text,
          isRefused
              ? Words.number(outcome.overLimit())
                  + " refused: "
                  + outcome
                      .tightest()
                      .map(limit -> limit.place().replaceFirst(".*, ", ""))
                      .orElse("")
              : "fits",
          limitOf(outcome),
          isRefused);
    }
    OptionalDouble goal =
        comparison.goals().stream()
            .filter(one -> one.yardstick() == yardstick)
            .mapToDouble(Goal::bound)
            .findFirst();
    return new BarChart.Bar(
        value,
        value / spread,
        value * spread,
        text,
        trial.isBaseline() || figure.isEmpty() || before.isEmpty()
            ? ""
            : yardstick.change(value, before.getAsDouble()),
        goal,
        false);
  }

  /** The limit that refuses a batch, or else the run's own. */
  private static OptionalDouble limitOf(Outcome outcome) {
    if (outcome.overLimit() > 0 && outcome.tightest().isPresent()) {
      return OptionalDouble.of((double) outcome.tightest().get().limitBytes());
    }
    return outcome.limitBytes() >= Limit.OFF
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) outcome.limitBytes());
  }

  /** The measures that have a course over time. */
  public List<Yardstick> curves() {
    return comparison.yardsticks().stream()
        .filter(
            yardstick ->
                shown.stream().anyMatch(trial -> !yardstick.curve(trial.outcome()).isEmpty()))
        .toList();
  }

  /** The measure that the goals name, or else that in which the runs differ most. */
  public Optional<Yardstick> telling(List<Yardstick> among) {
    return comparison.goals().stream()
        .filter(goal -> !goal.isMetBy(comparison.baseline().outcome()))
        .map(Goal::yardstick)
        .filter(among::contains)
        .findFirst()
        .or(
            () ->
                Stream.of(
                        Yardstick.LARGEST,
                        Yardstick.WAIT,
                        Yardstick.WRITTEN,
                        Yardstick.LATENESS,
                        Yardstick.REACH,
                        Yardstick.TIME_OUTS,
                        Yardstick.WAITING_JOBS,
                        Yardstick.KEPT)
                    .filter(among::contains)
                    .max(
                        Comparator.comparingDouble(
                            yardstick ->
                                comparison.spreadOf(yardstick) > 2 && yardstick == Yardstick.WAIT
                                    ? Double.POSITIVE_INFINITY
                                    : comparison.spreadOf(yardstick))))
        .or(() -> among.stream().findFirst());
  }

  /** A panel for each trial, with its own limit. */
  public PanelChart overTime(Optional<Yardstick> wanted) {
    Yardstick yardstick = chosen(wanted, curves(), "course over time");
    boolean isSize = yardstick == Yardstick.LARGEST;
    String measure =
        switch (yardstick) {
          case LARGEST -> "Batch size";
          case WAIT -> "Wait";
          case LATENESS -> "Lateness";
          case WRITTEN -> "Bytes stored so far";
          default -> yardstick.label();
        };
    return new PanelChart(
        "time",
        measure + " over time",
        yardstick == Yardstick.WRITTEN
            ? ""
            : "The highest value in each stretch of time."
                + (isSize ? " A cross marks a refused batch." : " The values are estimates."),
        new Chart.Axis("Time (UTC)", Unit.TIME, false),
        new Chart.Axis(measure, yardstick.unit(), isSize),
        shown.stream()
            .map(
                trial ->
                    new PanelChart.Panel(
                        new Chart.Series(
                            trial.caption(),
                            yardstick == Yardstick.WRITTEN ? Chart.Shape.LINE : Chart.Shape.STEMS,
                            yardstick.curve(trial.outcome())),
                        colourOf(trial),
                        isSize ? trial.outcome().curves().refused() : List.of(),
                        limitOf(trial.outcome()).stream()
                            .filter(unused -> isSize)
                            .mapToObj(
                                bytes ->
                                    new Chart.Marker("Limit " + Bytes.rounded((long) bytes), bytes))
                            .findFirst()))
            .toList());
  }

  /** The measure against a setting's values. What is not given is chosen. */
  public Chart sweep(Optional<String> setting, Optional<Yardstick> wanted) {
    var sweep = new SweepChart(comparison);
    return sweep.of(
        setting
            .or(() -> sweep.settings().stream().findFirst())
            .orElseThrow(() -> new InputException(SweepChart.NEEDS_VALUES)),
        chosen(wanted, comparison.yardsticks(), "figure"));
  }

  private Yardstick chosen(Optional<Yardstick> wanted, List<Yardstick> among, String what) {
    return wanted
        .or(() -> telling(among))
        .filter(among::contains)
        .orElseThrow(
            () ->
                new InputException(
                    "These runs have no "
                        + what
                        + wanted.map(one -> " for '" + one.label() + "'").orElse("")
                        + (wanted.filter(comparison.fit()::withholds).isPresent()
                            ? ", because times are withheld."
                            : ".")));
  }

  public Kind usualKind() {
    return comparison.runs().size() > 2
            && comparison.runs().stream().allMatch(run -> !run.variant().swept().isEmpty())
            && !new SweepChart(comparison).settings().isEmpty()
        ? Kind.SWEEP
        : Kind.COMPARE;
  }

  /** The charts that a report holds. */
  public List<Graphic> forReport() {
    List<Graphic> charts = new ArrayList<>(List.of(compare()));
    if (usualKind() == Kind.SWEEP) {
      charts.add(sweep(Optional.empty(), Optional.empty()));
    }
    if (!curves().isEmpty() && shown.size() <= MAX_PANELS_IN_REPORT) {
      charts.add(overTime(Optional.empty()));
    }
    return charts;
  }
}
