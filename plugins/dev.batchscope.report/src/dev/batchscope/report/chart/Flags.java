package dev.batchscope.report.chart;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Chart;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Draws the flags of a chart in a strip above its plot, each with a line down to its place. */
final class Flags {
  static final int STRIP = 19;
  private static final int HEIGHT = 15;

  /** The stretches of more flags than this would only tint the whole plot. */
  private static final int MAX_TINTED = 3;

  private Flags() {}

  static List<Picture.Spot> paint(
      Graphics2D graphics, List<Chart.Flag> flags, Rectangle2D area, DoubleUnaryOperator across) {
    List<Chart.Flag> shown =
        flags.stream()
            .filter(
                flag ->
                    across.applyAsDouble(flag.to()) >= area.getX()
                        && across.applyAsDouble(flag.from()) <= area.getMaxX())
            .sorted(Comparator.comparingDouble(Chart.Flag::from))
            .toList();
    graphics.setFont(Fonts.SMALL_BOLD);
    graphics.setStroke(new BasicStroke(1));
    double rest = shown.stream().mapToDouble(flag -> widthOf(graphics, flag) + 1).sum();
    boolean fitAll = rest < area.getWidth();
    double free = area.getX() - HEIGHT;
    List<Picture.Spot> spots = new ArrayList<>();
    for (Chart.Flag flag : shown) {
      double from = Math.max(area.getX(), across.applyAsDouble(flag.from()));
      double width = widthOf(graphics, flag);
      Color colour = Palette.colorOf(flag.severity());
      if (shown.size() <= MAX_TINTED) {
        graphics.setPaint(new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 28));
        graphics.fill(
            new Rectangle2D.Double(
                from,
                area.getY(),
                Math.min(area.getMaxX(), across.applyAsDouble(flag.to())) - from,
                area.getHeight()));
      }
      graphics.setPaint(new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 170));
      graphics.draw(new Line2D.Double(from, area.getY(), from, area.getMaxY()));
      // Badges move aside for each other. Where they cannot all fit, those without room are left
      // out.
      double left =
          fitAll
              ? Math.max(free, Math.min(from - width / 2, area.getMaxX() + HEIGHT - rest))
              : from - width / 2;
      rest -= width + 1;
      if (left >= free) {
        var badge = new Rectangle2D.Double(left, area.getY() - STRIP, width, HEIGHT);
        graphics.draw(new Line2D.Double(badge.getCenterX(), badge.getMaxY(), from, area.getY()));
        drawBadge(graphics, flag.label(), colour, badge);
        spots.add(new Picture.Spot(badge, Words.printable(flag.text()), flag.ref()));
        free = badge.getMaxX() + 1;
      }
    }
    return spots;
  }

  private static double widthOf(Graphics2D graphics, Chart.Flag flag) {
    return Labels.widthOf(graphics, flag.label()) + 8.0;
  }

  private static void drawBadge(Graphics2D graphics, String label, Color colour, Rectangle2D box) {
    graphics.setPaint(colour);
    graphics.fill(
        new RoundRectangle2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight(), 5, 5));
    graphics.setPaint(Palette.inkOn(colour));
    Labels.write(graphics, label, box.getX() + 4, box.getY() + 12, box.getWidth());
  }
}
