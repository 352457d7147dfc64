package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.support.WidgetHost;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A table of any number of numbered items, which it filters, sorts and sums off the UI thread. */
public final class LongListing {
  /**
   * What to list.
   *
   * @param columns made anew for each thread that reads
   * @param matching the items that a filter leaves. Without one, they are all below {@code count}.
   * @param whenEmpty what is said where there is no item
   */
  public record Items(
      Case opened,
      String id,
      String title,
      long count,
      Supplier<TableOf<Long>> columns,
      Optional<Function<Progress, LongStream>> matching,
      String whenEmpty) {
    LongStream all(Progress progress) {
      return matching
          .map(filter -> filter.apply(progress))
          .orElseGet(() -> LongStream.range(0, count));
    }
  }

  /** What is listed, and the item to select, which is -1 for the first. */
  public record Wanted(Items items, long item) {}

  private record Found(
      Items items,
      List<Table.Heading> headings,
      RowSelection selection,
      long place,
      PagedRows rows) {}

  private final WidgetHost host;
  private final Label caption;
  private final TableView table;
  private final Object summing = new Object();
  private RowSelection.Order order = RowSelection.Order.NATURAL;
  private Optional<Found> shown = Optional.empty();

  /** The caption stands wherever the owner has put it. */
  public LongListing(Composite parent, String id, Label caption, WidgetHost host) {
    this.host = host;
    this.caption = Widgets.named(caption, id + ".caption");
    table = new TableView(parent, id, host);
    Widgets.filling(table.control()).addListener(SWT.Dispose, event -> release());
  }

  public TableView table() {
    return table;
  }

  public RowSelection.Order order() {
    return order;
  }

  public void setOrder(RowSelection.Order next) {
    order = next;
  }

  /** It is -1 without a selection. */
  public long selectedItem() {
    return shown
        .filter(unused -> table.selectedPlace() >= 0)
        .map(
            found ->
                found
                    .selection()
                    .items(table.selectedPlace(), table.selectedPlace() + 1)
                    .findFirst()
                    .orElse(-1))
        .orElse(-1L);
  }

  private void release() {
    Stream.of(this, summing).forEach(host.tasks()::cancel);
    shown.ifPresent(found -> found.selection().close());
    shown = Optional.empty();
  }

  /** Shows a sentence in place of rows. */
  public void explain(String text) {
    table.explain(text);
    release();
    Widgets.say(caption, "");
  }

  /**
   * {@code source} runs off the UI thread. {@code absent} runs if the wanted item is not listed.
   */
  public void show(Function<Progress, Wanted> source, Runnable absent) {
    table.explain("Reading…");
    release();
    RowSelection.Order by = order;
    host.tasks()
        .run(
            this,
            progress -> find(source.apply(progress), by, progress),
            found -> {
              shown = Optional.of(found);
              if (found.place() < 0) {
                absent.run();
              } else {
                accept(found);
              }
            },
            this::explain,
            late -> late.selection().close());
  }

  private void accept(Found found) {
    Items items = found.items();
    long count = found.selection().count();
    Widgets.say(
        caption,
        items.title()
            + " ("
            + Words.number(count)
            + (count < items.count() ? " of " + Words.number(items.count()) : "")
            + ")");
    if (count == 0) {
      table.explain(items.whenEmpty());
      host.inspect(Inspected.NOTHING);
      return;
    }
    table.show(items.id(), found.headings(), found.rows(), order, this::sort, found.place());
    host.tasks()
        .run(
            summing,
            progress ->
                count < 2
                    ? Totals.NONE
                    : Totals.of(items.columns().get(), items.all(progress), progress),
            table::showTotals,
            unused -> {});
  }

  private void sort(RowSelection.Order next) {
    Found before = shown.orElseThrow();
    if (before.headings().stream()
        .anyMatch(
            heading -> heading.id().equals(next.column()) && heading.unit() == Unit.CONTENT)) {
      host.report(
          "This column is read row by row, so a listing cannot be sorted by it. The filter can search it.");
    } else {
      order = next;
      show(progress -> new Wanted(before.items(), -1), () -> {});
    }
  }

  private static Found find(Wanted wanted, RowSelection.Order order, Progress progress) {
    Items items = wanted.items();
    RowSelection selection = select(items, order, progress);
    try {
      long place = wanted.item() < 0 ? 0 : selection.placeOf(wanted.item());
      // An export of all rows selects for itself, since the user may sort or filter again
      // meanwhile.
      PagedRows.Reader reader =
          (from, to, whole, reading) -> {
            boolean isExport = whole && to - from == selection.count();
            RowSelection own = isExport ? select(items, order, reading) : selection;
            TableOf<Long> columns = items.columns().get();
            return own.items(from, to)
                .mapToObj(
                    item -> {
                      reading.check();
                      return columns.row(item);
                    })
                .onClose(isExport ? own::close : () -> {});
          };
      return new Found(
          items,
          items.columns().get().headings(),
          selection,
          place,
          new PagedRows(selection.count(), reader, Math.max(0, place), progress));
    } catch (RuntimeException failure) {
      selection.close();
      throw failure;
    }
  }

  private static RowSelection select(Items items, RowSelection.Order order, Progress progress) {
    if (items.matching().isEmpty() && order.column().isEmpty()) {
      return RowSelection.all(items.count());
    }
    progress.begin(order.column().isEmpty() ? "Filtering" : "Sorting");
    return RowSelection.of(
        items.opened(), () -> items.all(progress), items.columns().get(), order, progress);
  }
}
