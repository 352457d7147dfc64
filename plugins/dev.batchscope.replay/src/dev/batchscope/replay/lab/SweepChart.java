package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Unit;
import dev.batchscope.replay.NamedValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Plots a measure against the values of a setting, with a line for each combination of the other
 * settings.
 */
public record SweepChart(WhatIfComparison comparison) {
  public static final String NEEDS_VALUES =
      "A sweep needs a setting with several numbers, such as chunk-bytes=64KiB,256KiB,1MiB.";

  /** From this span of values on, an axis is logarithmic. */
  private static final int WIDE_SPAN = 20;

  /** A bend of less than this share of the chart's size is no knee. */
  private static final double MIN_BEND = 0.15;

  /** The settings that have several numbers among the runs, those with the most first. */
  public List<String> settings() {
    Map<String, Long> counts =
        comparison.runs().stream()
            .flatMap(run -> run.variant().settings().texts().keySet().stream())
            .distinct()
            .collect(
                Collectors.toMap(
                    name -> name,
                    name ->
                        comparison.runs().stream()
                            .flatMapToDouble(run -> valueOf(run, name).stream())
                            .distinct()
                            .count(),
                    Long::sum,
                    LinkedHashMap::new));
    return counts.entrySet().stream()
        .filter(count -> count.getValue() > 1)
        .sorted(Comparator.comparingLong(count -> -count.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  public Chart of(String setting, Yardstick yardstick) {
    Map<String, List<Trial>> lines =
        comparison.runs().stream()
            .filter(
                run -> valueOf(run, setting).isPresent() && yardstick.of(run.outcome()).isPresent())
            .sorted(Comparator.comparingDouble(run -> valueOf(run, setting).orElseThrow()))
            .collect(
                groupingBy(run -> othersOf(run, setting), LinkedHashMap::new, Collectors.toList()));
    List<Trial> all = lines.values().stream().flatMap(List::stream).toList();
    var x =
        new Chart.Axis(
            setting,
            unitOf(setting),
            isWide(all.stream().mapToDouble(run -> valueOf(run, setting).orElseThrow())));
    var y =
        new Chart.Axis(
            yardstick.label() + (yardstick.isTime() ? " (estimate)" : ""),
            yardstick.unit(),
            isWide(all.stream().flatMapToDouble(run -> yardstick.of(run.outcome()).stream())));
    List<Chart.Series> series =
        lines.entrySet().stream()
            .map(
                line ->
                    new Chart.Series(
                        line.getKey(),
                        Chart.Shape.LINE,
                        points(line.getValue(), setting, yardstick, x, y, lines.size() == 1)))
            .toList();
    boolean marksRefusals =
        yardstick == Yardstick.LARGEST
            && all.stream().anyMatch(run -> run.outcome().overLimit() > 0);
    return new Chart(
        "sweep",
        yardstick.label() + " by " + setting,
        ((series.stream()
                        .flatMap(line -> line.points().stream())
                        .anyMatch(point -> point.mark() == Chart.Mark.RING)
                    ? "A ring marks the knee, beyond which the gain levels off. "
                    : "")
                + (marksRefusals ? "A cross marks a run with a refused batch." : ""))
            .strip(),
        x,
        y,
        series,
        markers(yardstick, all));
  }

  private List<Chart.Marker> markers(Yardstick yardstick, List<Trial> runs) {
    List<Chart.Marker> markers = new ArrayList<>();
    yardstick
        .of(comparison.baseline().outcome())
        .ifPresent(
            value ->
                markers.add(new Chart.Marker("Baseline " + yardstick.write(value), value, false)));
    List<Long> limits = runs.stream().map(run -> run.outcome().limitBytes()).distinct().toList();
    if (yardstick == Yardstick.LARGEST && limits.size() == 1 && limits.get(0) < Limit.OFF) {
      markers.add(
          new Chart.Marker("Limit " + Bytes.rounded(limits.get(0)), (double) limits.get(0)));
    }
    comparison.goals().stream()
        .filter(goal -> goal.kind() != Goal.Kind.HEADROOM && goal.yardstick() == yardstick)
        .forEach(
            goal ->
                markers.add(
                    new Chart.Marker("Goal " + yardstick.write(goal.bound()), goal.bound())));
    return markers;
  }

  private List<Chart.Point> points(
      List<Trial> line,
      String setting,
      Yardstick yardstick,
      Chart.Axis x,
      Chart.Axis y,
      boolean namesKnee) {
    double[] xs = line.stream().mapToDouble(run -> valueOf(run, setting).orElseThrow()).toArray();
    double[] ys =
        line.stream().flatMapToDouble(run -> yardstick.of(run.outcome()).stream()).toArray();
    int knee = kneeOf(normalized(xs, x), normalized(ys, y));
    return IntStream.range(0, xs.length)
        .mapToObj(
            place -> {
              Trial run = line.get(place);
              boolean isRefused = yardstick == Yardstick.LARGEST && run.outcome().overLimit() > 0;
              return new Chart.Point(
                  xs[place],
                  ys[place],
                  Ref.NONE,
                  place == knee && namesKnee ? "Knee: " + run.variant().valueOf(setting) : "",
                  isRefused ? Chart.Mark.CROSS : place == knee ? Chart.Mark.RING : Chart.Mark.NONE);
            })
        .toList();
  }

  /** The point that lies furthest below the straight line between the ends, or -1. */
  private static int kneeOf(double[] xs, double[] ys) {
    int last = xs.length - 1;
    IntToDoubleFunction bend = place -> ys[0] + (ys[last] - ys[0]) * xs[place] - ys[place];
    return IntStream.range(1, last)
        .boxed()
        .filter(place -> bend.applyAsDouble(place) > MIN_BEND)
        .max(Comparator.comparingDouble(bend::applyAsDouble))
        .orElse(-1);
  }

  /** From 0 to 1, as the axis draws them. Values that hardly differ all become 0. */
  private static double[] normalized(double[] values, Chart.Axis axis) {
    DoubleSummaryStatistics range = DoubleStream.of(values).summaryStatistics();
    DoubleUnaryOperator drawn = value -> axis.logarithmic() ? Math.log(value) : value;
    double low = drawn.applyAsDouble(range.getMin());
    double span = drawn.applyAsDouble(range.getMax()) - low;
    return DoubleStream.of(values)
        .map(
            value ->
                range.getMax() < 1.1 * range.getMin() || span == 0
                    ? 0
                    : (drawn.applyAsDouble(value) - low) / span)
        .toArray();
  }

  private static boolean isWide(DoubleStream values) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    return range.getMin() >= 1 && range.getMax() >= WIDE_SPAN * range.getMin();
  }

  private OptionalDouble valueOf(Trial run, String setting) {
    if (!run.variant().settings().texts().containsKey(setting)) {
      return OptionalDouble.empty();
    }
    if (comparison.settings().named(setting).parameter().parse(run.variant().valueOf(setting))
        instanceof NamedValues<?> named) {
      return named.byName().values().stream()
          .mapToDouble(one -> ((Number) one).doubleValue())
          .max();
    }
    Value value = comparison.settings().valueOf(setting, run.variant().valueOf(setting));
    return value instanceof Value.Decimal decimal
        ? OptionalDouble.of(decimal.value())
        : value instanceof Value.Whole
            ? OptionalDouble.of((double) value.number())
            : OptionalDouble.empty();
  }

  private static String othersOf(Trial run, String setting) {
    return run.variant().settings().texts().keySet().stream()
        .filter(other -> !other.equals(setting))
        .map(other -> other + "=" + run.variant().valueOf(other))
        .collect(joining(" "));
  }

  private Unit unitOf(String setting) {
    return switch (comparison
        .settings()
        .named(setting)
        .parameter()
        .label()
        .replaceFirst(".*:", "")) {
      case "SIZE" -> Unit.BYTES;
      case "TIME" -> Unit.MILLIS;
      case "FACTOR" -> Unit.FACTOR;
      default -> Unit.COUNT;
    };
  }
}
