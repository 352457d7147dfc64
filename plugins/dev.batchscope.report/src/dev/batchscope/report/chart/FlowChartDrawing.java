package dev.batchscope.report.chart;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.core.result.Ref;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.CubicCurve2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Draws boxes in columns, and a bundle of lines for each link. */
record FlowChartDrawing(FlowChart chart) implements Drawing {
  private static final int BOX = 44;
  private static final int GAP = 10;
  private static final int CAPTION = 22;
  private static final int MAX_LINES = 30;

  @Override
  public int height() {
    return 76
        + CAPTION
        + (BOX + GAP)
            * Math.max(
                2,
                chart.panels().stream()
                    .flatMap(panel -> panel.columns().stream())
                    .mapToInt(List::size)
                    .max()
                    .orElse(0));
  }

  @Override
  public Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    int top = Labels.heading(graphics, palette, chart.title(), chart.note(), width);
    double across = (width - (double) Labels.MARGIN) / chart.panels().size();
    List<Picture.Spot> spots = new ArrayList<>();
    for (int number = 0; number < chart.panels().size(); number++) {
      FlowChart.Panel panel = chart.panels().get(number);
      var area =
          new Rectangle2D.Double(
              Labels.MARGIN + number * across,
              (double) top + CAPTION,
              Math.min(620, across - 2 * Labels.MARGIN),
              height - top - CAPTION - 6.0);
      graphics.setFont(Fonts.SMALL_BOLD);
      graphics.setPaint(panel.isFaulty() ? palette.limit() : palette.colorOf(1));
      Labels.write(graphics, panel.title(), area.x, area.y - 7, area.width);
      for (FlowChart.Link link : panel.links()) {
        graphics.setPaint(
            link.column() == 0
                ? palette.single()
                : panel.isFaulty() ? palette.limit() : palette.colorOf(1));
        drawLink(
            graphics,
            link.lines(),
            boxAt(panel, area, link.column(), link.from()),
            boxAt(panel, area, link.column() + 1, link.to()),
            panel.columns().get(link.column()).size(),
            link);
      }
      for (int column = 0; column < panel.columns().size(); column++) {
        for (int place = 0; place < panel.columns().get(column).size(); place++) {
          spots.add(
              drawBox(
                  graphics,
                  palette,
                  panel.columns().get(column).get(place),
                  boxAt(panel, area, column, place)));
        }
      }
    }
    return new Picture.Places(spots, List.of());
  }

  /** The boxes of a column share its height. */
  private static Rectangle2D boxAt(FlowChart.Panel panel, Rectangle2D area, int column, int place) {
    double width = Math.min(120, area.getWidth() / (panel.columns().size() + 0.9));
    double row = area.getHeight() / panel.columns().get(column).size();
    return new Rectangle2D.Double(
        area.getX() + column * (area.getWidth() - width) / Math.max(1, panel.columns().size() - 1),
        area.getY() + place * row,
        width,
        row - Math.min(GAP, row / 5));
  }

  private static void drawLink(
      Graphics2D graphics,
      long lines,
      Rectangle2D from,
      Rectangle2D to,
      int sources,
      FlowChart.Link link) {
    long drawn = Math.min(MAX_LINES, lines);
    // A box that several lead to gives each a share of its side.
    boolean isShared = to.getHeight() > from.getHeight() + 1;
    double side = isShared ? to.getHeight() / sources : to.getHeight();
    double start = to.getY() + (isShared ? link.from() * side : 0);
    graphics.setStroke(new BasicStroke(drawn > 12 ? 0.7f : 1.3f));
    for (int line = 0; line < drawn; line++) {
      double share = 0.1 + 0.8 * (line + 0.5) / drawn;
      double middle = (from.getMaxX() + to.getX()) / 2;
      double left = from.getY() + share * from.getHeight();
      double right = start + share * side;
      graphics.draw(
          new CubicCurve2D.Double(
              from.getMaxX(), left, middle, left, middle, right, to.getX(), right));
    }
  }

  private static Picture.Spot drawBox(
      Graphics2D graphics, Palette palette, FlowChart.Box box, Rectangle2D area) {
    graphics.setPaint(palette.grid());
    graphics.fill(
        new RoundRectangle2D.Double(
            area.getX(), area.getY(), area.getWidth(), area.getHeight(), 8, 8));
    boolean hasTwoLines = area.getHeight() >= 2 * Labels.LINE;
    graphics.setPaint(palette.text());
    graphics.setFont(Fonts.SMALL);
    Labels.write(
        graphics,
        hasTwoLines ? box.name() : "",
        area.getX() + 5,
        area.getCenterY() - 3,
        area.getWidth() - 8);
    graphics.setFont(Fonts.SMALL_BOLD);
    Labels.write(
        graphics,
        box.detail(),
        area.getX() + 5,
        area.getCenterY() + (hasTwoLines ? 12 : 4),
        area.getWidth() - 8);
    return new Picture.Spot(
        area, Words.printable(box.name()) + "\n" + Words.printable(box.detail()), Ref.NONE);
  }
}
