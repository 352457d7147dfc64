package dev.batchscope.ui.widget;

import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.support.WidgetHost;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** Key figures side by side, in as many rows as they need. A click or Enter leads on from one. */
public final class FigureTiles implements DrawnRows {
  private static final int PADDING = 7;
  private static final int GAP = 5;
  private static final int MARK = 18;

  /** {@code icon} names the verdict of the figure's check, or is empty. */
  public record Tile(KeyFigure figure, String icon) {}

  private final Canvas canvas;
  private final WidgetHost host;
  private List<Tile> tiles = List.of();
  private List<Rectangle> areas = List.of();
  private int cursor;

  public FigureTiles(Composite parent, String id, WidgetHost host) {
    this.host = host;
    canvas = Widgets.wide(Widgets.named(new Canvas(parent, SWT.DOUBLE_BUFFERED), id));
    canvas.setCursor(canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
    DrawnRows.attach(canvas, this, host);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> arrange());
    canvas.addListener(
        SWT.MouseDown,
        event ->
            IntStream.range(0, areas.size())
                .filter(place -> areas.get(place).contains(event.x, event.y))
                .findFirst()
                .ifPresent(this::open));
    canvas.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.CR && !tiles.isEmpty()) {
            open(cursor);
          }
          cursor =
              Math.floorMod(
                  cursor
                      + (event.keyCode == SWT.ARROW_RIGHT
                          ? 1
                          : event.keyCode == SWT.ARROW_LEFT ? -1 : 0),
                  Math.max(1, tiles.size()));
          canvas.redraw();
        });
  }

  private void open(int place) {
    host.reveal(tiles.get(place).figure().ref());
  }

  public void show(List<Tile> all) {
    tiles = all;
    cursor = 0;
    arrange();
  }

  /** Each gets the width that it needs, and an equal share of what its row has left. */
  private void arrange() {
    var measure = new GC(canvas);
    List<Integer> widths = tiles.stream().map(tile -> widthOf(measure, tile)).toList();
    measure.dispose();
    int room = Math.max(200, canvas.getSize().x) + GAP;
    int height = 3 * Widgets.lineHeight(canvas) + 2 * PADDING;
    int rows =
        IntStream.rangeClosed(1, Math.max(1, tiles.size()))
            .filter(count -> fits(widths, count, room))
            .findFirst()
            .orElse(Math.max(1, tiles.size()));
    int inRow = (tiles.size() + rows - 1) / rows;
    List<Rectangle> placed = new ArrayList<>();
    for (int from = 0; from < tiles.size(); from += inRow) {
      List<Integer> row = widths.subList(from, Math.min(tiles.size(), from + inRow));
      int spare = Math.min(90, (room - row.stream().mapToInt(width -> width).sum()) / row.size());
      int left = 0;
      for (int width : row) {
        placed.add(new Rectangle(left, from / inRow * (height + GAP), width + spare - GAP, height));
        left += width + spare;
      }
    }
    areas = placed;
    var place = (GridData) canvas.getLayoutData();
    if (place.heightHint != rows * (height + GAP) - GAP) {
      place.heightHint = rows * (height + GAP) - GAP;
      canvas.requestLayout();
    }
    canvas.redraw();
  }

  private static boolean fits(List<Integer> widths, int rows, int room) {
    int inRow = (widths.size() + rows - 1) / rows;
    return IntStream.range(0, rows)
        .allMatch(
            row ->
                widths.stream().skip((long) row * inRow).limit(inRow).mapToInt(width -> width).sum()
                    <= room);
  }

  private int widthOf(GC measure, Tile tile) {
    measure.setFont(canvas.getFont());
    int words =
        Math.max(
            measure.stringExtent(tile.figure().label()).x,
            measure.stringExtent(tile.figure().remark()).x);
    measure.setFont(Widgets.largerFont(canvas, 1));
    return Math.max(
            words,
            measure.stringExtent(Cells.readable(tile.figure())).x
                + (tile.icon().isEmpty() ? 0 : MARK))
        + 2 * PADDING
        + GAP;
  }

  private void paint(GC graphics) {
    Colours colours = Colours.of(host.palette());
    graphics.setBackground(colours.background());
    graphics.fillRectangle(canvas.getClientArea());
    for (int place = 0; place < areas.size(); place++) {
      Rectangle area = areas.get(place);
      Tile tile = tiles.get(place);
      int line = (area.height - 2 * PADDING) / 3;
      graphics.setBackground(
          place == cursor && canvas.isFocusControl() ? colours.selected() : colours.band());
      graphics.fillRoundRectangle(area.x, area.y, area.width, area.height, 10, 10);
      graphics.setFont(canvas.getFont());
      graphics.setForeground(colours.quiet());
      graphics.drawString(tile.figure().label(), area.x + PADDING, area.y + PADDING - 2, true);
      graphics.drawString(
          tile.figure().remark(), area.x + PADDING, area.y + PADDING + 2 * line + 2, true);
      graphics.setFont(Widgets.largerFont(canvas, 1));
      graphics.setForeground(tile.figure().value().isNil() ? colours.quiet() : colours.text());
      String value = Cells.readable(tile.figure());
      graphics.drawString(value, area.x + PADDING, area.y + PADDING + line - 1, true);
      if (!tile.icon().isEmpty()) {
        graphics.drawImage(
            Widgets.icon(canvas, tile.icon()),
            area.x + PADDING + graphics.stringExtent(value).x + 3,
            area.y + PADDING + line + (line - 16) / 2);
      }
    }
  }

  @Override
  public long count() {
    return tiles.size();
  }

  @Override
  public String textOf(long place) {
    Tile tile = tiles.get((int) place);
    return String.join(
        "|",
        tile.figure().label(),
        Cells.readable(tile.figure()),
        tile.figure().remark(),
        tile.icon());
  }

  @Override
  public long selected() {
    return tiles.isEmpty() ? -1 : cursor;
  }

  @Override
  public Rectangle bringIntoView(long place) {
    return areas.get((int) place);
  }
}
