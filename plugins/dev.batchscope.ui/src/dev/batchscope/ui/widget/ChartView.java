package dev.batchscope.ui.widget;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.chart.ChartDrawing;
import dev.batchscope.report.chart.Palette;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** Paints a chart at the screen's resolution, with tooltips. Clicking a point leads to its data. */
public final class ChartView {
  private static final PaletteData RGB_ORDER = new PaletteData(0xff0000, 0xff00, 0xff);

  private final Canvas canvas;
  private @Nullable ChartDrawing drawing;
  private @Nullable Image picture;
  private String emptyText = "";

  public ChartView(Composite parent, String id, Consumer<Ref> clicked) {
    canvas = Widgets.named(new Canvas(parent, SWT.DOUBLE_BUFFERED), id);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> forgetPicture());
    canvas.addListener(SWT.Dispose, event -> forgetPicture());
    canvas.addListener(
        SWT.MouseMove,
        event -> {
          Optional<ChartDrawing.Hit> hit = hit(event);
          canvas.setToolTipText(hit.map(point -> Widgets.literal(point.text())).orElse(null));
          canvas.setCursor(
              hit.filter(point -> !point.ref().equals(Ref.NONE)).isPresent()
                  ? canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND)
                  : null);
        });
    canvas.addListener(
        SWT.MouseUp, event -> hit(event).ifPresent(point -> clicked.accept(point.ref())));
  }

  public Control control() {
    return canvas;
  }

  public void show(Chart chart) {
    drawing = new ChartDrawing(chart, Palette.LIGHT);
    canvas.setData(chart);
    forgetPicture();
    canvas.redraw();
  }

  /** Shows a sentence in place of a chart. */
  public void explain(String text) {
    drawing = null;
    emptyText = text;
    canvas.setData(null);
    canvas.redraw();
  }

  private Optional<ChartDrawing.Hit> hit(Event event) {
    return drawing == null ? Optional.empty() : drawing.hit(event.x, event.y);
  }

  private void paint(GC graphics) {
    Point size = canvas.getSize();
    ChartDrawing shown = drawing;
    if (shown == null) {
      Point extent = graphics.textExtent(emptyText);
      graphics.drawText(emptyText, (size.x - extent.x) / 2, (size.y - extent.y) / 2, true);
      return;
    }
    if (picture == null) {
      picture =
          new Image(
              canvas.getDisplay(),
              (ImageDataProvider) zoom -> pixels(shown.draw(size.x, size.y, zoom / 100.0)));
    }
    graphics.drawImage(picture, 0, 0);
  }

  private static ImageData pixels(BufferedImage image) {
    int[] source = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
    ByteBuffer bytes = ByteBuffer.allocate(source.length * Integer.BYTES);
    bytes.asIntBuffer().put(source);
    return new ImageData(
        image.getWidth(), image.getHeight(), 32, RGB_ORDER, Integer.BYTES, bytes.array());
  }

  private void forgetPicture() {
    if (picture != null) {
      picture.dispose();
      picture = null;
    }
  }
}
