package dev.batchscope.ui.app;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Log;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.Scope;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.CaseLine;
import dev.batchscope.ui.widget.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Says what is open, and chooses the logs and clears the range that every view follows. */
final class ScopeRow {
  private final Scope scope;
  private final Combo log;
  private List<Log> logs = List.of();

  ScopeRow(Composite parent, WorkbenchModel workbench) {
    scope = workbench.scope();
    Composite row = Widgets.wide(Widgets.grid(parent, 3, 0));
    Label line = Widgets.wide(Widgets.named(new Label(row, SWT.NONE), "caseLine"));
    Button range = Widgets.button(row, "range", "", () -> scope.select(Range.ALL));
    range.setToolTipText("The selected range, which the views follow. Click to clear it.");
    log = Widgets.named(new Combo(row, SWT.READ_ONLY), "log");
    log.setToolTipText("The logs that the views show");
    GridDataFactory.swtDefaults().hint(178, SWT.DEFAULT).applyTo(log);
    log.addListener(
        SWT.Selection,
        event ->
            scope.show(
                Optional.of(log.getSelectionIndex())
                    .filter(place -> place > 0)
                    .map(place -> logs.get(place - 1))));
    Widgets.watch(
        row,
        workbench.openCase().changed,
        () -> {
          Optional<Analyzed> current = workbench.openCase().current();
          line.setText(Widgets.literal(current.map(CaseLine::of).orElse("No case is open.")));
          line.setToolTipText(line.getText());
          logs = current.map(analyzed -> analyzed.opened().allLogs()).orElse(List.of());
          log.setItems(
              Stream.concat(
                      Stream.of("All logs"), logs.stream().map(one -> Words.printable(one.name())))
                  .toArray(String[]::new));
          log.setEnabled(logs.size() > 1);
        });
    Widgets.watch(
        row,
        scope.changed,
        () -> {
          Range times = scope.times();
          log.select(scope.choice().log().map(logs::indexOf).orElse(-1) + 1);
          range.setText(
              times.equals(Range.ALL)
                  ? ""
                  : Words.time(times.from()).substring(11, 19)
                      + " + "
                      + Words.duration((double) (times.to() - times.from()))
                      + "  ✕");
          Widgets.show(range, !times.equals(Range.ALL));
          row.layout();
        });
  }
}
