package dev.batchscope.ui.view.reply;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Result;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Conclusions;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.widget.Widgets;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/**
 * What a reply may hold, each with a tick: the findings, the lab's ticked designs, and the charts.
 */
final class ReplyChoices {
  private final Conclusions conclusions;
  private final org.eclipse.swt.widgets.Table table;

  /** The designs and charts that are ticked. */
  private final Set<Object> ticked = new HashSet<>();

  ReplyChoices(Composite parent, Conclusions conclusions, Runnable changed) {
    this.conclusions = conclusions;
    table =
        Widgets.filling(
            Widgets.named(
                new org.eclipse.swt.widgets.Table(
                    parent, SWT.CHECK | SWT.FULL_SELECTION | SWT.BORDER),
                "reply.choices"));
    new TableColumn(table, SWT.LEFT);
    table.addListener(
        SWT.Selection,
        event -> {
          if (event.detail == SWT.CHECK) {
            ticked.clear();
            Stream.of(table.getItems())
                .filter(TableItem::getChecked)
                .map(TableItem::getData)
                .forEach(ticked::add);
            conclusions.setForReply(
                ticked.stream()
                    .filter(String.class::isInstance)
                    .map(String.class::cast)
                    .collect(toSet()));
            // Later, since the change may fill this table again.
            table
                .getDisplay()
                .asyncExec(
                    () -> {
                      if (!table.isDisposed()) {
                        changed.run();
                      }
                    });
          }
        });
  }

  Control control() {
    return table;
  }

  void show(Optional<Analyzed> current) {
    int selected = table.getSelectionIndex();
    int top = table.getTopIndex();
    table.removeAll();
    current.ifPresent(
        analyzed -> {
          List<String> chosen = conclusions.forReply(analyzed).stream().map(Finding::ref).toList();
          analyzed
              .result()
              .findings()
              .forEach(
                  finding ->
                      add(
                          analyzed.numberOf(finding) + "  " + analyzed.titleOf(finding),
                          finding.severity().label(),
                          finding.ref(),
                          chosen.contains(finding.ref())));
          conclusions.designs().stream()
              .flatMap(comparison -> comparison.trials().stream().skip(1))
              .forEach(
                  trial ->
                      add(
                          "Design " + trial.caption(),
                          View.LAB.id(),
                          trial.variant(),
                          ticked.contains(trial.variant())));
          analyzed
              .result()
              .charts()
              .forEach(
                  chart -> add(chart.title(), View.TIMELINE.id(), chart, ticked.contains(chart)));
        });
    table.getColumn(0).pack();
    table.select(selected);
    table.setTopIndex(top);
  }

  private void add(String text, String icon, Object thing, boolean isTicked) {
    var item = new TableItem(table, SWT.NONE);
    item.setText(Words.printable(text));
    item.setImage(Widgets.icon(table, icon));
    item.setData(thing);
    item.setChecked(isTicked);
  }

  List<Graphic> charts(Analyzed analyzed) {
    return analyzed.result().charts().stream().filter(ticked::contains).toList();
  }

  Result designs() {
    return conclusions
        .designs()
        .map(
            comparison ->
                new ComparisonReport(
                        comparison.only(
                            comparison.runs().stream()
                                .filter(run -> ticked.contains(run.variant()))
                                .toList()))
                    .brief())
        .orElseGet(() -> Result.builder().build());
  }
}
