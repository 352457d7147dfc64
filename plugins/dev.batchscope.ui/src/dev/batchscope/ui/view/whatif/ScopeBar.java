package dev.batchscope.ui.view.whatif;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.widget.Widgets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/**
 * Chooses what the lab replays: all logs or one, all their time or the selected range, and a
 * refused payload.
 */
final class ScopeBar {
  private static final String ADD_PAYLOAD = "Add a refused payload…";

  private final WorkbenchModel workbench;
  private final Combo log;
  private final Button range;
  private final Button payloadButton;
  private final Runnable changed;
  private Range followed;
  private List<Log> logs = List.of();
  private Optional<Path> payload = Optional.empty();

  ScopeBar(Composite parent, WorkbenchModel workbench, Runnable changed) {
    this.workbench = workbench;
    OpenCase model = workbench.openCase();
    log = Widgets.named(new Combo(parent, SWT.READ_ONLY), "whatIf.log");
    log.setLayoutData(new RowData(170, SWT.DEFAULT));
    log.setToolTipText("The logs to replay");
    log.addListener(
        SWT.Selection,
        event -> {
          model.setWhatIf(
              log.getSelectionIndex() == 0 ? "" : logs.get(log.getSelectionIndex() - 1).name(),
              model.setup().designs());
          changed.run();
        });
    range = Widgets.named(new Button(parent, SWT.CHECK), "whatIf.range");
    range.setText("Only the selected range");
    range.setSelection(true);
    this.changed = changed;
    followed = workbench.scope().times();
    range.addListener(SWT.Selection, event -> changed.run());
    payloadButton =
        Widgets.button(
            parent,
            "whatIf.payload",
            ADD_PAYLOAD,
            () -> {
              setPayload(
                  payload.isPresent()
                      ? Optional.empty()
                      : workbench.prompts().files().stream().findFirst());
              changed.run();
            });
    payloadButton.setToolTipText(
        "A payload that was refused never reached the log. This adds it to every run.");
  }

  /** Offers the logs of a case, and selects the one that its setup names. */
  void offer(List<Log> replayable) {
    if (!logs.equals(replayable)) {
      setPayload(Optional.empty());
    }
    logs = replayable;
    log.setItems(
        Stream.concat(Stream.of("All logs"), logs.stream().map(one -> Words.printable(one.name())))
            .toArray(String[]::new));
    log.select(chosenLog().map(logs::indexOf).orElse(-1) + 1);
    log.setEnabled(logs.size() > 1);
  }

  void offerPayload(boolean isTaken) {
    Widgets.show(payloadButton, isTaken || payload.isPresent());
  }

  void followTimeline() {
    Widgets.show(range, !workbench.scope().times().equals(Range.ALL));
    boolean hasMoved = !followed.equals(workbench.scope().times());
    followed = workbench.scope().times();
    if (hasMoved && range.getSelection()) {
      changed.run();
    }
  }

  private void setPayload(Optional<Path> file) {
    payload = file;
    payloadButton.setText(
        file.map(
                one ->
                    "Remove "
                        + Widgets.literal(Words.shortened(String.valueOf(one.getFileName()), 30)))
            .orElse(ADD_PAYLOAD));
    payloadButton.requestLayout();
  }

  private Optional<Log> chosenLog() {
    return logs.stream()
        .filter(one -> one.name().equals(workbench.openCase().setup().whatIfLog()))
        .findFirst();
  }

  private Range times() {
    return range.getSelection() ? workbench.scope().times() : Range.ALL;
  }

  /** What is replayed, for an exported picture. */
  String caption() {
    return Stream.of(
            workbench.openCase().current().map(Analyzed::title),
            chosenLog().map(Log::name),
            Optional.of(times())
                .filter(times -> !times.equals(Range.ALL))
                .map(times -> new Span(times.from(), times.to()).describe()))
        .flatMap(Optional::stream)
        .collect(joining(", "));
  }

  Lab.Scope scope() {
    Range times = times();
    return new Lab.Scope(chosenLog(), new Span(times.from(), times.to()), payload);
  }
}
