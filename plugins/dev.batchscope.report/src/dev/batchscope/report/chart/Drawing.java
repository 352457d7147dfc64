package dev.batchscope.report.chart;

import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.PanelChart;
import dev.batchscope.core.result.Treemap;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.util.Optional;

/** Something that can be drawn at any size, on any thread. Sizes are in points. */
public interface Drawing {
  /** {@code zoom} narrows the horizontal axis. */
  Picture.Places paint(
      Graphics2D graphics, Palette palette, int width, int height, Optional<Picture.Span> zoom);

  /** The height that it needs to be read well. */
  int height();

  /** The height below which its labels would run into each other. */
  default int leastHeight() {
    return 0;
  }

  /** A picture with {@code scale} pixels for each point. */
  default Picture draw(
      Palette palette, int width, int height, double scale, Optional<Picture.Span> zoom) {
    var image =
        new BufferedImage(
            (int) Math.max(1, Math.round(width * scale)),
            (int) Math.max(1, Math.round(height * scale)),
            BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = Fonts.graphicsOf(image);
    graphics.scale(scale, scale);
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
    graphics.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    graphics.setPaint(palette.background());
    graphics.fillRect(0, 0, width + 1, height + 1);
    Picture.Places places = paint(graphics, palette, width, height, zoom);
    graphics.dispose();
    return new Picture(image, places.spots(), places.scales());
  }

  /** The same with a line below it, which says in an export what it is of. */
  default Drawing captioned(String caption) {
    return new CaptionedDrawing(this, caption);
  }

  static Drawing of(Graphic graphic) {
    if (graphic instanceof Chart chart) {
      return new ChartDrawing(chart);
    }
    if (graphic instanceof BarChart bars) {
      return new BarChartDrawing(bars);
    }
    if (graphic instanceof Treemap areas) {
      return new TreemapDrawing(areas);
    }
    if (graphic instanceof FlowChart flow) {
      return new FlowChartDrawing(flow);
    }
    return graphic instanceof PanelChart panels
        ? new PanelChartDrawing(panels)
        : AnatomyDrawing.of((Anatomy) graphic);
  }
}
