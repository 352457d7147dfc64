package dev.batchscope.ui.view;

import dev.batchscope.core.result.Table;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import java.util.List;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Tables in tabs, each with its note. */
public final class ResultTabs {
  private final CTabFolder tabs;
  private final String id;
  private final ViewSite site;

  public ResultTabs(Composite parent, String id, ViewSite site) {
    this.id = id;
    this.site = site;
    tabs = Widgets.filling(Widgets.tabs(parent));
  }

  public Control control() {
    return tabs;
  }

  /** The tab with the same title as before stays in front. */
  public List<TableView> show(List<Table> tables) {
    String front = tabs.getSelection() == null ? "" : tabs.getSelection().getText().strip();
    for (CTabItem tab : tabs.getItems()) {
      tab.getControl().dispose();
      tab.dispose();
    }
    List<TableView> views = tables.stream().map(this::add).toList();
    tabs.setVisible(!tables.isEmpty());
    tabs.setSelection(Math.max(0, tables.stream().map(Table::title).toList().indexOf(front)));
    return views;
  }

  public void clear() {
    show(List.of());
  }

  private TableView add(Table table) {
    Composite page = Widgets.grid(tabs, 1, 0);
    var view = new TableView(page, id + "." + table.id(), site);
    Widgets.filling(view.control());
    view.show(table);
    Widgets.say(Widgets.wide(Widgets.label(page, "quiet", "")), table.note());
    Widgets.tab(tabs, table.title(), page);
    return view;
  }
}
