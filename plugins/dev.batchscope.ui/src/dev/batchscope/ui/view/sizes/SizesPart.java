package dev.batchscope.ui.view.sizes;

import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Topic;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.TableBrowser;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.Set;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.widgets.Composite;

/** Where the bytes went: a treemap, the distribution of the batches, and the report's tables. */
public final class SizesPart implements Destination {
  private final CTabFolder tabs;
  private final DrillDown drillDown;
  private Optional<Case> shownCase = Optional.empty();

  @Inject
  public SizesPart(ViewSite site) {
    tabs = Widgets.filling(Widgets.tabs(site.page()));
    drillDown = new DrillDown(tab("Treemap"), site);
    var distribution = new Distribution(tab("Distribution"), site);
    var tables = new TableBrowser(tab("Charts and tables"), "sizes", site, Set.of(Topic.SIZES));
    tabs.setSelection(0);
    site.followScope(
        () -> {
          Optional<Case> opened = site.analyzed().map(Analyzed::opened);
          tables.refresh();
          distribution.refresh();
          drillDown.show(opened.equals(shownCase) ? drillDown.level() : DrillDown.Level.TOP);
          shownCase = opened;
        });
  }

  private Composite tab(String title) {
    Composite page = Widgets.grid(tabs, 1, 4);
    Widgets.tab(tabs, title, page);
    return page;
  }

  @Override
  public void go(Place place) {
    tabs.setSelection(0);
    if (place instanceof DrillDown.Level level) {
      drillDown.show(level);
    } else if (place instanceof Place.At at && at.ref() instanceof Ref.ToListing rows) {
      drillDown.show(DrillDown.Level.TOP.into(FilterTerm.parse(rows.filter()).get(0)));
    }
  }

  @Override
  public Place place() {
    return tabs.getSelectionIndex() == 0 ? drillDown.level() : Place.ANY;
  }

  @Focus
  void focus() {
    if (!drillDown.control().setFocus()) {
      tabs.setFocus();
    }
  }
}
