package dev.batchscope.report.chart;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;

/** Draws the series of bars in a plot, each on top of those before it. */
final class StackedBars {
  private final List<Chart.Series> series = new ArrayList<>();
  private final List<Color> colours = new ArrayList<>();

  void add(Chart.Series one, Color colour) {
    series.add(one);
    colours.add(colour);
  }

  /** The tops of the stacks. */
  static List<Chart.Point> tops(List<Chart.Series> all) {
    return all.stream()
        .filter(one -> one.shape() == Chart.Shape.BARS)
        .flatMap(one -> one.points().stream())
        .collect(Collectors.toMap(Chart.Point::x, Chart.Point::y, Double::sum))
        .entrySet()
        .stream()
        .map(top -> new Chart.Point(top.getKey(), top.getValue(), Ref.NONE))
        .toList();
  }

  /** The functions place a value across and down. {@code describe} gives the pointer's text. */
  List<Picture.Spot> paint(
      Graphics2D graphics,
      Rectangle2D area,
      DoubleUnaryOperator across,
      DoubleUnaryOperator down,
      BiFunction<Chart.Series, Chart.Point, String> describe) {
    List<Picture.Spot> spots = new ArrayList<>();
    Map<Double, Double> stacked = new HashMap<>();
    for (int number = 0; number < series.size(); number++) {
      List<Chart.Point> points = series.get(number).points();
      double width =
          points.size() < 2
              ? 8
              : across.applyAsDouble(points.get(1).x()) - across.applyAsDouble(points.get(0).x());
      graphics.setPaint(colours.get(number));
      for (Chart.Point point : points.stream().filter(one -> one.y() > 0).toList()) {
        double top = stacked.merge(point.x(), point.y(), Double::sum);
        double bottom = top > point.y() ? down.applyAsDouble(top - point.y()) : area.getMaxY();
        // The least amount must still be seen.
        double height = Math.max(top > point.y() ? 0 : 1.5, bottom - down.applyAsDouble(top));
        Rectangle2D bar =
            new Rectangle2D.Double(
                    across.applyAsDouble(point.x()) - width / 2,
                    bottom - height,
                    width > 3 ? width - 0.7 : width,
                    height)
                .createIntersection(area);
        if (!bar.isEmpty()) {
          graphics.fill(bar);
          spots.add(new Picture.Spot(bar, describe.apply(series.get(number), point), point.ref()));
        }
      }
    }
    return spots;
  }
}
