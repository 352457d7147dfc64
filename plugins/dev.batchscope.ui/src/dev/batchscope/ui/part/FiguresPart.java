package dev.batchscope.ui.part;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.ReportFormat;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.widget.ChartView;
import dev.batchscope.ui.widget.TableView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Every table of the analysis: sizes, duplicates, state and whatever else analyzers add. */
public final class FiguresPart {
  private final TableView contents;
  private final Label title;
  private final Label note;
  private final TableView table;
  private final ChartView chart;
  private List<Table> tables = List.of();
  private List<Chart> charts = List.of();
  private String shownId = "";

  @Inject
  public FiguresPart(Composite parent, OpenCase model, EPartService parts) {
    Composite page = Widgets.grid(parent, 1, 8);
    SashForm split = Widgets.filling(Widgets.split(page, SWT.HORIZONTAL));
    contents = new TableView(split, "figures.contents").unsorted();
    Composite right = Widgets.grid(split, 1, 0);
    title = Widgets.wide(Widgets.heading(right, ""));
    note = Widgets.wide(Widgets.label(right, "quiet", ""));
    table = new TableView(right, "figures");
    Widgets.filling(table.control());
    chart = new ChartView(right, "figures.chart", new Navigation(parts)::reveal);
    Widgets.filling(chart.control());
    split.setWeights(23, 77);
    contents.onSelect(
        row -> tables.stream().filter(one -> names(row, one)).findFirst().ifPresent(this::show));
    table.onOpen(row -> new Navigation(parts).reveal(row.ref()));
    model.watchCase(
        page,
        () -> {
          tables =
              model
                  .current()
                  .map(analyzed -> ReportFormat.tablesOf(analyzed.result()))
                  .orElse(List.of());
          charts = model.current().map(analyzed -> analyzed.result().charts()).orElse(List.of());
          Widgets.show(chart.control(), false);
          Widgets.say(title, "Open an input to see its figures.");
          Widgets.say(note, "");
          table.clear();
          contents.show(
              new TableOf<Table>("contents", "Tables")
                  .text("title", "Table", Table::title)
                  .of(tables));
          choose(shownId);
        });
  }

  void reveal(String tableId, Ref row) {
    choose(tableId);
    table.select(one -> one.ref().equals(row));
  }

  private void choose(String tableId) {
    contents.select(
        row -> tables.stream().anyMatch(one -> one.id().equals(tableId) && names(row, one)));
  }

  private static boolean names(Table.Row entry, Table table) {
    return entry.cells().get(0).text().equals(table.title());
  }

  private void show(Table shown) {
    shownId = shown.id();
    Widgets.say(title, shown.title());
    Widgets.say(note, shown.note());
    table.show(shown);
    Optional<Chart> companion =
        charts.stream().filter(one -> one.id().equals(shown.id())).findFirst();
    Widgets.show(chart.control(), companion.isPresent());
    companion.ifPresent(chart::show);
  }

  @Focus
  void focus() {
    contents.control().setFocus();
  }
}
