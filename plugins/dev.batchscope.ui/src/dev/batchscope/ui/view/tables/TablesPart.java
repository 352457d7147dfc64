package dev.batchscope.ui.view.tables;

import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Topic;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.TableBrowser;
import dev.batchscope.ui.view.ViewSite;
import jakarta.inject.Inject;
import java.util.Set;
import org.eclipse.e4.ui.di.Focus;

/** Every chart and table of the report. */
public final class TablesPart implements Destination {
  private final TableBrowser browser;

  @Inject
  public TablesPart(ViewSite site) {
    browser = new TableBrowser(site.page(), "tables", site, Set.of(Topic.values()));
    site.followScope(browser::refresh);
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.At at && at.ref() instanceof Ref.ToTable table) {
      browser.show(table.id());
    }
  }

  @Override
  public Place place() {
    return new Place.At(new Ref.ToTable(browser.shownId()));
  }

  @Focus
  void focus() {
    browser.control().setFocus();
  }
}
