package dev.batchscope.ui.view.state;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.RowFinder;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.JsonValues;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.PagedRows;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The column families of every store, and the rows of the selected one in key order. */
public final class StatePart implements Destination {
  private static final int PREVIEW_CHARACTERS = 120;

  private final ViewSite site;
  private final SashForm split;
  private final TableView families;
  private final Text filter;
  private final Label caption;
  private final TableView rows;
  private List<Listings.StoredFamily> all = List.of();
  private Optional<RowFinder> listed = Optional.empty();

  @Inject
  public StatePart(ViewSite site) {
    this.site = site;
    split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    families = new TableView(split, "state.families", site);
    Composite below = Widgets.grid(split, 1, 0);
    Composite bar = Widgets.wide(Widgets.grid(below, 2, 0));
    filter =
        Widgets.field(
            bar,
            "state.filter",
            "Filter: text in the key",
            typed -> families.selectedRow().ifPresent(this::list));
    caption = Widgets.named(Widgets.bold(new Label(bar, SWT.NONE)), "state.caption");
    rows = new TableView(below, "state.rows", site);
    Widgets.filling(rows.control());
    site.keep(split, "state", 42, 58);
    families.onSelect(this::list);
    families.onOpen(row -> rows.control().setFocus());
    rows.onSelect(row -> inspect(rows.selectedPlace()));
    site.followScope(this::refresh);
  }

  /** A state is of one moment, so it follows the chosen log but no range. */
  private void refresh() {
    Optional<Log> log = site.workbench().scope().choice().log();
    List<Listings.StoredFamily> wanted =
        Listings.familiesOf(
                site.analyzed()
                    .map(
                        analyzed ->
                            log.map(one -> analyzed.opened().only(one.name()).stores())
                                .orElse(analyzed.opened().stores()))
                    .orElse(List.of()))
            .stream()
            .sorted(
                Comparator.<Listings.StoredFamily, Boolean>comparing(one -> !one.store().isNewest())
                    .thenComparingLong(one -> -one.family().bytes()))
            .toList();
    split.setMaximizedControl(wanted.isEmpty() ? families.control() : null);
    if (wanted.isEmpty()) {
      rows.explain("");
      families.explain(
          site.analyzed().isEmpty()
              ? "Open an input to see its state."
              : log.isPresent()
                  ? "No state of the chosen log was opened."
                  : "The inputs hold no state. Ask for a snapshot folder.");
    } else if (!wanted.equals(all)) {
      all = wanted;
      families.show(columns(wanted.stream().allMatch(one -> one.store().isNewest())).of(wanted));
      families.select(row -> true);
    }
    all = wanted;
  }

  /** Copies of one state would count twice in a total. */
  private static TableOf<Listings.StoredFamily> columns(boolean areDistinct) {
    return new TableOf<Listings.StoredFamily>("families", "")
        .text("family", "Column family", one -> one.family().name())
        .column(
            new Table.Heading("keys", "Keys", Unit.COUNT, areDistinct),
            one -> new Value.Whole(one.family().keys()))
        .column(
            new Table.Heading("bytes", "Size", Unit.BYTES, areDistinct),
            one -> new Value.Whole(one.family().bytes()))
        .text(
            "store",
            "Store",
            one -> one.store().name() + (one.store().isNewest() ? "" : " (a further copy)"))
        .bytes("keyBytes", "Key bytes", one -> one.family().keyBytes())
        .bytes("valueBytes", "Value bytes", one -> one.family().valueBytes())
        .leadingTo(one -> new Ref.ToFamily(one.store().name(), one.family().name()));
  }

  /** With no family named, it selects the store's largest. */
  @Override
  public void go(Place place) {
    if (place instanceof Place.At at && at.ref() instanceof Ref.ToFamily target) {
      if (all.stream().noneMatch(one -> one.store().name().equals(target.store()))) {
        site.workbench().scope().show(Optional.empty());
      }
      filter.setText("");
      families.select(
          row ->
              row.ref() instanceof Ref.ToFamily family
                  && family.store().equals(target.store())
                  && (target.family().isEmpty() || family.equals(target)));
    }
  }

  @Override
  public Place place() {
    return new Place.At(families.selectedRow().map(Table.Row::ref).orElse(Ref.NONE));
  }

  private void list(Table.Row selected) {
    Listings.StoredFamily family = all.get(families.placeOf(selected));
    var finder = new RowFinder(family, filter.getText().strip());
    TableOf<StoreRow> columns = rowColumns(false);
    rows.explain("Reading…");
    site.tasks()
        .run(
            this,
            progress -> {
              progress.begin("Filtering");
              long count = finder.count(progress);
              return new PagedRows(
                  count,
                  (from, to, whole, reading) ->
                      finder.from(from, reading).limit(to - from).map(rowColumns(whole)::row),
                  0,
                  progress);
            },
            pages -> {
              listed = Optional.of(finder);
              Widgets.say(caption, Words.count(pages.count(), "row"));
              if (pages.count() == 0) {
                rows.explain("No key of this column family matches.");
                site.inspect(Inspected.NOTHING);
              } else {
                rows.show(
                    "rows",
                    columns.headings(),
                    pages,
                    RowSelection.Order.NATURAL,
                    order ->
                        site.report(
                            "Rows are in key order. The table 'Largest rows' lists the largest."),
                    0);
              }
            },
            rows::explain);
  }

  /** A screen shows how each value begins, and an export has all of it. */
  private static TableOf<StoreRow> rowColumns(boolean whole) {
    return new TableOf<StoreRow>("rows", "")
        .text("key", "Key", StoreRow::keyText)
        .bytes("valueBytes", "Value bytes", StoreRow::valueBytes)
        .text(
            "value",
            "Value",
            row ->
                whole ? JsonValues.text(row.value()) : Previews.of(row.value(), PREVIEW_CHARACTERS))
        .bytes("keyBytes", "Key bytes", StoreRow::keyBytes)
        .leadingTo(
            row ->
                row.key().values().stream()
                    .filter(part -> part instanceof Value.Key && part.number() > 0)
                    .<Ref>map(key -> new Ref.ToEntity(key.number()))
                    .reduce(Ref.NONE, (outer, own) -> own));
  }

  /** The row is read again, since a page of whole values could fill the heap. */
  private void inspect(long place) {
    RowFinder finder = listed.orElseThrow();
    site.inspect(
        new Inspected.Stored(
            families.selectedRow().orElseThrow().ref(),
            progress -> {
              try (Stream<StoreRow> found = finder.from(place, progress)) {
                return found.findFirst().orElseThrow();
              }
            }));
  }

  @Override
  public boolean focusFilter() {
    return filter.setFocus();
  }

  @Focus
  void focus() {
    families.control().setFocus();
  }
}
