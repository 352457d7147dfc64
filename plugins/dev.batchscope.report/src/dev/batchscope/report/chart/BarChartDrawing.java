package dev.batchscope.report.chart;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Ref;
import java.awt.Graphics2D;
import java.awt.Paint;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.category.DefaultCategoryDataset;

/**
 * Draws a row of bars for each thing. A bar's figure stands above it, where no bar or other figure
 * can reach.
 */
record BarChartDrawing(BarChart chart) implements Drawing {
  private static final int ROW = 46;
  private static final int HEAD = 26;
  private static final int GAP = 18;
  private static final int KEY = 24;

  /** Below this height a row has room for one line, so its figures stand beside their bars. */
  private static final int TWO_LINES = 32;

  /** A limit that is so many times the longest bar is left out, or the bars would vanish. */
  private static final double FAR_LIMIT = 4;

  @Override
  public int height() {
    return 66 + HEAD + chart.rows().size() * ROW + KEY;
  }

  @Override
  public Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    int top =
        Labels.heading(
                graphics,
                palette,
                chart.title(),
                height < height() - ROW ? "" : chart.note(),
                width)
            + HEAD;
    double row =
        Math.min(ROW * 1.25, (double) (height - top - KEY) / Math.max(1, chart.rows().size()));
    if (row < Labels.LINE - 3) {
      Labels.write(
          graphics,
          "There is no room for " + chart.rows().size() + " rows. Tick fewer, or export the chart.",
          Labels.MARGIN,
          top,
          width - 2.0 * Labels.MARGIN);
      return new Picture.Places(List.of(), List.of());
    }
    double left = drawNames(graphics, palette, top, row, width);
    double column = (width - left - Labels.MARGIN + GAP) / Math.max(1, chart.columns().size());
    List<Picture.Spot> spots = new ArrayList<>();
    for (int number = 0; number < chart.columns().size(); number++) {
      drawColumn(
          graphics,
          palette,
          chart.columns().get(number),
          new Rectangle2D.Double(
              left + number * column, top, column - GAP, row * chart.rows().size()),
          spots);
    }
    graphics.setFont(Fonts.SMALL);
    graphics.setPaint(palette.quietText());
    Labels.write(
        graphics,
        key(),
        Labels.MARGIN,
        top + row * chart.rows().size() + 17,
        width - 2.0 * Labels.MARGIN);
    return new Picture.Places(spots, List.of());
  }

  private String key() {
    List<BarChart.Bar> bars =
        chart.columns().stream().flatMap(column -> column.bars().stream()).toList();
    return (chart.columns().stream()
                .anyMatch(column -> column.bars().stream().anyMatch(bar -> isDrawn(bar, column)))
            ? "An upright line is the limit or the goal. "
            : "")
        + (bars.stream().anyMatch(bar -> bar.high() > bar.low())
            ? "A whisker is the range of an estimate. "
            : "")
        + (chart.columns().size() > 1 ? "Each column has its own scale." : "");
  }

  /** Returns where the columns begin. */
  private double drawNames(Graphics2D graphics, Palette palette, int top, double row, int width) {
    graphics.setFont(Fonts.SMALL_BOLD);
    int longest =
        chart.rows().stream()
            .flatMap(one -> Stream.of(one.name(), row < TWO_LINES ? "" : one.detail()))
            .mapToInt(text -> Labels.widthOf(graphics, text))
            .max()
            .orElse(0);
    double room = Math.min(longest, 0.3 * width);
    for (int number = 0; number < chart.rows().size(); number++) {
      BarChart.Row one = chart.rows().get(number);
      double y = top + number * row;
      graphics.setPaint(palette.grid());
      graphics.fill(new Rectangle2D.Double(Labels.MARGIN, y, width - 2.0 * Labels.MARGIN, 1));
      graphics.setFont(Fonts.SMALL_BOLD);
      graphics.setPaint(palette.text());
      Labels.write(
          graphics, one.name(), Labels.MARGIN, y + row / 2 + (row < TWO_LINES ? 5 : -3), room);
      graphics.setFont(Fonts.SMALL);
      graphics.setPaint(palette.quietText());
      Labels.write(
          graphics, row < TWO_LINES ? "" : one.detail(), Labels.MARGIN, y + row / 2 + 13, room);
    }
    return Labels.MARGIN + room + GAP;
  }

  private static double longest(BarChart.Column column) {
    return column.bars().stream().mapToDouble(BarChart.Bar::high).max().orElse(0);
  }

  private static boolean isDrawn(BarChart.Bar bar, BarChart.Column column) {
    return bar.limit().isPresent() && bar.limit().getAsDouble() <= FAR_LIMIT * longest(column);
  }

  private void drawColumn(
      Graphics2D graphics,
      Palette palette,
      BarChart.Column column,
      Rectangle2D area,
      List<Picture.Spot> spots) {
    graphics.setFont(Fonts.SMALL_BOLD);
    graphics.setPaint(palette.text());
    Labels.write(graphics, column.title(), area.getX(), area.getY() - 7, area.getWidth() + GAP - 6);
    double row = area.getHeight() / column.bars().size();
    boolean isFlat = row < TWO_LINES;
    double figures =
        isFlat
            ? Math.min(
                0.6 * area.getWidth(),
                8.0
                    + column.bars().stream()
                        .mapToInt(bar -> Labels.widthOf(graphics, bar.text()))
                        .max()
                        .orElse(0))
            : 0;
    double thickness = isFlat ? 0.55 * row : Math.min(14, row - 22);
    double end = endOf(column);
    var plotted =
        new Rectangle2D.Double(
            area.getX() + figures,
            area.getY() + (isFlat ? 0 : 8),
            area.getWidth() - figures,
            area.getHeight());
    plot(palette, column, end, thickness / area.getHeight())
        .draw(graphics, (Rectangle2D) plotted.clone());
    for (int number = 0; number < column.bars().size(); number++) {
      BarChart.Bar bar = column.bars().get(number);
      double middle = plotted.getY() + (number + 0.5) * row;
      DoubleUnaryOperator place = value -> plotted.getX() + value / end * plotted.getWidth();
      if (bar.high() > bar.low()) {
        drawWhisker(
            graphics,
            palette,
            place.applyAsDouble(bar.low()),
            place.applyAsDouble(bar.high()),
            middle);
      }
      if (isDrawn(bar, column)) {
        graphics.setPaint(palette.text());
        graphics.fill(
            new Rectangle2D.Double(
                place.applyAsDouble(bar.limit().orElse(0)) - 1,
                middle - thickness / 2 - 2,
                2,
                thickness + 5));
      }
      writeFigure(
          graphics,
          palette,
          bar,
          area.getX(),
          isFlat ? middle + 5 : middle - thickness / 2 - 5,
          isFlat ? figures : area.getWidth() + GAP - 6,
          !isFlat);
      spots.add(
          new Picture.Spot(
              new Rectangle2D.Double(area.getX(), area.getY() + number * row, area.getWidth(), row),
              Words.printable(chart.rows().get(number).name())
                  + "\n"
                  + column.title()
                  + ": "
                  + bar.text()
                  + (bar.remark().isEmpty() ? "" : "\n" + bar.remark()),
              Ref.NONE));
    }
  }

  private static void writeFigure(
      Graphics2D graphics,
      Palette palette,
      BarChart.Bar bar,
      double x,
      double baseline,
      double room,
      boolean withRemark) {
    graphics.setFont(Fonts.SMALL_BOLD);
    graphics.setPaint(bar.isRefused() ? palette.limit() : palette.text());
    Labels.write(graphics, bar.text(), x, baseline, room);
    int taken = Labels.widthOf(graphics, bar.text()) + 8;
    graphics.setFont(Fonts.SMALL);
    graphics.setPaint(bar.isRefused() ? palette.limit() : palette.quietText());
    Labels.write(graphics, withRemark ? bar.remark() : "", x + taken, baseline, room - taken);
  }

  /** Bare bars that fill their area, each in the middle of its row. */
  private JFreeChart plot(
      Palette palette, BarChart.Column column, double end, double thicknessShare) {
    var data = new DefaultCategoryDataset();
    IntStream.range(0, column.bars().size())
        .forEach(
            number ->
                data.addValue(column.bars().get(number).value(), "", Integer.toString(number)));
    var rows = new CategoryAxis();
    rows.setVisible(false);
    rows.setLowerMargin(0);
    rows.setUpperMargin(0);
    rows.setCategoryMargin(0);
    var values = new NumberAxis();
    values.setVisible(false);
    values.setRange(0, end);
    values.setTickLabelFont(Fonts.SMALL);
    values.setAutoTickUnitSelection(false);
    values.setTickUnit(new NumberTickUnit(end));
    var bars =
        new BarRenderer() {
          private static final long serialVersionUID = 1;

          @Override
          public Paint getItemPaint(int series, int number) {
            return column.bars().get(number).isRefused()
                ? palette.limit()
                : palette.colorOf(chart.rows().get(number).colour());
          }
        };
    bars.setBarPainter(new StandardBarPainter());
    bars.setShadowVisible(false);
    bars.setMaximumBarWidth(thicknessShare);
    bars.setMinimumBarLength(1);
    var plot = new CategoryPlot(data, rows, values, bars);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    plot.setInsets(RectangleInsets.ZERO_INSETS);
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setRangeGridlinesVisible(false);
    var drawing = new JFreeChart(null, null, plot, false);
    drawing.setBackgroundPaint(null);
    return drawing;
  }

  @Override
  public int leastHeight() {
    return 40 + HEAD + chart.rows().size() * ROW * 2 / 5 + KEY;
  }

  private static double endOf(BarChart.Column column) {
    return Math.max(
        1e-9,
        Math.max(
            longest(column),
            column.bars().stream()
                .filter(bar -> isDrawn(bar, column))
                .mapToDouble(bar -> bar.limit().orElse(0))
                .max()
                .orElse(0)));
  }

  private static void drawWhisker(
      Graphics2D graphics, Palette palette, double from, double to, double y) {
    graphics.setPaint(palette.text());
    graphics.fill(new Rectangle2D.Double(from, y - 0.5, to - from, 1));
    DoubleStream.of(from, to)
        .forEach(x -> graphics.fill(new Rectangle2D.Double(x - 0.5, y - 3, 1, 6)));
  }
}
