package dev.batchscope.ui.view.lines;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.LineListing;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ListingPane;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.grid.LongListing;
import jakarta.inject.Inject;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;

/**
 * Every entry of the application logs. The inspector shows the selected one with its stack trace.
 */
public final class LinesPart implements Destination {
  private final ListingPane pane;

  @Inject
  public LinesPart(ViewSite site) {
    pane = new ListingPane(site.page(), Ref.ToListing.LINES, site, LinesPart::find);
    pane.filter.setMessage("Filter: any words, level:WARN, node:0, partition:1");
    pane.filter.setToolTipText(LineListing.HELP);
    pane.follow(() -> {});
  }

  private static LongListing.Wanted find(
      Analyzed analyzed, Excerpt excerpt, String filter, Ref target, Progress progress) {
    var lines = new LineListing(analyzed.opened());
    return new LongListing.Wanted(
        new LongListing.Items(
            analyzed.opened(),
            Ref.ToListing.LINES,
            "Entries",
            lines.count(),
            () -> lines.columns(true),
            filter.isEmpty() && excerpt.times().equals(Range.ALL)
                ? Optional.empty()
                : Optional.of(filtering -> lines.matching(filter, excerpt.times(), filtering)),
            ListingPane.whyEmpty(
                filter,
                excerpt,
                "The inputs hold no application log. Ask for that of every broker, and add it to the case.")),
        lines.itemOf(target));
  }

  @Override
  public void go(Place place) {
    pane.go(place);
  }

  @Override
  public Place place() {
    return pane.place();
  }

  @Override
  public boolean focusFilter() {
    return pane.focusFilter();
  }

  @Focus
  void focus() {
    pane.table().control().setFocus();
  }
}
