package dev.batchscope.report.chart;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Chart;
import dev.batchscope.report.text.Cells;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** One plot of series against two axes, with its markers. */
final class XyPanel {
  /** Panels with no axis label stand below one another, and must line up. */
  private static final int LANE_AXIS_WIDTH = 72;

  private final Palette palette;
  private final Chart.Axis x;
  private final Chart.Axis y;
  private final UnitAxis across;
  private final UnitAxis down;
  private final XYPlot plot;
  private final List<Chart.Series> series = new ArrayList<>();
  private final List<Chart.Marker> markers = new ArrayList<>();
  private final StackedBars bars = new StackedBars();
  private List<Chart.Flag> flags = List.of();

  XyPanel(Chart.Axis x, Chart.Axis y, Palette palette) {
    this.x = x;
    this.y = y;
    this.palette = palette;
    across = new UnitAxis(x, palette);
    down = new UnitAxis(y, palette);
    plot = new XYPlot(null, across, down, null);
    plot.setBackgroundPaint(palette.background());
    plot.setOutlinePaint(palette.grid());
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinePaint(palette.grid());
    plot.setRangeGridlineStroke(new BasicStroke(1));
    if (y.label().isEmpty()) {
      var space = new AxisSpace();
      space.setLeft(LANE_AXIS_WIDTH);
      plot.setFixedRangeAxisSpace(space);
    }
  }

  /** Sets both scales, which may hold more than this panel's own points. */
  void cover(List<Chart.Point> points, List<Chart.Marker> lines, Optional<Picture.Span> zoom) {
    across.cover(points.stream().mapToDouble(Chart.Point::x), false);
    zoom.ifPresent(span -> across.setRange(span.from(), span.to()));
    down.cover(
        DoubleStream.concat(
            points.stream().mapToDouble(Chart.Point::y),
            lines.stream().mapToDouble(Chart.Marker::y)),
        true);
  }

  void hideTicksAcross() {
    across.setTickLabelsVisible(false);
  }

  void hideTicksDown() {
    down.setTickLabelsVisible(false);
    plot.setRangeGridlinesVisible(false);
  }

  void flag(List<Chart.Flag> all) {
    flags = all;
  }

  void add(Chart.Series one, Color color) {
    if (one.shape() == Chart.Shape.BARS) {
      bars.add(one, color);
      return;
    }
    var data = new XYSeries(series.size(), false);
    one.points().forEach(point -> data.add(across.plotted(point.x()), down.plotted(point.y())));
    plot.setDataset(series.size(), new XYSeriesCollection(data));
    plot.setRenderer(series.size(), renderer(one, color, series.size()));
    series.add(one);
  }

  void add(Chart.Marker marker) {
    markers.add(marker);
  }

  /** Draws it, and adds what lies where. */
  void paint(
      Graphics2D graphics,
      Rectangle2D whole,
      List<Picture.Spot> spots,
      List<Picture.Scale> scales) {
    var drawing = new JFreeChart(null, null, plot, false);
    drawing.setBackgroundPaint(null);

    drawing.setPadding(
        new RectangleInsets(
            flags.isEmpty() ? 2 : Flags.STRIP,
            0,
            across.isTickLabelsVisible() ? 0 : 6,
            UnitAxis.OVERHANG));
    drawing.setTextAntiAlias(true);
    var drawn = new ChartRenderingInfo(null);
    drawing.draw(graphics, (Rectangle2D) whole.clone(), drawn);
    Rectangle2D area = drawn.getPlotInfo().getDataArea();
    if (area.isEmpty()) {
      return;
    }
    scales.add(
        new Picture.Scale(
            area.getMinX(),
            area.getMaxX(),
            new Picture.Span(across.getLowerBound(), across.getUpperBound())));
    DoubleUnaryOperator placeAcross =
        value -> across.valueToJava2D(across.plotted(value), area, RectangleEdge.BOTTOM);
    spots.addAll(Flags.paint(graphics, flags, area, placeAcross));
    spots.addAll(
        bars.paint(graphics, area, placeAcross, value -> heightOf(value, area), this::describe));
    List<Rectangle2D> taken = new ArrayList<>();
    markers.forEach(marker -> drawMarker(graphics, marker, area, taken));
    for (Chart.Series one : series) {
      for (Chart.Point point : one.points()) {
        if (across.getRange().contains(across.plotted(point.x()))) {
          var place =
              new Point2D.Double(placeAcross.applyAsDouble(point.x()), heightOf(point.y(), area));
          drawMark(graphics, point, place, area, taken);
          spots.add(
              new Picture.Spot(
                  new Rectangle2D.Double(place.x, place.y, 0, 0),
                  describe(one, point),
                  point.ref()));
        }
      }
    }
  }

  private double heightOf(double value, Rectangle2D area) {
    return down.valueToJava2D(down.plotted(value), area, RectangleEdge.LEFT);
  }

  private String describe(Chart.Series one, Chart.Point point) {
    return Stream.of(
            Words.printable(one.name()),
            (x.label().isEmpty() ? "" : x.label() + ": ") + Cells.show(point.x(), x.unit()),
            Cells.show(point.y(), y.unit()))
        .filter(line -> !line.isEmpty())
        .collect(joining("\n"));
  }

  private void drawMarker(
      Graphics2D graphics, Chart.Marker marker, Rectangle2D area, List<Rectangle2D> taken) {
    double height = heightOf(marker.y(), area);
    graphics.setPaint(marker.isBound() ? palette.limit() : palette.quietText());
    graphics.setStroke(
        new BasicStroke(
            1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0));
    graphics.draw(new Line2D.Double(area.getMinX(), height, area.getMaxX(), height));
    graphics.setFont(Fonts.SMALL);
    double width = Labels.widthOf(graphics, marker.label());
    label(
        graphics,
        marker.label(),
        area,
        taken,
        DoubleStream.of(
                area.getMinX() + 6, area.getCenterX() - width / 2, area.getMaxX() - width - 6)
            .boxed()
            .flatMap(
                left ->
                    Stream.of(
                        new Point2D.Double(left, height - 4),
                        new Point2D.Double(left, height + 14))));
  }

  private void drawMark(
      Graphics2D graphics,
      Chart.Point point,
      Point2D.Double place,
      Rectangle2D area,
      List<Rectangle2D> taken) {
    graphics.setStroke(new BasicStroke(2));
    if (point.mark() == Chart.Mark.CROSS) {
      graphics.setPaint(palette.limit());
      graphics.draw(new Line2D.Double(place.x - 6, place.y - 6, place.x + 6, place.y + 6));
      graphics.draw(new Line2D.Double(place.x - 6, place.y + 6, place.x + 6, place.y - 6));
    } else if (point.mark() == Chart.Mark.RING) {
      graphics.setPaint(palette.text());
      graphics.draw(new Ellipse2D.Double(place.x - 8, place.y - 8, 16, 16));
    }
    if (!point.label().isEmpty()) {
      graphics.setFont(Fonts.SMALL_BOLD);
      graphics.setPaint(palette.text());
      double before = place.x - 12 - Labels.widthOf(graphics, point.label());
      label(
          graphics,
          point.label(),
          area,
          taken,
          Stream.of(
              new Point2D.Double(place.x + 12, place.y + 20),
              new Point2D.Double(before, place.y - 12),
              new Point2D.Double(place.x + 12, place.y - 12),
              new Point2D.Double(before, place.y + 20)));
    }
  }

  /** Writes a label at the first of some places that lies inside the plot and is still free. */
  private static void label(
      Graphics2D graphics,
      String text,
      Rectangle2D area,
      List<Rectangle2D> taken,
      Stream<Point2D.Double> places) {
    double width = Labels.widthOf(graphics, text);
    places
        .map(place -> new Rectangle2D.Double(place.x, place.y - 11, width, 14))
        .filter(box -> area.contains(box) && taken.stream().noneMatch(box::intersects))
        .findFirst()
        .ifPresent(
            box -> {
              taken.add(box);
              Labels.write(graphics, text, box.x, box.y + 11, width);
            });
  }

  private static XYItemRenderer renderer(Chart.Series series, Color color, int number) {
    if (series.shape() == Chart.Shape.STEMS) {
      return new StemRenderer(color, series.points().size());
    }
    var line = new XYLineAndShapeRenderer(true, series.points().size() <= 30);
    line.setSeriesPaint(0, color);
    line.setSeriesShape(0, new Ellipse2D.Double(-3, -3, 6, 6));
    line.setSeriesStroke(0, strokeOf(number));
    line.setDrawSeriesLineAsPath(true);
    return line;
  }

  /** Once the colours are used up, the lines are dashed. */
  static BasicStroke strokeOf(int seriesNumber) {
    int round = seriesNumber / Palette.LIGHT.series().size();
    return new BasicStroke(
        1.8f,
        BasicStroke.CAP_ROUND,
        BasicStroke.JOIN_ROUND,
        1,
        round == 0 ? null : new float[] {8f / round / round, 4},
        0);
  }
}
