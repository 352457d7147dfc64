package dev.batchscope.ui.view.settings;

import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** Each place where a known setting is given, and whether it takes effect. */
public final class SettingsPart implements Destination {
  private final TableView table;

  @Inject
  public SettingsPart(ViewSite site) {
    Composite page = site.page();
    table = new TableView(page, "settings", site);
    Widgets.filling(table.control());
    Widgets.wide(
        Widgets.label(
            page,
            "quiet",
            "Only the settings that Batchscope knows are read, so that no secret is shown."));
    site.followCase(
        () ->
            site.analyzed()
                .flatMap(analyzed -> analyzed.result().table("settings"))
                .ifPresentOrElse(
                    table::show,
                    () ->
                        table.explain(
                            "The inputs give no known setting. Ask for the configuration, and add it to the case.")));
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.At at) {
      table.select(row -> row.ref().equals(at.ref()));
    }
  }

  @Focus
  void focus() {
    table.control().setFocus();
  }
}
