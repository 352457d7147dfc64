package dev.batchscope.report.chart;

import dev.batchscope.core.result.Severity;
import java.awt.Color;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The colours of a chart. The series are Okabe and Ito's, which colour-blind readers tell apart.
 */
public record Palette(
    Color background,
    Color text,
    Color quietText,
    Color grid,
    Color limit,
    Color framing,
    Color single,
    List<Color> series) {
  public static final Palette LIGHT =
      of(
          0xffffff, 0x1f2328, 0x59636e, 0xe6e9ed, 0xd55e00, 0xc3cad3, 0x929ca9, 0x0072b2, 0x009e73,
          0xe69f00, 0xcc79a7, 0x56b4e9);
  public static final Palette DARK =
      of(
          0x1e2024, 0xdfe1e5, 0xa0a7b1, 0x363a41, 0xff8a4c, 0x545b66, 0x7a8390, 0x56b4e9, 0x2cc295,
          0xe69f00, 0xcc79a7, 0xf0e442);

  /** Black or white, whichever reads better on a colour. */
  public static Color inkOn(Color color) {
    return 0.3 * color.getRed() + 0.59 * color.getGreen() + 0.11 * color.getBlue() > 135
        ? Color.BLACK
        : Color.WHITE;
  }

  private static Palette of(
      int background,
      int text,
      int quietText,
      int grid,
      int limit,
      int framing,
      int single,
      int... series) {
    return new Palette(
        new Color(background),
        new Color(text),
        new Color(quietText),
        new Color(grid),
        new Color(limit),
        new Color(framing),
        new Color(single),
        IntStream.of(series).mapToObj(Color::new).toList());
  }

  /** The colours of the icons, which are the same in both themes. */
  public static Color colorOf(Severity severity) {
    return new Color(
        switch (severity) {
          case ERROR -> 0xd32f2f;
          case WARNING -> 0xe69f00;
          case INFO -> 0x0072b2;
        });
  }

  public Color colorOf(int seriesNumber) {
    return series.get(seriesNumber % series.size());
  }

  /** Grey for what has no series of its own. */
  Color colorOf(OptionalInt seriesNumber) {
    return seriesNumber.isPresent() ? colorOf(seriesNumber.getAsInt()) : single;
  }
}
