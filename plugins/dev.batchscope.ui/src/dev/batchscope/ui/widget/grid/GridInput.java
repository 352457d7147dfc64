package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.widget.Widgets;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Event;

/** The mouse and the keys of a grid. */
final class GridInput {
  private static final int GRIP = 4;
  private static final int STEP_ACROSS = 60;

  private final Grid grid;
  private final Consumer<Table.Heading> sort;
  private final Consumer<Optional<Columns.Placed>> open;
  private Optional<Columns.Placed> dragged = Optional.empty();

  /** {@code open} hears the column that was clicked twice, or none for Enter. */
  GridInput(Grid grid, Consumer<Table.Heading> sort, Consumer<Optional<Columns.Placed>> open) {
    this.grid = grid;
    this.sort = sort;
    this.open = open;
    grid.canvas.addListener(SWT.MouseDown, this::press);
    grid.canvas.addListener(SWT.MouseUp, event -> dragged = Optional.empty());
    grid.canvas.addListener(SWT.MouseMove, this::move);
    grid.canvas.addListener(
        SWT.MouseDoubleClick,
        event -> {
          if (event.button == 1 && grid.placeAt(event.y) >= 0) {
            open.accept(grid.columnAt(event.x));
          }
        });
    grid.canvas.addListener(SWT.KeyDown, this::key);
  }

  private Optional<Columns.Placed> gripAt(Event event) {
    return grid.placed().stream()
        .filter(
            column ->
                grid.isHeading(event.y)
                    && Math.abs(column.right() - grid.shift() - event.x) <= GRIP)
        .findFirst();
  }

  private void press(Event event) {
    grid.canvas.forceFocus();
    long place = grid.placeAt(event.y);
    dragged = gripAt(event).filter(unused -> event.button == 1);
    if (event.button == 1 && grid.isHeading(event.y) && dragged.isEmpty() && grid.count() > 0) {
      grid.columnAt(event.x).ifPresent(column -> sort.accept(column.heading()));
    } else if (place >= 0 && (event.button == 1 || !grid.selection().contains(place))) {
      grid.select(place, (event.stateMask & SWT.SHIFT) != 0);
    }
  }

  private void move(Event event) {
    dragged.ifPresent(
        column -> {
          grid.columns.drag(column, event.x + grid.shift() - column.left());
          grid.update();
        });
    grid.canvas.setCursor(
        dragged.or(() -> gripAt(event)).isPresent()
            ? grid.canvas.getDisplay().getSystemCursor(SWT.CURSOR_SIZEWE)
            : null);
    String tip =
        Widgets.literal(
            grid.columnAt(event.x).flatMap(column -> exactly(column, event.y)).orElse(""));
    if (!tip.equals(Objects.toString(grid.canvas.getToolTipText(), ""))) {
      grid.canvas.setToolTipText(tip.isEmpty() ? null : tip);
    }
  }

  /** What a cell rounds or cuts short. */
  private Optional<String> exactly(Columns.Placed column, int y) {
    Optional<Value> cell =
        grid.isTotal(y)
            ? grid.totals().of(column.heading()).map(sum -> new Value.Whole(sum.getSum()))
            : Optional.of(grid.placeAt(y))
                .filter(place -> place >= 0)
                .flatMap(grid.rows()::at)
                .map(row -> row.cells().get(column.index()));
    return cell.map(
        value ->
            switch (column.heading().unit()) {
              case BYTES -> value.isNil() ? "" : Bytes.exact(value.number());
              case TIME -> Cells.show(value, Unit.TIME);
              case MARK -> value.text();
              case TEXT, CONTENT ->
                  isCut(value, column)
                      ? Words.shortened(
                          value instanceof Value.Text ? value.text() : Cells.show(value, Unit.TEXT),
                          600)
                      : "";
              default -> "";
            });
  }

  private boolean isCut(Value cell, Columns.Placed column) {
    String text = grid.columns.textOf(cell, column.heading());
    var measure = new GC(grid.canvas);
    boolean isCut =
        !Widgets.fitting(measure, text, column.width() - 2 * Columns.PADDING).equals(text);
    measure.dispose();
    return isCut;
  }

  private void key(Event event) {
    boolean extending = (event.stateMask & SWT.MODIFIER_MASK) == SWT.SHIFT;
    if ((event.stateMask & SWT.MODIFIER_MASK) == SWT.MOD1 && event.keyCode == 'a') {
      grid.selectAll();
    }
    switch ((event.stateMask & SWT.ALT) == 0 ? event.keyCode : 0) {
      case SWT.ARROW_DOWN -> grid.select(grid.selected() + 1, extending);
      case SWT.ARROW_UP -> grid.select(grid.selected() - 1, extending);
      case SWT.PAGE_DOWN -> grid.select(grid.selected() + grid.fullRows(), extending);
      case SWT.PAGE_UP -> grid.select(grid.selected() - grid.fullRows(), extending);
      case SWT.HOME -> grid.select(0, extending);
      case SWT.END -> grid.select(grid.count() - 1, extending);
      case SWT.ARROW_LEFT -> grid.scrollAcross(-STEP_ACROSS);
      case SWT.ARROW_RIGHT -> grid.scrollAcross(STEP_ACROSS);
      case SWT.CR, SWT.KEYPAD_CR -> open.accept(Optional.empty());
      default -> {}
    }
  }
}
