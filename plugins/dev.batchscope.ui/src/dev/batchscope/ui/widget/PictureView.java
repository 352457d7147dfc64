package dev.batchscope.ui.widget;

import dev.batchscope.core.Words;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.chart.ChartImages;
import dev.batchscope.report.chart.Drawing;
import dev.batchscope.report.chart.Palette;
import dev.batchscope.report.chart.Picture;
import dev.batchscope.ui.support.WidgetHost;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.ImageTransfer;
import org.eclipse.swt.graphics.Color;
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

/**
 * Shows a chart or an anatomy, drawn off the UI thread at the screen's resolution. A click leads to
 * the data under it, dragging or the wheel zooms, and a double click shows everything again.
 */
public final class PictureView {
  private static final PaletteData RGB_ORDER = new PaletteData(0xff0000, 0xff00, 0xff);
  private static final int DRAG_PIXELS = 6;
  private static final int RULE_TOP = 32;
  private static final int RULE_BOTTOM = 24;
  private static final double WHEEL_STEP = 0.7;

  private final Canvas canvas;
  private final WidgetHost host;
  private Consumer<Ref> clicked;
  private Optional<DoubleConsumer> ruled = Optional.empty();
  private OptionalDouble rule = OptionalDouble.empty();
  private Optional<Picture.Spot> hovered = Optional.empty();
  private String fileName = "";
  private Consumer<Optional<Picture.Span>> dragged = this::zoom;
  private Consumer<Optional<Picture.Span>> wheeled = this::zoom;
  private Optional<Drawing> drawing = Optional.empty();
  private Optional<Picture> picture = Optional.empty();
  private Optional<Picture.Span> zoom = Optional.empty();
  private Optional<Picture.Span> marked = Optional.empty();
  private @Nullable Image image;
  private String emptyText = "";
  private int dragFrom = -1;
  private int dragTo;

  private record Rendered(Picture picture, ImageData pixels, int percent) {}

  public PictureView(Composite parent, String id, WidgetHost host) {
    this.host = host;
    clicked = host::reveal;
    canvas = Widgets.named(new Canvas(parent, SWT.DOUBLE_BUFFERED), id);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> render());
    canvas.addListener(SWT.ZoomChanged, event -> render());
    canvas.addListener(
        SWT.Dispose,
        event -> {
          forget();
          host.tasks().cancel(canvas);
        });
    canvas.addListener(SWT.MouseMove, this::move);
    canvas.addListener(SWT.MouseDown, this::press);
    canvas.addListener(SWT.MouseUp, this::release);
    canvas.addListener(
        SWT.MouseVerticalWheel,
        event -> magnify(event.x, event.count > 0 ? WHEEL_STEP : 1 / WHEEL_STEP));
    canvas.addListener(SWT.MouseDoubleClick, event -> showEverything());
    canvas.addListener(SWT.KeyDown, this::key);
    canvas.addListener(SWT.Traverse, event -> event.doit = true);
    canvas.addListener(SWT.MouseExit, event -> hover(Optional.empty()));
    Offers.attach(
        canvas,
        Map.of(Offers.Offer.COPY, this::copy, Offers.Offer.PICTURE, this::export),
        menu -> {});
    Widgets.watch(canvas, host.themeChanged(), this::render);
  }

  public Control control() {
    return canvas;
  }

  /** Takes the place of following what is clicked. */
  public void onClick(Consumer<Ref> action) {
    clicked = action;
  }

  /**
   * Lets the user drag an upright line, in place of zooming. The listener hears its plotted value.
   */
  public void onRule(DoubleConsumer moved) {
    ruled = Optional.of(moved);
    wheeled = span -> {};
  }

  public void rule(double plotted) {
    rule = OptionalDouble.of(plotted);
    canvas.redraw();
  }

  /** For charts that share an axis: dragging selects, and zooming is left to their owner. */
  public void share(
      Consumer<Optional<Picture.Span>> selected, Consumer<Optional<Picture.Span>> zoomed) {
    dragged = selected;
    wheeled = zoomed;
  }

  public void show(Graphic shown) {
    canvas.setData(shown);
    drawing = Optional.of(Drawing.of(shown));
    fileName = shown.id();
    emptyText = "";
    zoom(Optional.empty());
  }

  /** Shows a sentence in place of a picture. */
  public void explain(String text) {
    drawing = Optional.empty();
    emptyText = text;
    canvas.setData(null);
    forget();
    canvas.redraw();
  }

  public void zoom(Optional<Picture.Span> span) {
    zoom = span;
    render();
  }

  public void mark(Optional<Picture.Span> span) {
    marked = span;
    canvas.redraw();
  }

  private void render() {
    Point size = canvas.getSize();
    Palette palette = host.palette();
    Optional<Picture.Span> span = zoom;
    int percent = Math.max(100, canvas.getMonitor().getZoom());
    drawing
        .filter(unused -> size.x > 40 && size.y > 40)
        .ifPresent(
            shown ->
                host.tasks()
                    .run(
                        this,
                        progress -> {
                          Picture drawn =
                              shown.draw(palette, size.x, size.y, percent / 100.0, span);
                          return new Rendered(drawn, pixels(drawn.image()), percent);
                        },
                        this::accept,
                        this::explain));
  }

  private void accept(Rendered rendered) {
    forget();
    picture = Optional.of(rendered.picture());
    ImageData pixels = rendered.pixels();
    image =
        new Image(
            canvas.getDisplay(),
            (ImageDataProvider)
                percent ->
                    percent == rendered.percent()
                        ? pixels
                        : pixels.scaledTo(
                            pixels.width * percent / rendered.percent(),
                            pixels.height * percent / rendered.percent()));
    canvas.redraw();
  }

  private void paint(GC graphics) {
    Colours colours = Colours.of(host.palette());
    Point size = canvas.getSize();
    if (image == null) {
      Widgets.explain(graphics, emptyText, canvas.getClientArea(), colours.quiet());
      return;
    }
    graphics.drawImage(image, 0, 0);
    graphics.setForeground(colours.text());
    hovered
        .map(spot -> spot.area().getBounds())
        .ifPresent(area -> graphics.drawRectangle(area.x, area.y, area.width - 2, area.height - 2));
    graphics.setLineWidth(2);
    rule.ifPresent(
        value ->
            scaleAt(0)
                .map(scale -> (int) scale.placeOf(value))
                .ifPresent(
                    x -> {
                      graphics.drawLine(x, RULE_TOP, x, size.y - RULE_BOTTOM);
                      graphics.setBackground(colours.text());
                      graphics.fillRoundRectangle(x - 5, size.y / 2 - 10, 10, 20, 6, 6);
                    }));
    graphics.setAlpha(50);
    graphics.setBackground(new Color(0x3d, 0x9b, 0xe0));
    if (dragFrom >= 0 && ruled.isEmpty()) {
      graphics.fillRectangle(Math.min(dragFrom, dragTo), 0, Math.abs(dragTo - dragFrom), size.y);
    } else {
      marked.ifPresent(
          span ->
              scaleAt(0)
                  .ifPresent(
                      scale ->
                          graphics.fillRectangle(
                              (int) scale.placeOf(span.from()),
                              0,
                              1 + (int) (scale.placeOf(span.to()) - scale.placeOf(span.from())),
                              size.y)));
    }
  }

  private void press(Event event) {
    canvas.forceFocus();
    dragFrom = event.button == 1 && event.count == 1 ? event.x : -1;
    dragTo = event.x;
    moveRule(event.x);
  }

  private void moveRule(int x) {
    scaleAt(x)
        .filter(unused -> dragFrom >= 0)
        .ifPresent(scale -> ruled.ifPresent(moved -> moved.accept(scale.valueAt(x))));
  }

  private void hover(Optional<Picture.Spot> spot) {
    Optional<Picture.Spot> next =
        spot.filter(one -> !one.ref().equals(Ref.NONE) && one.area().getWidth() > DRAG_PIXELS);
    if (!next.equals(hovered)) {
      hovered = next;
      canvas.redraw();
    }
  }

  private void move(Event event) {
    moveRule(event.x);
    if (dragFrom >= 0 && scaleAt(dragFrom).isPresent()) {
      dragTo = event.x;
      canvas.redraw();
      return;
    }
    Optional<Picture.Spot> spot = spotAt(event);
    hover(spot);
    canvas.setToolTipText(spot.map(one -> Widgets.literal(one.text())).orElse(null));
    canvas.setCursor(
        spot.filter(one -> !one.ref().equals(Ref.NONE)).isPresent()
            ? canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND)
            : null);
  }

  private void release(Event event) {
    int from = ruled.isPresent() ? -1 : dragFrom;
    dragFrom = -1;
    canvas.redraw();
    if (from >= 0 && Math.abs(event.x - from) < DRAG_PIXELS) {
      spotAt(event).map(Picture.Spot::ref).filter(ref -> !ref.equals(Ref.NONE)).ifPresent(clicked);
    } else if (from >= 0) {
      scaleAt(from)
          .map(
              scale ->
                  new Picture.Span(
                      scale.valueAt(Math.min(from, event.x)),
                      scale.valueAt(Math.max(from, event.x))))
          .filter(span -> span.to() > span.from())
          .ifPresent(span -> dragged.accept(Optional.of(span)));
    }
  }

  private void key(Event event) {
    if (event.character == '+' || event.character == '-') {
      magnify(canvas.getSize().x / 2, event.character == '+' ? WHEEL_STEP : 1 / WHEEL_STEP);
    } else if (event.character == '0' && (event.stateMask & SWT.MODIFIER_MASK) == 0) {
      showEverything();
    }
  }

  private void showEverything() {
    dragged.accept(Optional.empty());
    wheeled.accept(Optional.empty());
  }

  private void magnify(int x, double factor) {
    scaleAt(x)
        .map(
            scale -> {
              double fixed = scale.valueAt(x);
              return new Picture.Span(
                  fixed - (fixed - scale.span().from()) * factor,
                  fixed + (scale.span().to() - fixed) * factor);
            })
        .filter(span -> span.to() - span.from() > 1 && (factor < 1 || zoom.isPresent()))
        .ifPresent(span -> wheeled.accept(Optional.of(span)));
  }

  private Optional<Picture.Scale> scaleAt(int x) {
    return picture.flatMap(shown -> shown.scaleAt(x));
  }

  private Optional<Picture.Spot> spotAt(Event event) {
    return picture.flatMap(shown -> shown.spotAt(event.x, event.y));
  }

  /** Writes PNG or SVG, as the name that the user gives says. */
  public void export() {
    Palette palette = host.palette();
    Optional<Picture.Span> span = zoom;
    String caption = host.caption();
    drawing
        .map(own -> own.captioned(caption))
        .ifPresent(
            shown ->
                host.export(
                    "Export the picture as PNG or SVG",
                    Words.shortened(
                            (fileName + " " + caption.replaceFirst(" \\d\\d:\\d\\d.*", ""))
                                .replaceAll("[^\\p{L}\\p{N}]+", "-"),
                            120)
                        + ".png",
                    (file, progress) ->
                        OutputFiles.write(file, ChartImages.forFile(file, shown, palette, span))));
  }

  private void copy() {
    Palette palette = host.palette();
    Optional<Picture.Span> span = zoom;
    Point size = canvas.getSize();
    drawing
        .map(own -> own.captioned(host.caption()))
        .ifPresent(
            shown ->
                host.tasks()
                    .run(
                        canvas,
                        progress ->
                            pixels(
                                shown
                                    .draw(
                                        palette,
                                        Math.max(size.x, 700),
                                        Math.max(size.y, shown.height()),
                                        1.5,
                                        span)
                                    .image()),
                        pixels -> Widgets.copy(canvas, pixels, ImageTransfer.getInstance()),
                        host::report));
  }

  private static ImageData pixels(BufferedImage drawn) {
    int[] source = ((DataBufferInt) drawn.getRaster().getDataBuffer()).getData();
    ByteBuffer bytes = ByteBuffer.allocate(source.length * Integer.BYTES);
    bytes.asIntBuffer().put(source);
    return new ImageData(
        drawn.getWidth(), drawn.getHeight(), 32, RGB_ORDER, Integer.BYTES, bytes.array());
  }

  private void forget() {
    host.tasks().cancel(this);
    hovered = Optional.empty();
    picture = Optional.empty();
    if (image != null) {
      image.dispose();
      image = null;
    }
  }
}
