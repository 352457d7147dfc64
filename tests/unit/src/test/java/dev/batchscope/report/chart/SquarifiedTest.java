package dev.batchscope.report.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class SquarifiedTest {
  @Test
  void thePartsHaveTheirSharesOfTheAreaAndDoNotOverlap() {
    var random = new Random(3);
    for (int round = 0; round < 300; round++) {
      var whole = new Rectangle2D.Double(5, 7, 20 + random.nextInt(900), 20 + random.nextInt(500));
      double[] weights =
          random
              .doubles(1 + random.nextInt(40))
              .map(share -> -Math.pow(10, 5 * share))
              .sorted()
              .map(weight -> -weight)
              .toArray();
      List<Rectangle2D> parts = Squarified.divide(whole, weights);
      for (int place = 0; place < weights.length; place++) {
        Rectangle2D part = parts.get(place);
        assertEquals(
            weights[place] / DoubleStream.of(weights).sum() * areaOf(whole),
            areaOf(part.createIntersection(whole)),
            1e-3);
        parts
            .subList(0, place)
            .forEach(earlier -> assertEquals(0, areaOf(earlier.createIntersection(part)), 1e-3));
      }
    }
  }

  private static double areaOf(Rectangle2D area) {
    return area.isEmpty() ? 0 : area.getWidth() * area.getHeight();
  }
}
