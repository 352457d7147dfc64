package dev.batchscope.report.chart;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Chart;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Draws the flags of a chart along the top of its plot. A flag that has no room stands below the
 * others.
 */
final class Flags {
  private static final int HEIGHT = 15;
  private static final int MAX_ROWS = 3;

  private Flags() {}

  static List<Picture.Spot> paint(
      Graphics2D graphics, List<Chart.Flag> flags, Rectangle2D area, DoubleUnaryOperator across) {
    List<Picture.Spot> spots = new ArrayList<>();
    List<Runnable> badges = new ArrayList<>();
    graphics.setFont(Fonts.SMALL_BOLD);
    for (Chart.Flag flag : flags) {
      double from = Math.max(area.getX(), across.applyAsDouble(flag.from()));
      double to = Math.min(area.getMaxX(), across.applyAsDouble(flag.to()));
      if (from > to) {
        continue;
      }
      Color colour = Palette.colorOf(flag.severity());
      double width = Labels.widthOf(graphics, flag.label()) + 8.0;
      Optional<Rectangle2D> badge =
          IntStream.range(0, MAX_ROWS * 8)
              .<Rectangle2D>mapToObj(
                  place ->
                      new Rectangle2D.Double(
                          Math.min(
                              from + Math.floorDiv(place, MAX_ROWS) * (width + 1),
                              area.getMaxX() - width),
                          area.getY() + place % MAX_ROWS * (HEIGHT + 1.0),
                          width,
                          HEIGHT))
              .filter(
                  box ->
                      box.getMaxY() <= area.getMaxY() + 2
                          && box.getX() <= Math.max(from, to)
                          && spots.stream().noneMatch(taken -> taken.area().intersects(box)))
              .findFirst();
      graphics.setPaint(colour);
      graphics.fill(new Rectangle2D.Double(from - 0.5, area.getY(), 1, area.getHeight()));
      badge.ifPresent(
          box -> {
            graphics.fill(new Rectangle2D.Double(from, box.getY(), to - from, 2));
            spots.add(new Picture.Spot(box, Words.printable(flag.text()), flag.ref()));
            badges.add(() -> drawBadge(graphics, flag.label(), colour, box));
          });
    }
    badges.forEach(Runnable::run);
    return spots;
  }

  private static void drawBadge(Graphics2D graphics, String label, Color colour, Rectangle2D box) {
    graphics.setPaint(colour);
    graphics.fill(
        new RoundRectangle2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight(), 5, 5));
    graphics.setPaint(Palette.inkOn(colour));
    Labels.write(graphics, label, box.getX() + 4, box.getY() + 12, box.getWidth());
  }
}
