package dev.batchscope.ui.widget;

import dev.batchscope.ui.support.WidgetHost;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GlyphMetrics;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/**
 * Shows prose as text that can be selected and copied. Left and Right choose a link, and Enter
 * follows it.
 */
public final class ProseView {
  private static final int MAX_PICTURE_WIDTH = 680;

  private final StyledText text;
  private final WidgetHost host;
  private final Map<Integer, Image> pictures = new HashMap<>();
  private Prose prose = new Prose();

  private ProseView(Composite parent, String id, WidgetHost host, int style) {
    this.host = host;
    text = Widgets.named(new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | style), id);

    text.setCaret(null);
    text.setLineSpacing(2);
    text.addListener(
        SWT.MouseMove,
        event ->
            text.setCursor(
                linkAt(event).isPresent()
                    ? text.getDisplay().getSystemCursor(SWT.CURSOR_HAND)
                    : null));
    text.addListener(
        SWT.MouseUp,
        event ->
            linkAt(event)
                .filter(unused -> event.button == 1 && text.getSelectionCount() == 0)
                .ifPresent(Runnable::run));
    text.addVerifyKeyListener(
        event ->
            event.doit = (event.stateMask & SWT.MODIFIER_MASK) != 0 || !followKey(event.keyCode));
    text.addPaintObjectListener(
        event ->
            Optional.ofNullable(pictures.get(event.style.start))
                .ifPresent(
                    picture ->
                        event.gc.drawImage(
                            picture,
                            0,
                            0,
                            picture.getBounds().width,
                            picture.getBounds().height,
                            event.x,
                            event.y + event.ascent - event.style.metrics.ascent,
                            event.style.metrics.width,
                            event.style.metrics.ascent)));
    text.addListener(SWT.Dispose, event -> pictures.values().forEach(Image::dispose));
    Widgets.watch(text, host.themeChanged(), this::restyle);
  }

  /** It fills its cell, and scrolls. */
  public static ProseView page(Composite parent, String id, WidgetHost host) {
    var view = new ProseView(parent, id, host, SWT.V_SCROLL);
    Widgets.filling(view.text).setMargins(2, 2, 10, 0);

    return view;
  }

  /** It is as high as its text. */
  public static ProseView line(Composite parent, String id, WidgetHost host) {
    var view = new ProseView(parent, id, host, SWT.NONE);
    Widgets.wide(view.text);
    return view;
  }

  public Control control() {
    return text;
  }

  public void show(Prose next) {
    prose = next;
    pictures.values().forEach(Image::dispose);
    pictures.clear();
    next.runs()
        .forEach(
            run ->
                run.picture()
                    .ifPresent(
                        pixels -> pictures.put(run.start(), new Image(text.getDisplay(), pixels))));
    text.setText(next.text());
    restyle();
    if (text.getVerticalBar() == null) {
      Widgets.show(text, !next.text().isEmpty());
      text.requestLayout();
    }
  }

  /** The same for a text that has changed in one place, which stays in view. */
  void update(Prose next) {
    int top = text.getTopPixel();
    Point selection = text.getSelection();
    show(next);
    text.setSelection(
        Math.min(selection.x, text.getCharCount()), Math.min(selection.y, text.getCharCount()));
    text.setTopPixel(top);
  }

  public void scrollTo(String anchor) {
    int place = Math.min(prose.placeOf(anchor), text.getCharCount());
    text.setCaretOffset(place);
    text.setTopIndex(text.getLineAtOffset(place));
  }

  private void restyle() {
    Colours colours = Colours.of(host.palette());
    text.setStyleRanges(
        prose.runs().stream().map(run -> styleOf(run, colours)).toArray(StyleRange[]::new));
  }

  private StyleRange styleOf(Prose.Run run, Colours colours) {
    var style =
        new StyleRange(
            run.start(),
            run.length(),
            run.link().isPresent()
                ? colours.accent()
                : run.look() == Prose.Look.QUIET ? colours.quiet() : null,
            null);
    style.underline = run.link().isPresent();
    style.font =
        switch (run.look()) {
          case PLAIN, QUIET -> null;
          case BOLD -> Widgets.boldFont();
          case CODE -> JFaceResources.getTextFont();
          case HEADING -> Widgets.largerFont(text, 1);
          case TITLE -> Widgets.largerFont(text, 5);
        };
    run.picture()
        .ifPresent(
            pixels -> {
              int width = Math.min(MAX_PICTURE_WIDTH, pixels.width);
              style.metrics = new GlyphMetrics(pixels.height * width / pixels.width, 0, width);
            });
    return style;
  }

  private Stream<Prose.Run> links() {
    return prose.runs().stream().filter(run -> run.link().isPresent());
  }

  private Optional<Runnable> linkAt(Event event) {
    return linkAt(text.getOffsetAtPoint(new Point(event.x, event.y)));
  }

  private Optional<Runnable> linkAt(int offset) {
    return links()
        .filter(run -> offset >= run.start() && offset <= run.start() + run.length())
        .findFirst()
        .flatMap(Prose.Run::link);
  }

  /** Returns whether the key has been used. */
  private boolean followKey(int key) {
    int chosen = text.getSelectionCount() == 0 ? text.getCaretOffset() - 1 : text.getSelection().x;
    if (key == SWT.CR) {
      linkAt(chosen).filter(unused -> text.getSelectionCount() > 0).ifPresent(Runnable::run);
      return true;
    }
    Optional<Prose.Run> next =
        key == SWT.ARROW_RIGHT
            ? links().filter(run -> run.start() > chosen).findFirst()
            : links()
                .filter(run -> key == SWT.ARROW_LEFT && run.start() < chosen)
                .reduce((earlier, later) -> later);
    next.ifPresent(run -> text.setSelection(run.start(), run.start() + run.length()));
    return next.isPresent();
  }
}
