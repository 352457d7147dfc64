package dev.batchscope.ui.widget;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.report.chart.Palette;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.support.WidgetHost;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.graphics.TextLayout;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ScrollBar;

/** A short list whose entries have an icon, a title, a count and a text that wraps. */
public final class CardList<T> implements DrawnRows {
  private static final int PADDING = 4;
  private static final int INDENT = 22;
  private static final int MARK = 26;

  private final Canvas canvas;
  private final WidgetHost host;
  private final TextLayout layout;
  private List<T> items = List.of();
  private List<Card> cards = List.of();

  /** Where each card begins, and then where the last one ends. */
  private int[] tops = {0};

  private int lineHeight;
  private int cursor = -1;
  private String whenEmpty = "";
  private Consumer<T> selected = item -> {};
  private Consumer<T> opened = item -> {};
  private Function<T, String> copied = item -> "";
  private boolean opensOnClick;

  public CardList(Composite parent, String id, WidgetHost host) {
    this.host = host;
    canvas =
        Widgets.filling(Widgets.named(new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.V_SCROLL), id));
    canvas.setScrollbarsMode(SWT.NONE);
    layout = new TextLayout(canvas.getDisplay());
    DrawnRows.attach(canvas, this, host);
    canvas.addListener(SWT.Dispose, event -> layout.dispose());
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> measure());
    canvas.getVerticalBar().addListener(SWT.Selection, event -> canvas.redraw());
    canvas.addListener(SWT.MouseDown, this::press);
    canvas.addListener(
        SWT.MouseDoubleClick,
        event ->
            selection()
                .filter(unused -> !opensOnClick && placeAt(event.y) == cursor)
                .ifPresent(opened));
    canvas.addListener(SWT.KeyDown, this::key);
    Offers.attach(
        canvas,
        Map.of(
            Offers.Offer.COPY,
            () ->
                selection()
                    .ifPresent(
                        item ->
                            Widgets.copy(
                                canvas,
                                copied.apply(item).isEmpty()
                                    ? partsOf(cursor)
                                        .map(part -> Cells.noFormula(Words.printable(part)))
                                        .collect(joining("\t"))
                                    : copied.apply(item)))),
        menu ->
            selection()
                .ifPresent(item -> Widgets.menuItem(menu, "&Open", () -> opened.accept(item))));
  }

  public Control control() {
    return canvas;
  }

  public void onSelect(Consumer<T> action) {
    selected = action;
  }

  /** A double click, or Enter. */
  public void onOpen(Consumer<T> action) {
    opened = action;
  }

  /** A single click, or Enter, for entries that are links. */
  public void onFollow(Consumer<T> action) {
    opened = action;
    opensOnClick = true;
  }

  public void onCopy(Function<T, String> text) {
    copied = text;
  }

  public void show(List<T> all, Function<T, Card> card, String sentenceWhenEmpty) {
    items = all;
    cards = all.stream().map(card).toList();
    whenEmpty = sentenceWhenEmpty;
    cursor = -1;
    canvas.getVerticalBar().setSelection(0);
    measure();
  }

  /** Selects the first entry that fits, or else the first of all. */
  public void select(Predicate<T> wanted) {
    moveTo(find(wanted).orElse(0), 1);
  }

  /** The same without a word to the listener, and with no selection where none fits. */
  public void mark(Predicate<T> wanted) {
    cursor = find(wanted).orElse(-1);
    if (cursor >= 0) {
      bringIntoView(cursor);
    }
    canvas.redraw();
  }

  private OptionalInt find(Predicate<T> wanted) {
    return IntStream.range(0, items.size())
        .filter(place -> !cards.get(place).isHeading() && wanted.test(items.get(place)))
        .findFirst();
  }

  public Optional<T> selection() {
    return cursor < 0 ? Optional.empty() : Optional.of(items.get(cursor));
  }

  /** It goes on in a direction until it meets an entry that can be selected. */
  private void moveTo(int from, int step) {
    IntStream.iterate(from, place -> place >= 0 && place < cards.size(), place -> place + step)
        .filter(place -> !cards.get(place).isHeading())
        .findFirst()
        .ifPresent(
            place -> {
              cursor = place;
              bringIntoView(place);
              DrawnRows.announce(canvas);
              selected.accept(items.get(place));
            });
  }

  private int placeAt(int y) {
    int found = Arrays.binarySearch(tops, y + canvas.getVerticalBar().getSelection());
    return found >= 0 ? found : -found - 2;
  }

  private void press(Event event) {
    canvas.forceFocus();
    int place = placeAt(event.y);
    if (place >= 0 && place < cards.size() && !cards.get(place).isHeading()) {
      moveTo(place, 1);
      selection().filter(unused -> opensOnClick && event.button == 1).ifPresent(opened);
    }
  }

  private void key(Event event) {
    switch ((event.stateMask & SWT.MODIFIER_MASK) == 0 ? event.keyCode : 0) {
      case SWT.ARROW_DOWN -> moveTo(cursor + 1, 1);
      case SWT.ARROW_UP -> moveTo(cursor - 1, -1);
      case SWT.HOME, SWT.PAGE_UP -> moveTo(0, 1);
      case SWT.END, SWT.PAGE_DOWN -> moveTo(cards.size() - 1, -1);
      case SWT.CR, SWT.KEYPAD_CR -> selection().ifPresent(opened);
      default ->
          IntStream.rangeClosed(1, cards.size())
              .map(step -> (cursor + step) % cards.size())
              .filter(
                  place ->
                      (event.stateMask & SWT.MODIFIER_MASK) == 0
                          && !cards.get(place).isHeading()
                          && cards
                              .get(place)
                              .title()
                              .regionMatches(true, 0, String.valueOf(event.character), 0, 1))
              .findFirst()
              .ifPresent(place -> moveTo(place, 1));
    }
  }

  private static int leftOf(Card card) {
    return 2 * PADDING
        + card.depth() * INDENT
        + (card.icon().isEmpty() && card.badge().isEmpty() ? 0 : MARK);
  }

  private TextLayout wrapped(Card card) {
    layout.setFont(canvas.getFont());
    layout.setText(Words.printable(card.text()));
    layout.setWidth(Math.max(40, canvas.getClientArea().width - leftOf(card) - 2 * PADDING));
    return layout;
  }

  private void measure() {
    lineHeight = Widgets.lineHeight(canvas);
    tops = new int[cards.size() + 1];
    for (int place = 0; place < cards.size(); place++) {
      Card card = cards.get(place);
      tops[place + 1] =
          tops[place]
              + lineHeight
              + 2 * PADDING
              + (card.text().isEmpty() ? 0 : wrapped(card).getBounds().height + 2)
              + (card.isHeading() && place > 0 ? PADDING : 0);
    }
    int room = Math.max(1, canvas.getClientArea().height);
    ScrollBar bar = canvas.getVerticalBar();
    bar.setValues(
        bar.getSelection(), 0, Math.max(room, tops[cards.size()]), room, lineHeight, room);
    bar.setVisible(tops[cards.size()] > room);
    canvas.redraw();
  }

  private void paint(GC graphics) {
    Colours colours = Colours.of(host.palette());
    Rectangle area = canvas.getClientArea();
    graphics.setBackground(colours.background());
    graphics.fillRectangle(area);
    if (cards.isEmpty()) {
      Widgets.explain(graphics, whenEmpty, area, colours.quiet());
    }
    for (int place = Math.max(0, placeAt(0));
        place < Math.min(cards.size(), placeAt(area.height) + 1);
        place++) {
      Rectangle bounds = boundsOf(place);
      if (place == cursor) {
        graphics.setBackground(colours.selection(canvas));
        graphics.fillRoundRectangle(1, bounds.y + 1, bounds.width - 2, bounds.height - 1, 8, 8);
      }
      paint(graphics, cards.get(place), bounds, colours);
    }
  }

  private void paint(GC graphics, Card card, Rectangle bounds, Colours colours) {
    int left = leftOf(card);
    int y = card.isHeading() ? bounds.y + bounds.height - lineHeight - 2 : bounds.y + PADDING + 1;
    graphics.setFont(canvas.getFont());
    graphics.setForeground(colours.quiet());
    if (card.depth() > 0) {
      graphics.drawString("↳", left - MARK - 16, y, true);
    }
    // A badge tells the same as its count, which gives way to a long title.
    String count =
        card.badge().isPresent()
                && graphics.stringExtent(card.title() + card.count()).x * 8 / 7
                    > bounds.width - left - 4 * PADDING
            ? ""
            : Widgets.fitting(graphics, Words.printable(card.count()), bounds.width / 2);
    int right = bounds.width - 2 * PADDING - graphics.stringExtent(count).x;
    graphics.drawString(count, right, y, true);
    graphics.setForeground(card.isHeading() ? colours.quiet() : colours.text());
    if (!card.text().isEmpty()) {
      wrapped(card).draw(graphics, left, y + lineHeight + 1);
    }
    graphics.setFont(
        card.text().isEmpty() && !card.isHeading() ? canvas.getFont() : Widgets.boldFont());
    graphics.drawString(
        Widgets.fitting(graphics, Words.printable(card.title()), right - left - PADDING),
        left,
        y,
        true);
    if (!card.icon().isEmpty()) {
      graphics.drawImage(
          Widgets.icon(canvas, card.icon()), left - MARK + 2, y + (lineHeight - 16) / 2);
    }
    card.badge()
        .ifPresent(
            badge -> {
              graphics.setBackground(Colours.of(Palette.colorOf(badge.severity())));
              graphics.fillRoundRectangle(left - MARK - 1, y, MARK - 4, lineHeight, 6, 6);
              graphics.setForeground(Colours.of(Palette.inkOn(Palette.colorOf(badge.severity()))));
              graphics.drawString(
                  badge.label(),
                  left - MARK / 2 - 3 - graphics.stringExtent(badge.label()).x / 2,
                  y,
                  true);
            });
  }

  private Rectangle boundsOf(int place) {
    return new Rectangle(
        0,
        tops[place] - canvas.getVerticalBar().getSelection(),
        canvas.getClientArea().width,
        tops[place + 1] - tops[place]);
  }

  @Override
  public long count() {
    return cards.size();
  }

  @Override
  public String textOf(long place) {
    return "↳ ".repeat(cards.get((int) place).depth()) + partsOf(place).collect(joining("|"));
  }

  private Stream<String> partsOf(long place) {
    Card card = cards.get((int) place);
    return Stream.of(card.title(), card.count(), card.text()).filter(part -> !part.isEmpty());
  }

  @Override
  public long selected() {
    return cursor;
  }

  @Override
  public Rectangle bringIntoView(long place) {
    ScrollBar bar = canvas.getVerticalBar();
    bar.setSelection(
        Math.min(
            tops[(int) place],
            Math.max(bar.getSelection(), tops[(int) place + 1] - canvas.getClientArea().height)));
    canvas.redraw();
    return boundsOf((int) place);
  }
}
