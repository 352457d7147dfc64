package dev.batchscope.ui.view.whatif;

import dev.batchscope.core.Words;
import dev.batchscope.core.service.Design;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.lab.Trial;
import dev.batchscope.replay.lab.Verdicts;
import dev.batchscope.replay.lab.WhatIfComparison;
import dev.batchscope.replay.lab.Yardstick;
import dev.batchscope.ui.widget.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** The baseline and the designs with their outcomes. A tick puts a run into the charts. */
final class DesignTable {
  /** With more runs than this, only the baseline and the best are ticked at first. */
  private static final int MAX_TICKED = 6;

  private static final List<Yardstick> COLUMNS =
      Yardstick.andTheApplication(
          Yardstick.LARGEST,
          Yardstick.WRITTEN,
          Yardstick.MESSAGES,
          Yardstick.WAIT,
          Yardstick.LATENESS,
          Yardstick.MEMORY,
          Yardstick.STREAMS,
          Yardstick.REACH);

  private final org.eclipse.swt.widgets.Table table;
  private final Map<String, Boolean> ticksByName = new HashMap<>();
  private List<Row> rows = List.of();

  private record Row(Optional<Design> design, Optional<Trial> trial) {}

  DesignTable(Composite parent, Consumer<Design> selected, Runnable ticked) {
    table =
        Widgets.filling(
            Widgets.named(
                new org.eclipse.swt.widgets.Table(
                    parent, SWT.CHECK | SWT.FULL_SELECTION | SWT.BORDER),
                "whatIf.designs"));
    table.setHeaderVisible(true);
    table.addListener(
        SWT.Selection,
        event -> {
          var item = (TableItem) event.item;
          Row row = rows.get(table.indexOf(item));
          if (event.detail == SWT.CHECK) {
            row.trial().ifPresent(trial -> ticksByName.put(trial.name(), item.getChecked()));
            ticked.run();
          } else {
            row.design().ifPresent(selected);
          }
        });
  }

  void show(List<Design> designs, Design selected, Optional<LabResults> results) {
    rows =
        Stream.concat(
                Stream.of(
                    new Row(Optional.empty(), results.map(last -> last.comparison().baseline()))),
                designs.stream()
                    .flatMap(
                        design -> {
                          List<Trial> trials =
                              results.map(last -> last.trialsOf(design)).orElse(List.of());
                          return trials.isEmpty()
                              ? Stream.of(new Row(Optional.of(design), Optional.empty()))
                              : trials.stream()
                                  .map(trial -> new Row(Optional.of(design), Optional.of(trial)));
                        }))
            .toList();
    List<Yardstick> measures =
        results
            .map(last -> COLUMNS.stream().filter(last.comparison().yardsticks()::contains).toList())
            .orElse(List.of());
    table.setRedraw(false);
    table.removeAll();
    showHeadings(measures);
    for (Row row : rows) {
      var item = new TableItem(table, SWT.NONE);
      item.setText(
          row.trial()
              .map(trial -> cells(trial, measures, results.orElseThrow().comparison()))
              .orElseGet(
                  () -> Stream.of(row.design().map(Design::name).orElse("Baseline"), "not run yet"))
              .map(Words::printable)
              .toArray(String[]::new));
      item.setChecked(
          row.trial()
              .filter(trial -> isTicked(trial, results.orElseThrow().comparison()))
              .isPresent());
    }
    Stream.of(table.getColumns()).forEach(TableColumn::pack);
    int place = rows.stream().map(Row::design).toList().indexOf(Optional.of(selected));
    table.select(place);
    // Outcomes are read from the baseline down, and a design that is still being written should be
    // in view.
    table.setTopIndex(place > 0 && rows.get(place).trial().isEmpty() ? place : 0);
    table.setRedraw(true);
  }

  private void showHeadings(List<Yardstick> measures) {
    // The last column is empty, because GTK stretches it.
    List<String> headings =
        Stream.of(
                Stream.of("Design", "Kind", "Fits"),
                measures.stream().map(Yardstick::heading),
                Stream.of(""))
            .flatMap(some -> some)
            .toList();
    if (!headings.equals(Stream.of(table.getColumns()).map(TableColumn::getText).toList())) {
      Stream.of(table.getColumns()).forEach(TableColumn::dispose);
      headings.forEach(
          heading ->
              new TableColumn(table, table.getColumnCount() < 3 ? SWT.LEFT : SWT.RIGHT)
                  .setText(heading));
    }
  }

  private static Stream<String> cells(
      Trial trial, List<Yardstick> measures, WhatIfComparison comparison) {
    return Stream.concat(
        Stream.of(
            trial.caption(),
            trial.standing().map(Setting.Standing::label).orElse(""),
            trial.outcome().batches() == 0 ? "" : Verdicts.fits(trial.outcome())),
        measures.stream()
            .map(
                measure -> {
                  OptionalDouble own = measure.of(trial.outcome());
                  OptionalDouble before = measure.of(comparison.baseline().outcome());
                  if (own.isEmpty()) {
                    return "";
                  }
                  boolean isAbsolute =
                      trial.isBaseline()
                          || before.isEmpty()
                          || measure == Yardstick.LARGEST
                          || !measure
                              .change(own.getAsDouble(), before.getAsDouble())
                              .equals("same");
                  return isAbsolute ? measure.write(own.getAsDouble()) : "same";
                }));
  }

  private boolean isTicked(Trial trial, WhatIfComparison comparison) {
    return ticksByName.getOrDefault(
        trial.name(),
        trial.isBaseline()
            || comparison.runs().size() <= MAX_TICKED
            || comparison.best().map(Trial::letter).equals(Optional.of(trial.letter())));
  }

  List<Trial> ticked(WhatIfComparison comparison) {
    return comparison.trials().stream().filter(trial -> isTicked(trial, comparison)).toList();
  }

  void forgetTicks() {
    ticksByName.clear();
  }

  void onOpen(Runnable action) {
    table.addListener(SWT.DefaultSelection, event -> action.run());
  }
}
