package dev.batchscope.ui.part;

import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.widget.TableView;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Composite;

/** Tables in tabs, each with its note. A double click on a row leads to what it stands for. */
final class ResultTabs {
  private final CTabFolder tabs;
  private final String id;
  private final Consumer<Ref> opened;

  ResultTabs(Composite parent, String id, Consumer<Ref> opened) {
    this.id = id;
    this.opened = opened;
    tabs = Widgets.filling(new CTabFolder(parent, SWT.FLAT));
  }

  /** The tab with the same title as before stays in front. */
  void show(List<Table> tables) {
    String front = tabs.getSelection() == null ? "" : tabs.getSelection().getText();
    for (CTabItem tab : tabs.getItems()) {
      tab.getControl().dispose();
      tab.dispose();
    }
    tables.forEach(this::add);
    tabs.setSelection(Math.max(0, tables.stream().map(Table::title).toList().indexOf(front)));
  }

  void clear() {
    show(List.of());
  }

  private void add(Table table) {
    Composite page = Widgets.grid(tabs, 1, 0);
    var view = new TableView(page, id + "." + table.id());
    Widgets.filling(view.control());
    view.show(table);
    view.onOpen(row -> opened.accept(row.ref()));
    Widgets.say(Widgets.wide(Widgets.label(page, "quiet", "")), table.note());
    var tab = new CTabItem(tabs, SWT.NONE);
    tab.setText(table.title());
    tab.setControl(page);
  }
}
