package dev.batchscope.ui.app;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.ui.model.Analyzed;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Navigation;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/**
 * The two rows at the top: the usual commands and the search box, and then what is open and what of
 * it is shown.
 */
public final class CaseBar {
  private static final Pattern QUERY =
      Pattern.compile("(?i)\\s*+(?:select|from|with|summarize)\\s");

  private final WorkbenchModel workbench;
  private final IEclipseContext context;
  private final Text search;
  private final Text limit;

  @Inject
  public CaseBar(
      Composite parent,
      WorkbenchModel workbench,
      Navigation navigation,
      MWindow window,
      MApplication application) {
    this.workbench = workbench;
    context = application.getContext();
    context.set(CaseBar.class, this);
    OpenCase model = workbench.openCase();
    Composite rows = Widgets.grid(parent, 1, 5);
    Composite bar = Widgets.wide(Widgets.grid(rows, 10, 0));
    button(bar, "openFile", "file", "Open…", WindowCommand.OPEN_FILE);
    button(bar, "openFolder", "folder", "Folder…", WindowCommand.OPEN_FOLDER);
    button(bar, "willItFit", View.FIT.id(), "Will it fit?", WindowCommand.FIT);
    Button reply = button(bar, "reply", View.REPLY.id(), "Reply", WindowCommand.REPLY);
    Button report = button(bar, "report", "report", "Report…", WindowCommand.REPORT);
    report.setToolTipText("One HTML file for the ticket, with no payload content");
    Button back = button(bar, "back", "back", "", WindowCommand.BACK);
    Button forward = button(bar, "forward", "forward", "", WindowCommand.FORWARD);
    search =
        Widgets.field(
            bar,
            "search",
            "Search: a key, a pasted error, a name, a filter or SQL",
            typed -> search(typed, navigation));
    // A field of one line would lose the further lines of a pasted error.
    search.addListener(
        SWT.Verify,
        event -> {
          event.doit = event.text.strip().lines().count() < 2;
          String pasted = event.text;
          if (!event.doit) {
            search.getDisplay().asyncExec(() -> search(pasted, navigation));
          }
        });
    Widgets.label(bar, "", "Limit");
    limit = Widgets.field(bar, "limit", "such as 10MB", this::applyLimit);
    GridDataFactory.swtDefaults().hint(130, SWT.DEFAULT).applyTo(limit);
    limit.setToolTipText(
        "No log stores its limit. Type the real one, such as 10MB, and press Enter.\nFor several systems, write SYSTEM=SIZE for each, with commas between them.");
    new ScopeRow(rows, workbench);
    WindowFrame.install(shell(), window, workbench, navigation);
    Widgets.watch(
        bar,
        navigation.moved,
        () -> {
          back.setEnabled(navigation.canGo(true));
          forward.setEnabled(navigation.canGo(false));
        });
    Widgets.watch(
        bar,
        model.changed,
        () -> {
          Stream.of(limit, reply, report)
              .forEach(control -> control.setEnabled(model.current().isPresent()));
          limit.setText(model.setup().limits().line());
          search.setText("");
        });
    // Saving a case gives it a file, and says so in a message.
    Widgets.watch(
        bar,
        model.messageChanged,
        () ->
            window.setLabel(
                Stream.of(
                        model.file().map(file -> String.valueOf(file.getFileName())),
                        model.current().map(Analyzed::longTitle),
                        Optional.of("Batchscope"))
                    .flatMap(Optional::stream)
                    .map(name -> Words.printable(Words.shortened(name, 70)))
                    .collect(joining(" – "))));
  }

  private Button button(Composite bar, String id, String icon, String text, WindowCommand command) {
    Button button =
        Widgets.iconButton(bar, id, icon, text, new CommandHandler(command, context)::execute);
    button.setToolTipText(command.label.replace("&", ""));
    return button;
  }

  private static void search(String typed, Navigation navigation) {
    if (!typed.isBlank()) {
      navigation.go(
          QUERY.matcher(typed).lookingAt() ? View.SQL : View.SEARCH, new Place.Typed(typed));
    }
  }

  private void applyLimit(String typed) {
    OpenCase model = workbench.openCase();
    try {
      model.setLimits(GivenLimits.parseLine(typed, model.services()::systems));
    } catch (InputException wrong) {
      model.report("Size limit: " + wrong.getMessage());
    }
  }

  Shell shell() {
    return search.getShell();
  }

  void focusSearch() {
    search.setFocus();
    search.selectAll();
  }

  void focusLimit() {
    limit.setFocus();
  }
}
