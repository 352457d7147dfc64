package dev.batchscope.report.chart;

import dev.batchscope.core.result.Chart;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Charts as image files. */
public final class ChartImages {
  private static final int WIDTH = 1100;
  private static final int HEIGHT = 400;
  private static final double SCALE = 1.5;

  private ChartImages() {}

  /** One picture with the charts below one another. */
  public static byte[] png(List<Chart> charts) {
    int pixelsHigh = (int) (HEIGHT * SCALE);
    var sheet =
        new BufferedImage(
            (int) (WIDTH * SCALE), pixelsHigh * charts.size(), BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = sheet.createGraphics();
    for (int number = 0; number < charts.size(); number++) {
      graphics.drawImage(
          new ChartDrawing(charts.get(number), Palette.LIGHT).draw(WIDTH, HEIGHT, SCALE),
          0,
          number * pixelsHigh,
          null);
    }
    graphics.dispose();
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(sheet, "png", out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
