package dev.batchscope.ui.widget.grid;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.io.OutputFiles;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.RowFormat;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.support.WidgetHost;
import dev.batchscope.ui.widget.Offers;
import dev.batchscope.ui.widget.Widgets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/**
 * Shows any table, with totals, bars and a choice of columns. A selected row goes to the inspector,
 * and a double click or Enter leads on from it.
 */
public final class TableView {
  private static final int MAX_COPIED_ROWS = 100_000;

  private final WidgetHost host;
  private final Grid grid;
  private String tableId = "";
  private List<Table.Row> listed = List.of();
  private Consumer<RowSelection.Order> sorter = this::sortListed;
  private Consumer<Table.Row> selected = this::inspect;
  private Optional<Consumer<Table.Row>> opener = Optional.empty();
  private Runnable exporter = this::export;
  private boolean keepsHiddenColumns = true;
  private boolean awaitsSelectedRow;

  public TableView(Composite parent, String id, WidgetHost host) {
    this.host = host;
    grid = new Grid(parent, host, this::selectionChanged);
    Widgets.named(grid.canvas, id);
    new GridInput(grid, this::sortBy, this::open);
    Offers.attach(
        grid.canvas,
        Map.of(Offers.Offer.COPY, this::copy, Offers.Offer.CSV, () -> exporter.run()),
        this::fillMenu);
    grid.canvas.addListener(
        SWT.Dispose,
        event -> {
          host.tasks().cancel(this);
          stopReading();
        });
  }

  public Control control() {
    return grid.canvas;
  }

  /** Takes the place of the inspector, which {@link #inspect} still reaches. */
  public void onSelect(Consumer<Table.Row> action) {
    selected = action;
  }

  /** Takes the place of following a row. */
  public void onOpen(Consumer<Table.Row> action) {
    opener = Optional.of(action);
  }

  /** For tables that share an id but not their columns. */
  public void forgetHiddenColumns() {
    keepsHiddenColumns = false;
  }

  public void inspect(Table.Row row) {
    host.inspect(new Inspected.Row(grid.columns.headings(), row));
  }

  /** Shows a sentence in place of rows. */
  public void explain(String text) {
    set(tableId, List.of(), Rows.of(List.of()), RowSelection.Order.NATURAL, text);
    grid.update();
  }

  public void show(Table table) {
    listed = table.rows();
    sorter = this::sortListed;
    set(
        table.id(),
        table.headings(),
        Rows.of(listed),
        RowSelection.Order.NATURAL,
        "This table has no rows.");
    grid.setTotals(Totals.of(table));
  }

  /** Shows the start of a table, whose owner alone can export and sort all of it. */
  public void showFirstRows(Table first, Runnable exportAll, Consumer<RowSelection.Order> sort) {
    show(first);
    grid.setTotals(Totals.NONE);
    exporter = exportAll;
    sorter = sort;
  }

  /** Shows a long listing, which its owner sorts as a whole, and selects a place in it. */
  public void show(
      String id,
      List<Table.Heading> headings,
      PagedRows rows,
      RowSelection.Order order,
      Consumer<RowSelection.Order> sort,
      long place) {
    listed = List.of();
    sorter = sort;
    set(id, headings, rows, order, "");
    rows.readWith(
        Optional.of(host),
        () -> {
          grid.fit();
          if (awaitsSelectedRow) {
            selectionChanged();
          }
        });
    grid.jumpTo(place);
    grid.fit();
  }

  public void showTotals(Totals totals) {
    grid.setTotals(totals);
  }

  private void set(
      String id,
      List<Table.Heading> headings,
      Rows rows,
      RowSelection.Order order,
      String whenEmpty) {
    stopReading();
    tableId = id;
    exporter = this::export;
    if (!headings.isEmpty()) {
      grid.columns.set(
          headings, keepsHiddenColumns ? host.hiddenColumns(id) : Set.of(), host.onlyDay());
    }
    grid.show(rows, order, whenEmpty);
  }

  private void stopReading() {
    if (grid.rows() instanceof PagedRows paged) {
      paged.readWith(Optional.empty(), () -> {});
    }
  }

  /** Selects the first row that fits, or else the first of all. */
  public void select(Predicate<Table.Row> wanted) {
    grid.jumpTo(
        LongStream.range(0, listed.size())
            .filter(place -> grid.rows().at(place).filter(wanted).isPresent())
            .findFirst()
            .orElse(0));
  }

  /** It is -1 without a selection. */
  public long selectedPlace() {
    return grid.selected();
  }

  public Optional<Table.Row> selectedRow() {
    return grid.selectedRow();
  }

  /**
   * The place that a row had before the user sorted the table. Equal rows are still different rows.
   */
  @SuppressWarnings("ReferenceEquality")
  public int placeOf(Table.Row row) {
    return IntStream.range(0, listed.size())
        .filter(place -> listed.get(place) == row)
        .findFirst()
        .orElseThrow();
  }

  private void selectionChanged() {
    awaitsSelectedRow = grid.selectedRow().isEmpty();
    grid.selectedRow().ifPresent(selected);
  }

  /** A key that is clicked twice leads to its entity, and so does a row that leads nowhere else. */
  private void open(Optional<Columns.Placed> clicked) {
    grid.selectedRow()
        .ifPresent(
            row -> {
              Optional<Ref> key = clicked.flatMap(column -> keyIn(row.cells().get(column.index())));
              if (key.isEmpty() && opener.isPresent()) {
                opener.get().accept(row);
              } else {
                key.or(() -> Optional.of(row.ref()).filter(ref -> !ref.equals(Ref.NONE)))
                    .or(
                        () ->
                            row.cells().stream().flatMap(cell -> keyIn(cell).stream()).findFirst())
                    .ifPresentOrElse(
                        host::reveal,
                        () -> {
                          inspect(row);
                          host.reveal(Ref.NONE);
                        });
              }
            });
  }

  private static Optional<Ref> keyIn(Value cell) {
    return cell instanceof Value.Key && cell.number() > 0
        ? Optional.of(new Ref.ToEntity(cell.number()))
        : Optional.empty();
  }

  /** Sizes are mostly wanted with the largest first. */
  private void sortBy(Table.Heading heading) {
    RowSelection.Order before = grid.order();
    sorter.accept(
        new RowSelection.Order(
            heading.id(),
            before.column().equals(heading.id())
                ? !before.descending()
                : heading.unit().isNumeric() || heading.unit() == Unit.MARK));
  }

  private void sortListed(RowSelection.Order order) {
    int column =
        grid.columns.headings().stream().map(Table.Heading::id).toList().indexOf(order.column());
    Comparator<Table.Row> ascending =
        Comparator.comparing(
            row -> row.cells().get(column),
            Comparator.comparingLong(Value::number)
                .thenComparingDouble(
                    cell -> cell instanceof Value.Decimal decimal ? decimal.value() : 0)
                .thenComparing(Value::text)
                .thenComparing(Value::isTrue)
                .thenComparingLong(cell -> cell.values().stream().mapToLong(Value::number).sum()));
    Totals totals = grid.totals();
    grid.show(
        Rows.of(
            listed.stream().sorted(order.descending() ? ascending.reversed() : ascending).toList()),
        order,
        "");
    grid.setTotals(totals);
    grid.select(0, false);
  }

  private void fillMenu(Menu menu) {
    List<Table.Heading> headings = grid.columns.headings();
    grid.selectedRow()
        .ifPresent(
            row -> {
              if (opener.isPresent() || !row.ref().equals(Ref.NONE)) {
                Widgets.menuItem(menu, "&Open", () -> open(Optional.empty()));
              }
              IntStream.range(0, headings.size())
                  .forEach(
                      column ->
                          keyIn(row.cells().get(column))
                              .ifPresent(
                                  key ->
                                      Widgets.menuItem(
                                          menu,
                                          Widgets.literal(
                                              "Explain "
                                                  + headings.get(column).title()
                                                  + " "
                                                  + row.cells().get(column).number()),
                                          () -> host.reveal(key))));
            });
    Menu sorting = Widgets.submenu(menu, "&Sort By");
    Menu choice = Widgets.submenu(menu, "Co&lumns");
    for (Table.Heading heading : grid.count() == 0 ? List.<Table.Heading>of() : headings) {
      String title = Widgets.literal(heading.title().isEmpty() ? "Mark" : heading.title());
      Widgets.menuItem(sorting, title, () -> sortBy(heading));
      var item = new MenuItem(choice, SWT.CHECK);
      item.setText(title);
      item.setSelection(!grid.columns.hidden().contains(heading.id()));
      item.addListener(SWT.Selection, event -> toggle(heading.id()));
    }
  }

  private void toggle(String column) {
    Set<String> hidden = new TreeSet<>(grid.columns.hidden());
    if (!hidden.remove(column)) {
      hidden.add(column);
    }
    if (keepsHiddenColumns) {
      host.hideColumns(tableId, hidden);
    }
    grid.columns.set(grid.columns.headings(), hidden, host.onlyDay());
    grid.fit();
  }

  private void copy() {
    Range places = grid.selection();
    if (grid.selected() < 0) {
      return;
    }
    if (places.to() - places.from() >= MAX_COPIED_ROWS) {
      host.report(
          "At most "
              + Words.count(MAX_COPIED_ROWS, "row")
              + " can be copied. Export the table as CSV instead.");
      return;
    }
    Rows rows = grid.rows();
    List<Table.Heading> headings = grid.columns.headings();
    host.tasks()
        .run(
            this,
            progress -> {
              try (Stream<Table.Row> chosen = rows.read(places.from(), places.to() + 1, progress)) {
                return chosen.map(row -> Cells.forPasting(headings, row)).collect(joining("\n"));
              }
            },
            text -> Widgets.copy(grid.canvas, text),
            host::report);
  }

  private void export() {
    Rows rows = grid.rows();
    List<Table.Heading> headings = grid.columns.headings();
    host.export(
        "Export the table",
        tableId + ".csv",
        (file, progress) ->
            OutputFiles.replace(
                file,
                out -> {
                  try (Stream<Table.Row> all = rows.read(0, rows.count(), progress)) {
                    RowFormat.CSV.write(headings, all, out);
                  }
                }));
  }
}
