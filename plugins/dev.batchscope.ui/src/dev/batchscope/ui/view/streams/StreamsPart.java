package dev.batchscope.ui.view.streams;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.ResultTabs;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.PictureView;
import dev.batchscope.ui.widget.Widgets;
import dev.batchscope.ui.widget.grid.TableView;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;

/**
 * The gateways and brokers of each job type, with a picture of the selected type and its streams.
 */
public final class StreamsPart implements Destination {

  private final ViewSite site;
  private final SashForm split;
  private final TableView nodes;
  private final PictureView picture;
  private final ResultTabs details;

  @Inject
  public StreamsPart(ViewSite site) {
    this.site = site;
    split = Widgets.filling(Widgets.split(site.page(), SWT.VERTICAL));
    nodes = new TableView(split, "streams.nodes", site);
    picture = new PictureView(split, "streams.picture", site);
    details = new ResultTabs(split, "streams", site);
    site.keep(split, "streams", 29, 39, 32);
    nodes.onSelect(this::show);
    nodes.onOpen(row -> details.control().setFocus());
    site.followCase(
        () -> {
          Optional<Table> table =
              site.analyzed().flatMap(analyzed -> analyzed.result().table(View.STREAMS_TABLE));
          split.setMaximizedControl(table.isPresent() ? null : nodes.control());
          table.ifPresentOrElse(nodes::show, () -> nodes.explain(whyEmpty()));
          nodes.select(row -> true);
        });
  }

  private String whyEmpty() {
    return site.analyzed()
        .map(Analyzed::result)
        .map(
            result ->
                "These inputs show no job stream. "
                    + result.notChecked().stream()
                        .filter(check -> check.id().equals("job-stream-split"))
                        .map(Result.NotChecked::reason)
                        .collect(joining(" ")))
        .orElse("Open the dumps of a cluster to see its job streams.");
  }

  private void show(Table.Row row) {
    Result result = site.analyzed().orElseThrow().result();
    Value selected = result.table(View.STREAMS_TABLE).orElseThrow().fieldsOf(row);
    result.charts().stream()
        .filter(
            chart -> chart.id().equals(View.STREAMS_TABLE + "/" + selected.get("jobType").text()))
        .findFirst()
        .ifPresentOrElse(
            picture::show,
            () -> picture.explain("Only the job types that are split most are drawn."));
    details.show(
        Stream.of(
                result
                    .table("streamWorkers")
                    .map(table -> agreeing(table, selected, "jobType", "node")),
                result.table("streamsByBroker").map(table -> agreeing(table, selected, "jobType")))
            .flatMap(Optional::stream)
            .filter(table -> !table.rows().isEmpty())
            .toList());
  }

  private static Table agreeing(Table table, Value selected, String... columns) {
    return table.withRows(
        table.rows().stream()
            .filter(
                row ->
                    Stream.of(columns)
                        .allMatch(
                            column -> table.fieldsOf(row).get(column).equals(selected.get(column))))
            .toList());
  }

  @Focus
  void focus() {
    nodes.control().setFocus();
  }
}
