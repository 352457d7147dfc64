package dev.batchscope.ui.widget;

import dev.batchscope.report.chart.Palette;
import java.util.function.IntBinaryOperator;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Control;

/** The colours of the widgets that draw themselves, which are those of the charts. */
public record Colours(
    Color background,
    Color text,
    Color quiet,
    Color line,
    Color band,
    Color accent,
    Color selected,
    Color selectedAside,
    Color bar) {
  public static Colours of(Palette palette) {
    java.awt.Color ground = palette.background();
    java.awt.Color accent = palette.colorOf(0);
    return new Colours(
        of(ground),
        of(palette.text()),
        of(palette.quietText()),
        of(palette.grid()),
        mixed(ground, palette.grid(), 0.5),
        of(accent),
        mixed(ground, accent, 0.24),
        mixed(ground, accent, 0.12),
        mixed(ground, accent, 0.55));
  }

  static Color of(java.awt.Color colour) {
    return new Color(colour.getRed(), colour.getGreen(), colour.getBlue());
  }

  private static Color mixed(java.awt.Color ground, java.awt.Color tint, double share) {
    IntBinaryOperator mix = (from, to) -> (int) Math.round(from + (to - from) * share);
    return new Color(
        mix.applyAsInt(ground.getRed(), tint.getRed()),
        mix.applyAsInt(ground.getGreen(), tint.getGreen()),
        mix.applyAsInt(ground.getBlue(), tint.getBlue()));
  }

  public Color selection(Control control) {
    return control.isFocusControl() ? selected : selectedAside;
  }
}
