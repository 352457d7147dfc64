package dev.batchscope.report.chart;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Divides a rectangle into parts that are as square as their order allows (Bruls, Huizing and van
 * Wijk).
 */
final class Squarified {
  private Squarified() {}

  /** The weights must be positive, and should descend. */
  static List<Rectangle2D> divide(Rectangle2D whole, double[] weights) {
    List<Rectangle2D> parts = new ArrayList<>();
    double scale = whole.getWidth() * whole.getHeight() / DoubleStream.of(weights).sum();
    Rectangle2D free = whole;
    for (int from = 0, to; from < weights.length; from = to) {
      boolean isWide = free.getWidth() >= free.getHeight();
      double side = Math.max(1e-9, isWide ? free.getHeight() : free.getWidth());
      double area = weights[from] * scale;
      for (to = from + 1;
          to < weights.length
              && worst(weights[from] * scale, weights[to] * scale, area + weights[to] * scale, side)
                  <= worst(weights[from] * scale, weights[to - 1] * scale, area, side);
          to++) {
        area += weights[to] * scale;
      }
      double depth = area / side;
      double along = 0;
      for (int place = from; place < to; place++) {
        double length = weights[place] * scale / depth;
        parts.add(
            isWide
                ? new Rectangle2D.Double(free.getX(), free.getY() + along, depth, length)
                : new Rectangle2D.Double(free.getX() + along, free.getY(), length, depth));
        along += length;
      }
      free =
          isWide
              ? new Rectangle2D.Double(
                  free.getX() + depth, free.getY(), free.getWidth() - depth, free.getHeight())
              : new Rectangle2D.Double(
                  free.getX(), free.getY() + depth, free.getWidth(), free.getHeight() - depth);
    }
    return parts;
  }

  /** The worst ratio of sides in a row of parts. */
  private static double worst(double largest, double smallest, double area, double side) {
    return Math.max(side * side * largest / (area * area), area * area / (side * side * smallest));
  }
}
