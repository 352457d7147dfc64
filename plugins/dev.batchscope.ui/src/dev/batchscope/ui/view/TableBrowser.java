package dev.batchscope.ui.view;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.chart.Picture;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/** The charts and tables of the analysis that are about some topics, one at a time. */
public final class TableBrowser {
  private final ViewSite site;
  private final Set<Topic> topics;
  private final Combo choice;
  private final Label note;
  private final PictureView chart;
  private final TableView table;
  private List<Entry> entries = List.of();

  private record Entry(String id, String title, Optional<Table> table, Optional<Graphic> chart) {}

  public TableBrowser(Composite parent, String id, ViewSite site, Set<Topic> topics) {
    this.site = site;
    this.topics = topics;
    choice = Widgets.wide(Widgets.named(new Combo(parent, SWT.READ_ONLY), id + ".contents"));
    choice.setVisibleItemCount(30);
    choice.addListener(SWT.Selection, event -> showChosen(true));
    chart = new PictureView(parent, id + ".chart", site);
    Widgets.filling(chart.control());
    table = new TableView(parent, id + ".table", site);
    Widgets.filling(table.control());
    note = Widgets.wide(Widgets.named(Widgets.label(parent, "quiet", ""), id + ".note"));
  }

  public Control control() {
    return choice;
  }

  public String shownId() {
    return choice.getSelectionIndex() < 0 ? "" : entries.get(choice.getSelectionIndex()).id();
  }

  public void refresh() {
    String before = shownId();
    entries = site.analyzed().map(analyzed -> entriesOf(analyzed.result())).orElse(List.of());
    choice.setItems(
        entries.stream().map(entry -> Words.printable(entry.title())).toArray(String[]::new));
    Widgets.show(choice, !entries.isEmpty());
    choice.select(Math.max(0, entries.stream().map(Entry::id).toList().indexOf(before)));
    showChosen(false);
  }

  public void show(String id) {
    choice.select(Math.max(0, entries.stream().map(Entry::id).toList().indexOf(id)));
    showChosen(true);
  }

  private List<Entry> entriesOf(Result result) {
    List<Table> tables =
        result.tables().stream().filter(one -> topics.contains(result.topicOf(one.id()))).toList();
    List<Graphic> charts =
        result.charts().stream()
            .filter(one -> topics.contains(result.topicOf(one.id())) && !(one instanceof FlowChart))
            .toList();
    return Stream.concat(
            charts.stream()
                .filter(one -> tables.stream().noneMatch(other -> other.id().equals(one.id())))
                .map(one -> new Entry(one.id(), one.title(), Optional.empty(), Optional.of(one))),
            tables.stream()
                .map(
                    one ->
                        new Entry(
                            one.id(),
                            one.title(),
                            Optional.of(one),
                            charts.stream()
                                .filter(other -> other.id().equals(one.id()))
                                .findFirst())))
        .toList();
  }

  private void showChosen(boolean selecting) {
    Entry entry =
        entries.isEmpty()
            ? new Entry("", "", Optional.empty(), Optional.empty())
            : entries.get(choice.getSelectionIndex());
    Widgets.show(chart.control(), entry.chart().isPresent());
    entry.chart().ifPresentOrElse(chart::show, () -> chart.explain(""));
    if (entry
        .chart()
        .filter(one -> one instanceof Chart own && own.x().unit() == Unit.TIME)
        .isPresent()) {
      Range times = site.excerpt().times();
      chart.zoom(
          times.equals(Range.ALL)
              ? Optional.empty()
              : Optional.of(new Picture.Span((double) times.from(), times.to() + 1.0)));
    }
    Widgets.show(table.control(), entry.chart().isEmpty() || entry.table().isPresent());
    entry
        .table()
        .ifPresentOrElse(
            table::show,
            () ->
                table.explain(
                    site.analyzed().isEmpty()
                        ? "Open an input to see its figures."
                        : "These inputs give no such table."));
    boolean isNarrowed =
        entry.table().isPresent() && !site.workbench().scope().choice().equals(Scope.Choice.ALL);
    Widgets.say(
        note,
        (entry.table().map(Table::note).orElse("")
                + (isNarrowed
                    ? " This table of the report covers all logs and all their time."
                    : ""))
            .strip());
    if (selecting) {
      table.select(row -> true);
    }
  }
}
