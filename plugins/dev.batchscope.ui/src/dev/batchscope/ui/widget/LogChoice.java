package dev.batchscope.ui.widget;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import java.util.List;
import java.util.Optional;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Picks one of a case's logs. */
public final class LogChoice {
  private final Combo combo;
  private List<Log> logs = List.of();

  public LogChoice(Composite parent, String id, Runnable changed) {
    combo = Widgets.named(new Combo(parent, SWT.READ_ONLY), id);
    combo.setToolTipText("The log to show");
    combo.addListener(SWT.Selection, event -> changed.run());
  }

  public Control control() {
    return combo;
  }

  /** Keeps the choice when the same logs are offered again. */
  public void offer(List<Log> all) {
    if (!all.equals(logs)) {
      logs = all;
      combo.setItems(all.stream().map(log -> Words.printable(log.name())).toArray(String[]::new));
      combo.select(0);
    }
    combo.setEnabled(all.size() > 1);
    combo.requestLayout();
  }

  public void choose(String name) {
    combo.select(logs.stream().map(Log::name).toList().indexOf(name));
  }

  public Optional<Log> chosen() {
    return combo.getSelectionIndex() < 0
        ? Optional.empty()
        : Optional.of(logs.get(combo.getSelectionIndex()));
  }
}
