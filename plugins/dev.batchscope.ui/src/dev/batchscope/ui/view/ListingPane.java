package dev.batchscope.ui.view;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.RowSelection;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.support.Inspected;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.LongListing;
import dev.batchscope.ui.widget.grid.TableView;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** A long listing with its filter. It follows the chosen logs and range. */
public final class ListingPane {
  /** Says what is listed. It is asked off the UI thread. */
  public interface Source {
    /** The item that a target stands for is to be selected. */
    LongListing.Wanted find(
        Analyzed analyzed, Excerpt excerpt, String filter, Ref target, Progress progress);
  }

  /** {@code item} is the number of the selected one, or -1. */
  public record Position(String filter, RowSelection.Order order, long item) implements Place {}

  public final Text filter;
  private final ViewSite site;
  private final Source source;
  private final LongListing listing;
  private String applied = "";

  public ListingPane(Composite parent, String id, ViewSite site, Source source) {
    this.site = site;
    this.source = source;
    Composite area = Widgets.filling(Widgets.grid(parent, 1, 0));
    Composite bar = Widgets.wide(Widgets.grid(area, 2, 0));
    filter =
        Widgets.field(
            bar,
            id + ".filter",
            "",
            typed -> {
              site.navigation().remember();
              applied = typed;
              refresh();
            });
    listing = new LongListing(area, id, Widgets.bold(new Label(bar, SWT.NONE)), site);
    filter.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_DOWN) {
            event.doit = !table().control().setFocus();
          }
        });
  }

  public TableView table() {
    return listing.table();
  }

  public Position place() {
    return new Position(applied, listing.order(), listing.selectedItem());
  }

  /** Forgets the filter and the order, which another case may have no use for. */
  public void reset() {
    set("", RowSelection.Order.NATURAL);
  }

  private void set(String terms, RowSelection.Order order) {
    applied = terms;
    filter.setText(terms);
    listing.setOrder(order);
  }

  /** Follows the logs and the range, and starts anew with each case. */
  public void follow(Runnable refreshed) {
    var shown = new AtomicReference<>(site.analyzed().map(Analyzed::opened));
    site.followScope(
        () -> {
          Optional<Case> opened = site.analyzed().map(Analyzed::opened);
          if (!shown.getAndSet(opened).equals(opened)) {
            reset();
          }
          refreshed.run();
          refresh();
        });
  }

  public void refresh() {
    show(Ref.NONE, -1, () -> {});
  }

  public void go(Place place) {
    if (place instanceof Position position) {
      set(position.filter(), position.order());
      show(Ref.NONE, position.item(), this::refresh);
    } else if (place instanceof Place.At at && at.ref() instanceof Ref.ToListing rows) {
      set(rows.filter(), new RowSelection.Order(rows.largestBy(), true));
      refresh();
    } else if (place instanceof Place.At at) {
      // A target is shown among its neighbours, which a filter or another order would hide.
      reset();
      show(
          at.ref(),
          -1,
          () -> {
            site.workbench().scope().select(Range.ALL);
            show(at.ref(), -1, this::refresh);
          });
    }
  }

  private void show(Ref target, long item, Runnable absent) {
    Excerpt excerpt = site.excerpt();
    String terms = applied.strip();
    site.inspect(Inspected.NOTHING);
    site.analyzed()
        .ifPresentOrElse(
            analyzed ->
                listing.show(
                    progress -> {
                      LongListing.Wanted wanted =
                          source.find(analyzed, excerpt, terms, target, progress);
                      return item < 0 ? wanted : new LongListing.Wanted(wanted.items(), item);
                    },
                    absent),
            () -> listing.explain("Open an input to fill this list."));
  }

  public boolean focusFilter() {
    filter.selectAll();
    return filter.setFocus();
  }

  /** What an empty listing says. */
  public static String whyEmpty(String filter, Excerpt excerpt, String otherwise) {
    boolean isRanged = !excerpt.times().equals(Range.ALL);
    return filter.isEmpty() && !isRanged
        ? otherwise
        : "Nothing matches"
            + (filter.isEmpty() ? "" : " the filter")
            + (isRanged
                ? " in the selected range, which the button at the top right clears."
                : ".");
  }
}
