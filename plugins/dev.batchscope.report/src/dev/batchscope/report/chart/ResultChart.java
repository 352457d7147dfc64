package dev.batchscope.report.chart;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** Chooses a chart for a query's result: its first column against the numbers that follow. */
public final class ResultChart {

  private static final int MAX_SERIES = 4;

  private ResultChart() {}

  /**
   * Lines where the first column is a time or a number, and otherwise bars. It is empty without a
   * further column of numbers.
   */
  public static Optional<Graphic> of(Table table, int mostBars) {
    List<Table.Heading> headings = table.headings();
    List<Integer> measures =
        IntStream.range(1, headings.size())
            .filter(
                column ->
                    headings.get(column).unit().isNumeric()
                        && headings.get(column).unit() != Unit.ID)
            .limit(MAX_SERIES)
            .boxed()
            .toList();
    if (measures.isEmpty() || table.rows().isEmpty()) {
      return Optional.empty();
    }
    boolean isScale =
        headings.get(0).unit() == Unit.TIME
            || (headings.get(0).unit().isNumeric()
                && !(table.rows().get(0).cells().get(0) instanceof Value.Key));
    return Optional.of(isScale ? lines(table, measures) : bars(table, measures, mostBars));
  }

  private static Chart lines(Table table, List<Integer> measures) {
    Table.Heading x = table.headings().get(0);
    Table.Heading y = table.headings().get(measures.get(0));
    List<Chart.Series> series =
        measures.stream()
            .filter(column -> table.headings().get(column).unit() == y.unit())
            .map(
                column ->
                    new Chart.Series(
                        table.headings().get(column).title(),
                        Chart.Shape.LINE,
                        table.rows().stream()
                            .filter(
                                row ->
                                    isNumber(row.cells().get(0))
                                        && isNumber(row.cells().get(column)))
                            .map(
                                row ->
                                    new Chart.Point(
                                        numberOf(row.cells().get(0)),
                                        numberOf(row.cells().get(column)),
                                        row.ref()))
                            .sorted(Comparator.comparingDouble(Chart.Point::x))
                            .toList()))
            .toList();
    return new Chart(
        "result",
        series.stream().map(Chart.Series::name).collect(joining(", ")) + " by " + x.title(),
        table.note(),
        new Chart.Axis(x.title(), x.unit(), false),
        new Chart.Axis(y.title(), y.unit(), false),
        series,
        List.of());
  }

  private static BarChart bars(Table table, List<Integer> measures, int mostBars) {
    List<Table.Row> rows = table.rows().stream().limit(mostBars).toList();
    return new BarChart(
        "result",
        table.rows().size() > mostBars ? "The first " + mostBars + " rows" : "The result",
        "",
        rows.stream()
            .map(
                row ->
                    new BarChart.Row(
                        Cells.show(table.headings(), row).stream()
                            .limit(measures.get(0))
                            .filter(text -> !text.isEmpty())
                            .collect(joining(" ")),
                        "",
                        OptionalInt.of(0)))
            .toList(),
        measures.stream()
            .map(
                column ->
                    new BarChart.Column(
                        table.headings().get(column).title(),
                        rows.stream()
                            .map(
                                row -> {
                                  Value cell = row.cells().get(column);
                                  double length = isNumber(cell) ? Math.max(0, numberOf(cell)) : 0;
                                  return new BarChart.Bar(
                                      length,
                                      length,
                                      length,
                                      Cells.readable(cell, table.headings().get(column).unit()),
                                      "",
                                      OptionalDouble.empty(),
                                      false);
                                })
                            .toList()))
            .toList());
  }

  private static boolean isNumber(Value cell) {
    return cell instanceof Value.Whole || cell instanceof Value.Decimal;
  }

  private static double numberOf(Value cell) {
    return cell instanceof Value.Decimal decimal ? decimal.value() : (double) cell.number();
  }
}
