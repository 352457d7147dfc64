package dev.batchscope.report.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.core.result.Graphic;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Charts as image files. */
public final class ChartImages {
  private static final int WIDTH = 1100;
  private static final int NARROW_WIDTH = 720;
  private static final double SCALE = 1.5;

  private ChartImages() {}

  /** Throws unless the file's name says which kind of picture it is to be. */
  public static void checkName(Path file) {
    if (!file.toString().matches("(?is).*\\.(png|svg)")) {
      throw new InputException(file + " names no kind of picture. End its name with .png or .svg.");
    }
  }

  /** PNG or SVG, as the file's name says, at the size that suits a ticket. */
  public static byte[] forFile(Path file, Drawing drawing, Palette palette) {
    return forFile(file, drawing, palette, Optional.empty());
  }

  public static byte[] forFile(
      Path file, Drawing drawing, Palette palette, Optional<Picture.Span> zoom) {
    checkName(file);
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".svg")
        ? svg(drawing, palette, WIDTH, drawing.height(), zoom).getBytes(UTF_8)
        : png(drawing, palette, WIDTH, zoom);
  }

  public static byte[] png(Graphic graphic) {
    return png(Drawing.of(graphic), Palette.LIGHT, WIDTH, Optional.empty());
  }

  /** For a page as narrow as a letter, where the usual width would shrink its labels. */
  public static byte[] narrowPng(Graphic graphic) {
    boolean isWide =
        graphic instanceof FlowChart
            || (graphic instanceof BarChart bars && bars.columns().size() > 2);
    return png(Drawing.of(graphic), Palette.LIGHT, isWide ? WIDTH : NARROW_WIDTH, Optional.empty());
  }

  public static String svg(
      Drawing drawing, Palette palette, int width, int height, Optional<Picture.Span> zoom) {
    var graphics = new SvgGraphics();
    graphics.setPaint(palette.background());
    graphics.fillRect(0, 0, width, height);
    drawing.paint(graphics, palette, width, height, zoom);
    return graphics.document(width, height);
  }

  private static byte[] png(
      Drawing drawing, Palette palette, int width, Optional<Picture.Span> zoom) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(
          drawing.draw(palette, width, drawing.height(), SCALE, zoom).image(), "png", out);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
