package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.widget.Colours;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;

/** Draws the headings, the cells and the totals of a grid, each in a band of one row's height. */
record GridPainter(
    GC graphics,
    Canvas canvas,
    Colours colours,
    Columns columns,
    Totals totals,
    int shift,
    int rowHeight) {

  void headings(RowSelection.Order order) {
    band(0, colours.band());
    graphics.setFont(Widgets.boldFont());
    for (Columns.Placed column : shown()) {
      graphics.setForeground(colours.text());
      write(
          column,
          0,
          column.heading().unit() == Unit.MARK ? "" : Words.printable(column.heading().title()));
      graphics.setForeground(colours.line());
      graphics.drawLine(column.right() - shift - 1, 4, column.right() - shift - 1, rowHeight - 4);
      if (order.column().equals(column.heading().id())) {
        int x = column.left() + column.width() / 2 - shift;
        graphics.setBackground(colours.accent());
        graphics.fillPolygon(
            order.descending()
                ? new int[] {x - 5, 0, x + 5, 0, x, 5}
                : new int[] {x - 5, 5, x + 5, 5, x, 0});
      }
    }
    graphics.setFont(canvas.getFont());
  }

  void row(int y, Optional<Table.Row> row, boolean isSelected) {
    if (isSelected) {
      band(y, colours.selection(canvas));
    }
    graphics.setForeground(colours.band());
    graphics.drawLine(0, y + rowHeight - 1, canvas.getSize().x, y + rowHeight - 1);
    graphics.setForeground(row.isPresent() ? colours.text() : colours.quiet());
    row.ifPresentOrElse(
        own -> shown().forEach(column -> cell(column, y, own.cells().get(column.index()))),
        () -> graphics.drawString("…", Columns.PADDING, y + 2, true));
  }

  private void cell(Columns.Placed column, int y, Value cell) {
    Unit unit = column.heading().unit();
    int left = column.left() - shift + Columns.PADDING;
    int room = column.width() - 2 * Columns.PADDING;
    graphics.setBackground(colours.bar());
    if (unit == Unit.MARK) {
      if (!cell.text().isEmpty()) {
        graphics.drawImage(Widgets.icon(canvas, cell.text()), left - 3, y + (rowHeight - 16) / 2);
      }
    } else if (unit == Unit.TREND) {
      trend(cell.values(), left, y, room);
    } else {
      double share =
          cell instanceof Value.Decimal part && unit == Unit.SHARE
              ? part.value()
              : totals
                  .of(column.heading())
                  .filter(sum -> sum.getMax() > sum.getMin())
                  .map(sum -> (double) cell.number() / sum.getMax())
                  .orElse(0.0);
      int length = (int) Math.round((room + 8) * Math.max(0, Math.min(1, share)));
      graphics.setAlpha(110);
      graphics.fillRectangle(left + room + 4 - length, y + 3, length, rowHeight - 7);
      graphics.setAlpha(255);
      write(column, y, columns.textOf(cell, column.heading()));
    }
  }

  private void trend(List<Value> amounts, int left, int y, int room) {
    double largest =
        (double) Math.max(1, amounts.stream().mapToLong(Value::number).max().orElse(0));
    int step = Math.max(1, room / Math.max(1, amounts.size()));
    for (int place = 0; place < amounts.size() && place * step < room; place++) {
      int height = (int) Math.ceil((rowHeight - 7) * amounts.get(place).number() / largest);
      graphics.fillRectangle(
          left + place * step, y + rowHeight - 3 - height, Math.max(1, step - 1), height);
    }
  }

  void totals(int y) {
    band(y, colours.band());
    graphics.setFont(Widgets.boldFont());
    graphics.setForeground(colours.text());
    columns.placed(canvas.getClientArea().width).stream()
        .takeWhile(column -> totals.of(column.heading()).isEmpty())
        .findFirst()
        .ifPresent(
            first ->
                graphics.drawString(
                    "Total",
                    Columns.PADDING - shift,
                    y + (rowHeight - graphics.getFontMetrics().getHeight()) / 2,
                    true));
    shown()
        .forEach(
            column ->
                totals
                    .of(column.heading())
                    .ifPresent(
                        sum ->
                            write(
                                column,
                                y,
                                Cells.readable(
                                    new Value.Whole(sum.getSum()), column.heading().unit()))));
    graphics.setFont(canvas.getFont());
  }

  private List<Columns.Placed> shown() {
    return columns.placed(canvas.getClientArea().width).stream()
        .filter(column -> column.right() > shift && column.left() < shift + canvas.getSize().x)
        .toList();
  }

  private void band(int y, Color colour) {
    graphics.setBackground(colour);
    graphics.fillRectangle(0, y, canvas.getSize().x, rowHeight);
  }

  private void write(Columns.Placed column, int y, String text) {
    if (!text.isEmpty()) {
      int room = column.width() - 2 * Columns.PADDING;
      String shown = Widgets.fitting(graphics, text, room + 4);
      Point extent = graphics.stringExtent(shown);
      graphics.drawString(
          shown,
          column.left()
              - shift
              + Columns.PADDING
              + (column.heading().unit().isNumeric() ? room - extent.x : 0),
          y + (rowHeight - extent.y) / 2,
          true);
    }
  }
}
