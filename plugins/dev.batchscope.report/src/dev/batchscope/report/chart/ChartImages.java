package dev.batchscope.report.chart;

import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Chart;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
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
          Drawing.of(charts.get(number))
              .draw(Palette.LIGHT, WIDTH, HEIGHT, SCALE, Optional.empty())
              .image(),
          0,
          number * pixelsHigh,
          null);
    }
    graphics.dispose();
    return png(sheet);
  }

  public static byte[] png(Anatomy anatomy) {
    return png(
        Drawing.of(anatomy)
            .draw(Palette.LIGHT, WIDTH, Drawing.heightOf(anatomy), SCALE, Optional.empty())
            .image());
  }

  public static byte[] png(BufferedImage sheet) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(sheet, "png", out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
