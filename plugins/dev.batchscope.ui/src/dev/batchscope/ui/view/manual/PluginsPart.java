package dev.batchscope.ui.view.manual;

import dev.batchscope.core.plugin.PluginFolder;
import dev.batchscope.report.PluginList;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The jars in the plugin folder, and why any of them failed. */
public final class PluginsPart implements Destination {
  private final TableView table;

  @Inject
  public PluginsPart(ViewSite site) {
    Composite page = site.page();
    Label folder = Widgets.wide(Widgets.named(Widgets.label(page, "", ""), "plugins.folder"));
    table = new TableView(page, "plugins", site);
    Widgets.filling(table.control());
    site.tasks()
        .run(
            this,
            progress -> PluginList.of(site.services().extensions(), PluginFolder.ofUser().path()),
            list -> {
              Widgets.say(folder, String.join(" ", list.headline()));
              list.table(PluginList.TABLE)
                  .ifPresentOrElse(
                      table::show,
                      () ->
                          table.explain(
                              "Put a jar into that folder, and start Batchscope again. F1 says how to write one."));
            },
            table::explain);
  }

  @Focus
  void focus() {
    table.control().setFocus();
  }
}
