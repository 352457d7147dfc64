package dev.batchscope.report.chart;

import java.awt.Color;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The colours of a chart. The series are Okabe and Ito's, which colour-blind readers tell apart.
 */
public record Palette(
    Color background, Color text, Color quietText, Color grid, Color limit, List<Color> series) {
  public static final Palette LIGHT =
      of(
          0xffffff, 0x1f2328, 0x59636e, 0xe6e9ed, 0xd55e00, 0x0072b2, 0x009e73, 0xe69f00, 0xcc79a7,
          0x56b4e9);

  private static Palette of(
      int background, int text, int quietText, int grid, int limit, int... series) {
    return new Palette(
        new Color(background),
        new Color(text),
        new Color(quietText),
        new Color(grid),
        new Color(limit),
        IntStream.of(series).mapToObj(Color::new).toList());
  }

  Color colorOf(int seriesNumber) {
    return series.get(seriesNumber % series.size());
  }
}
