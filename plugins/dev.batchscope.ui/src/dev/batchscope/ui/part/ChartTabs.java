package dev.batchscope.ui.part;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.ui.widget.ChartView;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Composite;

/** Charts in tabs, one at a time. */
final class ChartTabs {
  private final CTabFolder tabs;
  private final ChartView view;
  private List<Chart> charts = List.of();

  ChartTabs(Composite parent, String id, Consumer<Ref> clicked) {
    Composite area = Widgets.grid(parent, 1, 0);
    tabs = new CTabFolder(area, SWT.FLAT);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, 0).applyTo(tabs);
    view = new ChartView(area, id, clicked);
    Widgets.filling(view.control());
    tabs.addListener(SWT.Selection, event -> view.show(charts.get(tabs.getSelectionIndex())));
  }

  /** The chart in the same place as before stays in front. */
  void show(List<Chart> all) {
    int front = Math.max(0, Math.min(tabs.getSelectionIndex(), all.size() - 1));
    explain("");
    charts = all;
    all.forEach(chart -> new CTabItem(tabs, SWT.NONE).setText(chart.title()));
    tabs.setSelection(front);
    Widgets.show(tabs, true);
    view.show(all.get(front));
  }

  void explain(String text) {
    tabs.setSelection(-1);
    Stream.of(tabs.getItems()).forEach(CTabItem::dispose);
    Widgets.show(tabs, false);
    view.explain(text);
  }
}
