package dev.batchscope.ui.widget.grid;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.support.WidgetHost;
import dev.batchscope.ui.widget.Colours;
import dev.batchscope.ui.widget.DrawnRows;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/**
 * Scrolls through rows and keeps their selection. It draws them itself, because GTK's table takes
 * memory and seconds for every million rows, even when it is virtual.
 */
final class Grid implements DrawnRows {
  /** A scroll bar counts in an int. */
  private static final long MAX_STEPS = 1 << 30;

  private static final int MEASURED_ROWS = 128;

  final Canvas canvas;
  final Columns columns = new Columns();
  private final WidgetHost host;
  private final Runnable selectionChanged;
  private Rows rows = Rows.of(List.of());
  private Totals totals = Totals.NONE;
  private RowSelection.Order order = RowSelection.Order.NATURAL;
  private String whenEmpty = "";
  private long top;
  private long cursor = -1;
  private long anchor;
  private int rowHeight;

  /** Whether the selected row stays in view, which ends when the user scrolls away. */
  private boolean followsCursor;

  Grid(Composite parent, WidgetHost host, Runnable selectionChanged) {
    this.host = host;
    this.selectionChanged = selectionChanged;
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.V_SCROLL | SWT.H_SCROLL);
    // Scroll bars that hide themselves would make further columns look cut off.
    canvas.setScrollbarsMode(SWT.NONE);
    rowHeight = Widgets.lineHeight(canvas) + 6;
    DrawnRows.attach(canvas, this, host);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(
        SWT.Resize,
        event -> {
          if (followsCursor && cursor >= 0) {
            bringIntoView(cursor);
          } else {
            update();
          }
        });
    canvas
        .getVerticalBar()
        .addListener(
            SWT.Selection,
            event -> scrollTo(canvas.getVerticalBar().getSelection() * rowsPerStep()));
    canvas.getHorizontalBar().addListener(SWT.Selection, event -> canvas.redraw());
    canvas.addListener(
        SWT.MouseVerticalWheel,
        event -> {
          event.doit = false;
          scrollTo(top - event.count);
        });
  }

  Rows rows() {
    return rows;
  }

  RowSelection.Order order() {
    return order;
  }

  Totals totals() {
    return totals;
  }

  void show(Rows next, RowSelection.Order by, String sentence) {
    rows = next;
    order = by;
    whenEmpty = sentence;
    totals = Totals.NONE;
    top = 0;
    cursor = -1;
  }

  void setTotals(Totals sums) {
    totals = sums;
    fit();
    if (followsCursor && cursor >= 0) {
      bringIntoView(cursor);
    }
  }

  /** Widens the columns to the rows that are in view or close to it. */
  void fit() {
    var measure = new GC(canvas);
    measure.setFont(canvas.getFont());
    rowHeight = measure.getFontMetrics().getHeight() + 6;
    long near = Math.max(top, cursor) / MEASURED_ROWS * MEASURED_ROWS;
    columns.widen(
        measure,
        LongStream.range(near, Math.min(rows.count(), near + MEASURED_ROWS))
            .boxed()
            .flatMap(place -> rows.at(place).stream())
            .toList(),
        totals);
    measure.dispose();
    update();
  }

  int fullRows() {
    return Math.max(
        1, canvas.getClientArea().height / rowHeight - (totals.byColumn().isEmpty() ? 1 : 2));
  }

  private long rowsPerStep() {
    return rows.count() / MAX_STEPS + 1;
  }

  private void scrollTo(long place) {
    followsCursor = false;
    top = place;
    update();
  }

  void scrollAcross(int pixels) {
    canvas.getHorizontalBar().setSelection(shift() + pixels);
    canvas.redraw();
  }

  void update() {
    int width = placed().stream().mapToInt(Columns.Placed::width).sum();
    int room = Math.max(1, canvas.getClientArea().width);
    canvas
        .getHorizontalBar()
        .setValues(width > room ? shift() : 0, 0, Math.max(width, room), room, 24, room);
    canvas.getHorizontalBar().setVisible(width > room);
    top = Math.max(0, Math.min(top, rows.count() - fullRows()));
    canvas
        .getVerticalBar()
        .setValues(
            (int) (top / rowsPerStep()),
            0,
            (int) Math.max(1, rows.count() / rowsPerStep()),
            fullRows(),
            1,
            fullRows());
    canvas.getVerticalBar().setVisible(rows.count() > fullRows());
    canvas.redraw();
  }

  int shift() {
    return canvas.getHorizontalBar().getSelection();
  }

  List<Columns.Placed> placed() {
    return columns.placed(canvas.getClientArea().width);
  }

  Optional<Columns.Placed> columnAt(int x) {
    return placed().stream().filter(column -> x + shift() < column.right()).findFirst();
  }

  boolean isHeading(int y) {
    return y < rowHeight;
  }

  boolean isTotal(int y) {
    return !totals.byColumn().isEmpty() && y >= totalsTop() && y < totalsTop() + rowHeight;
  }

  private int totalsTop() {
    return (int)
        Math.min(canvas.getClientArea().height - rowHeight, (rows.count() - top + 1) * rowHeight);
  }

  /** The place of the row at a height, or -1. */
  long placeAt(int y) {
    long place = top + y / rowHeight - 1;
    return isHeading(y) || isTotal(y) || place >= rows.count() ? -1 : place;
  }

  /** {@code extending} keeps the other end of the selection. */
  void select(long place, boolean extending) {
    if (rows.count() > 0) {
      cursor = Math.max(0, Math.min(place, rows.count() - 1));
      anchor = extending ? anchor : cursor;
      bringIntoView(cursor);
      DrawnRows.announce(canvas);
      selectionChanged.run();
    }
  }

  /** Selects a row that was asked for, with some of those before it in view. */
  void jumpTo(long place) {
    top = place < fullRows() ? 0 : place - fullRows() / 3;
    select(place, false);
  }

  void selectAll() {
    anchor = rows.count() - 1;
    select(0, true);
  }

  Range selection() {
    return new Range(Math.min(anchor, cursor), Math.max(anchor, cursor));
  }

  Optional<Table.Row> selectedRow() {
    return cursor < 0 ? Optional.empty() : rows.at(cursor);
  }

  private void paint(GC graphics) {
    Colours colours = Colours.of(host.palette());
    Rectangle area = canvas.getClientArea();
    graphics.setBackground(colours.background());
    graphics.fillRectangle(area);
    if (rows.count() == 0) {
      Widgets.explain(graphics, whenEmpty, area, colours.quiet());
      return;
    }
    var painter = new GridPainter(graphics, canvas, colours, columns, totals, shift(), rowHeight);
    painter.headings(order);
    for (long place = top; place < Math.min(rows.count(), top + fullRows() + 1); place++) {
      painter.row(
          (int) (place - top + 1) * rowHeight,
          rows.at(place),
          cursor >= 0 && selection().contains(place));
    }
    if (!totals.byColumn().isEmpty()) {
      painter.totals(totalsTop());
    }
  }

  @Override
  public long count() {
    return rows.count();
  }

  @Override
  public String textOf(long place) {
    return rows.at(place)
        .map(
            row ->
                placed().stream()
                    .map(
                        column -> columns.textOf(row.cells().get(column.index()), column.heading()))
                    .collect(joining("|")))
        .orElse("");
  }

  @Override
  public long selected() {
    return cursor;
  }

  @Override
  public Rectangle bringIntoView(long place) {
    scrollTo(Math.max(place - fullRows() + 1, Math.min(top, place)));
    followsCursor = place == cursor;
    return new Rectangle(
        0, (int) (place - top + 1) * rowHeight, canvas.getClientArea().width, rowHeight);
  }
}
