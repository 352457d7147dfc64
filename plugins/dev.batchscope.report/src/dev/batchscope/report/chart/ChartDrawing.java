package dev.batchscope.report.chart;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws a chart's series in one plot, with a key below it. */
record ChartDrawing(Chart chart) implements Drawing {
  private static final int MAX_KEY_LINES = 4;
  private static final int SAMPLE = 22;

  @Override
  public int height() {
    return 420;
  }

  @Override
  public Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    int top = Labels.heading(graphics, palette, chart.title(), chart.note(), width) - 6;
    var panel = new XyPanel(chart.x(), chart.y(), palette);
    panel.cover(
        Stream.of(
                chart.series().stream().flatMap(series -> series.points().stream()),
                StackedBars.tops(chart.series()).stream(),
                chart.flags().stream()
                    .flatMap(
                        flag ->
                            DoubleStream.of(flag.from(), flag.to())
                                .mapToObj(x -> new Chart.Point(x, 0, Ref.NONE))))
            .flatMap(some -> some)
            .toList(),
        chart.markers(),
        zoom);
    IntStream.range(0, chart.series().size())
        .forEach(number -> panel.add(chart.series().get(number), colorOf(number, palette)));
    chart.markers().forEach(panel::add);
    panel.flag(chart.flags());
    if (chart.series().isEmpty()) {
      panel.hideTicksDown();
    }
    var places = new Picture.Places(new ArrayList<>(), new ArrayList<>());
    panel.paint(
        graphics,
        new Rectangle2D.Double(
            0, top, width, (double) height - top - drawKey(graphics, palette, width, height)),
        places.spots(),
        places.scales());
    return places;
  }

  /**
   * Bars beyond the palette's colours are the rest, which is grey. Series by severity have its
   * colours.
   */
  private Color colorOf(int number, Palette palette) {
    List<Severity> severities = List.of(Severity.values());
    if (chart.series().stream()
        .map(Chart.Series::name)
        .toList()
        .equals(severities.stream().map(Severity::label).toList())) {
      return Palette.colorOf(severities.get(number));
    }
    return chart.series().get(number).shape() == Chart.Shape.BARS
            && number >= palette.series().size()
        ? palette.framing()
        : palette.colorOf(number);
  }

  /** Names the stacked groups side by side, each in an equal share of one line at most. */
  private int drawKeyOfBars(Graphics2D graphics, Palette palette, int width, int height) {
    List<Integer> widths =
        chart.series().stream().map(series -> Labels.widthOf(graphics, series.name())).toList();
    int room = width - 2 * Labels.MARGIN - widths.size() * SAMPLE;
    long most =
        Bisection.largest(
                width, each -> widths.stream().mapToLong(own -> Math.min(own, each)).sum() <= room)
            .orElse(0);
    double x = Labels.MARGIN;
    for (int number = 0; number < widths.size(); number++) {
      graphics.setPaint(colorOf(number, palette));
      graphics.fill(new Rectangle2D.Double(x, height - 15.0, 9, 9));
      graphics.setPaint(palette.text());
      Labels.write(
          graphics, chart.series().get(number).name(), x + 12, height - 6.0, (double) most);
      x += (double) Math.min(most, widths.get(number)) + SAMPLE;
    }
    return Labels.LINE + 2;
  }

  /** Names the lines in columns, and returns the height that this takes. */
  private int drawKey(Graphics2D graphics, Palette palette, int width, int height) {
    List<Chart.Series> all = chart.series();
    if (all.stream().allMatch(series -> series.name().isEmpty())
        || (all.size() == 1 && all.get(0).shape() == Chart.Shape.STEMS)) {
      return 0;
    }
    graphics.setFont(Fonts.SMALL);
    if (all.get(0).shape() == Chart.Shape.BARS) {
      return drawKeyOfBars(graphics, palette, width, height);
    }
    int room = width - 2 * Labels.MARGIN;
    int column =
        Math.min(
            room,
            SAMPLE
                + 26
                + all.stream()
                    .mapToInt(series -> Labels.widthOf(graphics, series.name()))
                    .max()
                    .orElse(0));
    int columns = Math.max(1, room / Math.max(1, column));
    int lines = Math.min(MAX_KEY_LINES, (all.size() + columns - 1) / columns);
    int places = lines * columns;
    for (int number = 0; number < Math.min(all.size(), places); number++) {
      int x = Labels.MARGIN + number % columns * column;
      int y = height - 8 - (lines - 1 - number / columns) * Labels.LINE;
      boolean isRest = number == places - 1 && all.size() > places;
      if (!isRest) {
        graphics.setPaint(palette.colorOf(number));
        graphics.setStroke(XyPanel.strokeOf(number));
        graphics.draw(new Line2D.Double(x, y - 4.0, (double) x + SAMPLE, y - 4.0));
      }
      graphics.setPaint(palette.text());
      Labels.write(
          graphics,
          isRest ? "and " + (all.size() - number) + " more" : all.get(number).name(),
          x + SAMPLE + 6.0,
          y,
          column - SAMPLE - 12.0);
    }
    return lines * Labels.LINE + 6;
  }
}
