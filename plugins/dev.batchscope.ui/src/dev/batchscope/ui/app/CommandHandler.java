package dev.batchscope.ui.app;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.app.PinText;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.model.CaseActions;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Navigation;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.View;
import dev.batchscope.ui.view.findings.ChecksPart;
import dev.batchscope.ui.widget.Offers;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;

/** Carries out one of the window's commands. */
public final class CommandHandler {
  private static final Set<WindowCommand> NEED_A_CASE =
      EnumSet.of(
          WindowCommand.ADD_FILE,
          WindowCommand.ADD_FOLDER,
          WindowCommand.SAVE,
          WindowCommand.SAVE_AS,
          WindowCommand.REPORT,
          WindowCommand.CLOSE,
          WindowCommand.COPY_REQUEST,
          WindowCommand.PIN,
          WindowCommand.PROVE,
          WindowCommand.PROVE_ALL,
          WindowCommand.FILTER,
          WindowCommand.LIMIT,
          WindowCommand.CLEAR_RANGE);

  private final WindowCommand command;
  private final IEclipseContext context;

  CommandHandler(WindowCommand command, IEclipseContext context) {
    this.command = command;
    this.context = context;
  }

  private <T> T get(Class<T> type) {
    return requireNonNull(context.get(type));
  }

  @CanExecute
  public boolean isEnabled() {
    return (command == WindowCommand.BACK || command == WindowCommand.FORWARD)
        ? get(Navigation.class).canGo(command == WindowCommand.BACK)
        : !NEED_A_CASE.contains(command)
            || get(WorkbenchModel.class).openCase().current().isPresent();
  }

  @Execute
  public void execute() {
    WorkbenchModel workbench = get(WorkbenchModel.class);
    Navigation navigation = get(Navigation.class);
    CaseActions actions = workbench.actions();
    Shell shell = get(CaseBar.class).shell();
    switch (command) {
      case OPEN_FILE -> actions.openFiles();
      case OPEN_FOLDER -> actions.openFolder();
      case OPEN_DEMO -> actions.openDemo();
      case ADD_FILE -> actions.add(workbench.prompts().files());
      case ADD_FOLDER -> actions.add(workbench.prompts().folder().stream().toList());
      case SAVE -> actions.save();
      case SAVE_AS -> actions.saveAs();
      case REPORT -> actions.exportReport();
      case EXPORT_TABLE -> offer(Offers.Offer.CSV, shell);
      case EXPORT_PICTURE -> offer(Offers.Offer.PICTURE, shell);
      case CLOSE -> actions.close();
      case QUIT -> shell.close();
      case COPY -> offer(Offers.Offer.COPY, shell);
      case COPY_REQUEST -> ChecksPart.copyRequest(workbench, shell);
      case PIN -> pin(workbench.openCase(), navigation);
      case PROVE ->
          selectedFinding(workbench, navigation)
              .ifPresentOrElse(
                  finding -> workbench.conclusions().prove(List.of(finding)),
                  () -> workbench.openCase().confirm("First select a finding."));
      case PROVE_ALL ->
          workbench
              .conclusions()
              .prove(workbench.openCase().current().orElseThrow().result().findings());
      case FILTER -> filter(navigation);
      case LIMIT -> get(CaseBar.class).focusLimit();
      case CLEAR_RANGE -> workbench.scope().select(Range.ALL);
      case SEARCH -> get(CaseBar.class).focusSearch();
      case BACK, FORWARD -> navigation.step(command == WindowCommand.BACK);
      case MAXIMISE ->
          get(PartLayout.class).toggleMaximised(navigation.partOf(navigation.current()));
      case MOVE_RIGHT, MOVE_DOWN ->
          get(PartLayout.class)
              .moveAside(
                  navigation.partOf(navigation.current()), command == WindowCommand.MOVE_RIGHT);
      case RESET_LAYOUT -> resetLayout(workbench, navigation);
      case THEME -> workbench.preferences().setDark(!workbench.preferences().isDark());
      case HELP -> navigation.go(View.MANUAL, helpOn(workbench, navigation));
      case ABOUT -> about(shell);
      default -> navigation.show(View.valueOf(command.name()));
    }
  }

  private void offer(Offers.Offer offer, Shell shell) {
    Offers.of(shell.getDisplay().getFocusControl(), offer)
        .ifPresentOrElse(
            Runnable::run,
            () ->
                get(WorkbenchModel.class)
                    .openCase()
                    .confirm("First click the table, picture or text that is meant."));
  }

  private static void pin(OpenCase model, Navigation navigation) {
    Stream.of(
            navigation.destination().place() instanceof Place.At at ? at.ref() : Ref.NONE,
            navigation.inspected().ref())
        .filter(ref -> !PinText.of(ref).isEmpty())
        .findFirst()
        .ifPresentOrElse(
            ref -> {
              model.togglePin(ref);
              model.confirm(
                  (model.setup().pins().contains(ref) ? "Pinned " : "Unpinned ")
                      + Cells.place(ref)
                      + ".");
            },
            () -> model.confirm("First select a finding, a record, a column family or a key."));
  }

  private static void filter(Navigation navigation) {
    if (!navigation.destination().focusFilter()) {
      navigation.show(View.RECORDS);
      navigation.destination().focusFilter();
    }
  }

  private void resetLayout(WorkbenchModel workbench, Navigation navigation) {
    get(PartLayout.class).reset();
    workbench.preferences().resetLayout();
    navigation.show(navigation.current());
  }

  private static Optional<Finding> selectedFinding(
      WorkbenchModel workbench, Navigation navigation) {
    View view = navigation.current();
    Ref selected =
        view == View.SUMMARY
            ? navigation.inspected().ref()
            : navigation.destination().place() instanceof Place.At at ? at.ref() : Ref.NONE;
    return workbench
        .openCase()
        .current()
        .flatMap(
            analyzed ->
                selected instanceof Ref.ToFinding finding
                    ? analyzed.result().finding(finding.ref())
                    : Optional.empty());
  }

  /** The rule of the selected finding, or else what the manual says of the view. */
  private static Place helpOn(WorkbenchModel workbench, Navigation navigation) {
    View view = navigation.current();
    return selectedFinding(workbench, navigation)
        .<Place>map(finding -> new Place.RulePage(finding.id()))
        .orElse(
            new Place.Page(
                view == View.SQL
                    ? "sql"
                    : view == View.COMPARE
                        ? "compare"
                        : view == View.PLUGINS ? "plugins" : "workbench",
                switch (view) {
                  case SUMMARY, FINDINGS, CHECKS -> "the-first-screen";
                  case LIST, EXPLAIN, SEARCH -> "search-and-explain";
                  case SIZES, DUPLICATES, TIMELINE -> view.id();
                  case STREAMS -> "job-streams";
                  case LINES, SETTINGS -> "log-lines-and-settings";
                  case BATCHES, RECORDS, STATE, TABLES -> "tables-and-charts";
                  case LAB -> "the-what-if-lab";
                  case REPLY -> "the-reply";
                  case FIT, QUERY -> "will-it-fit";
                  case OUTLINE, INSPECTOR, NOTES, INPUTS, SQL, COMPARE, PLUGINS, MANUAL -> "";
                }));
  }

  private static void about(Shell shell) {
    Version version = FrameworkUtil.getBundle(CommandHandler.class).getVersion();
    MessageDialog.openInformation(
        shell,
        "About Batchscope",
        "Batchscope "
            + version.getMajor()
            + "."
            + version.getMinor()
            + "."
            + version.getMicro()
            + "\n\nMeasures a broker's log and state. It only reads, and opens no network connection.\n\nUnder the Apache License 2.0. THIRD-PARTY-NOTICES.md in the installation lists the libraries that it bundles.");
  }
}
