package dev.batchscope.ui.part;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.ui.Handlers;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.OptionalLong;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** The bar at the top: what is open, and the size limit in force. */
public final class CaseBar {
  private final OpenCase model;
  private final Label title;
  private final Text limit;

  @Inject
  public CaseBar(Composite parent, OpenCase model, MWindow window) {
    this.model = model;
    Composite bar = Widgets.grid(parent, 6, 6);
    Widgets.button(
        bar,
        "openFile",
        "Open File…",
        () -> new Handlers.OpenFile().execute(bar.getShell(), model));
    Widgets.button(
        bar,
        "openFolder",
        "Open Folder…",
        () -> new Handlers.OpenFolder().execute(bar.getShell(), model));
    Widgets.button(bar, "openDemo", "Demo", model::openDemo);
    title = Widgets.wide(Widgets.named(new Label(bar, SWT.NONE), "caseTitle"));
    title.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DEFAULT_FONT));
    Widgets.label(bar, "", "Size limit");
    limit = Widgets.named(new Text(bar, SWT.BORDER), "limit");
    GridDataFactory.swtDefaults().hint(220, SWT.DEFAULT).applyTo(limit);
    limit.setToolTipText(
        "No log stores its limit. Type the real one, such as 10MB, and press Enter.");
    limit.addListener(SWT.DefaultSelection, event -> applyLimit());
    model.watchCase(
        bar,
        () -> {
          Optional<Analyzed> current = model.current();
          String name = Words.shortened(current.map(Analyzed::title).orElse(""), 70);
          title.setText(Widgets.literal(name));
          window.setLabel(name.isEmpty() ? "Batchscope" : Words.printable(name) + " – Batchscope");
          limit.setEnabled(current.isPresent());
          limit.setText(
              current
                  .map(analyzed -> analyzed.options().limit())
                  .filter(OptionalLong::isPresent)
                  .map(bytes -> Bytes.setting(bytes.getAsLong()))
                  .orElse(""));
          limit.setMessage(
              current
                  .flatMap(analyzed -> analyzed.opened().logs().stream().findFirst())
                  .map(log -> log.defaultLimit().describe())
                  .orElse(""));
        });
  }

  private void applyLimit() {
    try {
      model.setLimit(
          limit.getText().isBlank()
              ? OptionalLong.empty()
              : OptionalLong.of(Bytes.parse(limit.getText())));
    } catch (InputException wrong) {
      model.report("Size limit: " + wrong.getMessage());
    }
  }
}
