package dev.batchscope.report.chart;

import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Chart;
import java.util.Optional;

/** Something that can be drawn at any size, on any thread. */
public interface Drawing {
  /**
   * The size is in points, with {@code scale} pixels for each. {@code zoom} narrows the horizontal
   * axis.
   */
  Picture draw(Palette palette, int width, int height, double scale, Optional<Picture.Span> zoom);

  static Drawing of(Chart chart) {
    return (palette, width, height, scale, zoom) ->
        new ChartDrawing(chart, palette, zoom).draw(width, height, scale);
  }

  static Drawing of(Anatomy anatomy) {
    return (palette, width, height, scale, zoom) ->
        AnatomyDrawing.draw(anatomy, palette, width, height, scale);
  }

  /** The height that an anatomy needs. */
  static int heightOf(Anatomy anatomy) {
    return AnatomyDrawing.height(anatomy);
  }
}
