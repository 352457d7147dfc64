package dev.batchscope.ui.widget;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.report.Cells;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.IElementComparer;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.TableColumn;
import org.jspecify.annotations.Nullable;

/** Shows any table of results, with sorting by column and copying of rows. */
public final class TableView {
  private static final int MEASURED_ROWS = 200;
  private static final int WIDEST_COLUMN = 1000;
  private static final int CELL_PADDING = 16;

  private final TableViewer viewer;
  private List<Table.Heading> headings = List.of();
  private List<Table.Row> rows = List.of();
  private Function<Table.Row, @Nullable Image> icons = row -> null;
  private boolean sortable = true;

  public TableView(Composite parent, String id) {
    viewer = new TableViewer(parent, SWT.VIRTUAL | SWT.FULL_SELECTION | SWT.MULTI | SWT.BORDER);
    Widgets.named(viewer.getTable(), id).setHeaderVisible(true);
    viewer.setContentProvider(ArrayContentProvider.getInstance());
    // Equal rows are still different rows.
    viewer.setComparer(
        new IElementComparer() {
          @Override
          @SuppressWarnings("ReferenceEquality")
          public boolean equals(Object a, Object b) {
            return a == b;
          }

          @Override
          public int hashCode(Object row) {
            return System.identityHashCode(row);
          }
        });
    Widgets.onCopy(
        control(),
        () ->
            Widgets.copy(
                control(),
                selection()
                    .map(row -> String.join("\t", Cells.show(headings, row)))
                    .collect(joining("\n"))));
  }

  public Control control() {
    return viewer.getControl();
  }

  /** For a page of a longer listing, where sorting only the page would mislead. */
  public TableView unsorted() {
    sortable = false;
    return this;
  }

  public void setIcons(Function<Table.Row, @Nullable Image> source) {
    icons = source;
  }

  public void onSelect(Consumer<Table.Row> action) {
    viewer.addSelectionChangedListener(event -> selection().findFirst().ifPresent(action));
  }

  /** A double click, or Enter. */
  public void onOpen(Consumer<Table.Row> action) {
    viewer.addDoubleClickListener(event -> selection().findFirst().ifPresent(action));
  }

  public void clear() {
    show(new Table("", "", "", headings, List.of()));
  }

  public void show(Table table) {
    control().setRedraw(false);
    viewer.setInput(List.of());
    viewer.getTable().setSortColumn(null);
    if (!table.headings().equals(headings)) {
      headings = table.headings();
      Stream.of(viewer.getTable().getColumns()).forEach(TableColumn::dispose);
      IntStream.range(0, headings.size()).forEach(this::addColumn);
      if (!headings.isEmpty() && headings.get(headings.size() - 1).unit().isNumeric()) {
        // GTK stretches the last column, which would carry its numbers far off to the right.
        new TableViewerColumn(viewer, SWT.NONE)
            .setLabelProvider(ColumnLabelProvider.createTextProvider(row -> ""));
      }
    }
    rows = table.rows();
    fitColumns();
    viewer.setInput(rows);
    control().setRedraw(true);
  }

  /** Selects the first row that fits, or else the first of all. */
  public void select(Predicate<Table.Row> wanted) {
    rows.stream()
        .filter(wanted)
        .findFirst()
        .or(() -> rows.stream().findFirst())
        .ifPresent(row -> viewer.setSelection(new StructuredSelection(row), true));
  }

  private Stream<Table.Row> selection() {
    return Stream.of(viewer.getStructuredSelection().toArray()).map(Table.Row.class::cast);
  }

  private void addColumn(int number) {
    Table.Heading heading = headings.get(number);
    var column = new TableViewerColumn(viewer, heading.unit().isNumeric() ? SWT.RIGHT : SWT.LEFT);
    column.getColumn().setText(heading.title());
    column.setLabelProvider(
        ColumnLabelProvider.createTextImageProvider(
            row -> text((Table.Row) row, number),
            row -> number == 0 ? icons.apply((Table.Row) row) : null));
    if (sortable) {
      column.getColumn().addListener(SWT.Selection, event -> sort(number));
    }
  }

  private String text(Table.Row row, int column) {
    return Cells.show(row.cells().get(column), headings.get(column).unit());
  }

  private void fitColumns() {
    var measure = new GC(control());
    for (int number = 0; number < headings.size(); number++) {
      int column = number;
      measure.setFont(control().getFont());
      int widest =
          rows.stream()
              .limit(MEASURED_ROWS)
              .map(row -> text(row, column))
              .sorted(Comparator.comparingInt(String::length).reversed())
              .limit(5)
              .mapToInt(text -> measure.stringExtent(text).x)
              .max()
              .orElse(0);
      measure.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
      widest = Math.max(widest, measure.stringExtent(headings.get(column).title()).x);
      int icon = column == 0 && !rows.isEmpty() && icons.apply(rows.get(0)) != null ? 22 : 0;
      viewer
          .getTable()
          .getColumn(column)
          .setWidth(Math.min(WIDEST_COLUMN, widest) + icon + CELL_PADDING);
    }
    measure.dispose();
  }

  private void sort(int number) {
    TableColumn column = viewer.getTable().getColumn(number);
    boolean again = column.equals(viewer.getTable().getSortColumn());
    boolean descending =
        again
            ? viewer.getTable().getSortDirection() == SWT.UP
            : headings.get(number).unit().isNumeric();
    Comparator<Table.Row> order =
        Comparator.comparing(
            row -> row.cells().get(number),
            Comparator.comparingLong(Value::number)
                .thenComparingDouble(
                    cell -> cell instanceof Value.Decimal decimal ? decimal.value() : 0)
                .thenComparing(Value::text)
                .thenComparing(Value::isTrue));
    rows = rows.stream().sorted(descending ? order.reversed() : order).toList();
    viewer.getTable().setSortColumn(column);
    viewer.getTable().setSortDirection(descending ? SWT.DOWN : SWT.UP);
    viewer.setInput(rows);
  }
}
