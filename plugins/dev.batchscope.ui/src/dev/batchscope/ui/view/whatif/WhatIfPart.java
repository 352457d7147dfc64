package dev.batchscope.ui.view.whatif;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.service.Design;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.lab.ComparisonReport;
import dev.batchscope.replay.lab.Experiment;
import dev.batchscope.replay.lab.Forecast;
import dev.batchscope.replay.lab.Goal;
import dev.batchscope.replay.lab.Lab;
import dev.batchscope.replay.lab.LabCharts;
import dev.batchscope.replay.lab.Variant;
import dev.batchscope.replay.lab.Verdicts;
import dev.batchscope.ui.model.WorkbenchModel;
import dev.batchscope.ui.view.Destination;
import dev.batchscope.ui.view.Place;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;

/**
 * The what-if lab: designs, their outcomes beside the baseline, and the charts that compare them.
 */
public final class WhatIfPart implements Destination {
  private static final List<String> USUAL_GOALS =
      List.of("headroom=20%", "wait=100ms", "lateness=5s", "memory=64MiB");

  private final ViewSite site;
  private final WorkbenchModel workbench;
  private final Designs designs;
  private final Composite page;
  private final ScopeBar scope;
  private final SettingsForm form;
  private final Label problem;
  private final Button start;
  private final Button cancel;
  private final Combo questions;
  private final DesignTable table;
  private final Label verdict;
  private final LabTabs tabs;
  private final List<Control> needResults = new ArrayList<>();
  private List<Simulator.Question> offered = List.of();
  private Optional<LabResults> results = Optional.empty();

  @Inject
  public WhatIfPart(ViewSite site) {
    this.site = site;
    workbench = site.workbench();
    designs = new Designs(workbench.openCase());
    page = site.page();
    Composite bar = Widgets.wide(Widgets.row(page));
    scope = new ScopeBar(bar, workbench, this::rescope);
    questions = Widgets.named(new Combo(bar, SWT.READ_ONLY), "whatIf.questions");
    questions.addListener(SWT.Selection, event -> ask(questions.getSelectionIndex() - 1));
    addExports(bar);
    SashForm split = Widgets.filling(Widgets.split(page, SWT.VERTICAL));
    Composite top = Widgets.grid(split, 2, 0);
    table = new DesignTable(top, this::select, this::ticked);
    addDesignButtons(Widgets.grid(top, 1, 0));
    Composite bottom = Widgets.grid(split, 1, 0);
    verdict = Widgets.wide(Widgets.named(Widgets.label(bottom, "", ""), "whatIf.verdict"));
    tabs = new LabTabs(bottom, site);
    form = new SettingsForm(tabs.editorArea(), this::runDesigns, this::edited);
    table.onOpen(tabs::showEditor);
    problem = Widgets.problem(page, "whatIf.problem");
    Composite buttons = Widgets.wide(Widgets.row(page));
    start = Widgets.button(buttons, "whatIf.run", "Run", this::runDesigns);
    cancel = Widgets.button(buttons, "whatIf.cancel", "Cancel", () -> stop("Cancelled."));
    addSearches(buttons);
    site.keep(split, "whatIf.designs", 28, 72);
    site.captionWith(scope::caption);
    // A hidden lab is reset late, and its run must not outlive the limit that it began under.
    Widgets.watch(page, workbench.openCase().changed, () -> stop(""));
    site.followCase(this::reset);
    site.followScope(scope::followTimeline);
  }

  private void addDesignButtons(Composite row) {
    GridDataFactory.fillDefaults().applyTo(row);
    Widgets.button(
        row, "whatIf.add", "New design", () -> add(new Design(Design.USUAL_NAME, List.of())));
    Widgets.button(row, "whatIf.copy", "Copy", () -> add(designs.selected()));
    Widgets.button(
        row,
        "whatIf.delete",
        "Delete",
        () -> {
          designs.deleteSelected();
          showDesigns();
          results.ifPresent(last -> runDesigns());
        });
    Stream.of(row.getChildren()).forEach(GridDataFactory.fillDefaults()::applyTo);
  }

  private void addSearches(Composite row) {
    Combo goal = Widgets.named(new Combo(row, SWT.DROP_DOWN), "whatIf.goal");
    goal.setItems(USUAL_GOALS.toArray(String[]::new));
    goal.select(0);
    goal.setToolTipText(
        "The goals to meet or keep, separated by spaces. The times are 99th percentiles.");
    Widgets.button(
        row,
        "whatIf.search",
        "Find the smallest change",
        () ->
            run(goal.getText().isBlank() ? USUAL_GOALS.get(0) : goal.getText(), Optional.empty()));
    for (Forecast.Growth growth : Forecast.Growth.values()) {
      // Under the usual goal, a forecast asks when a limit breaks, and not when it comes near.
      Widgets.button(
              row,
              "whatIf.forecast." + growth.label(),
              "Forecast " + growth.label(),
              () ->
                  run(
                      goal.getText().equals(USUAL_GOALS.get(0)) ? "" : goal.getText(),
                      Optional.of(growth)))
          .setToolTipText("Says at what growth the first limit, or the goal, breaks");
    }
  }

  private void addExports(Composite row) {
    needResults.add(
        Widgets.button(row, "whatIf.export", "Export chart…", () -> tabs.exportChart()));
    needResults.add(
        Widgets.button(
            row,
            "whatIf.report",
            "Report…",
            () ->
                results
                    .map(LabResults::comparison)
                    .ifPresent(
                        comparison ->
                            workbench
                                .actions()
                                .exportReport(
                                    "Batchscope what-if: "
                                        + workbench.openCase().current().orElseThrow().title(),
                                    new ComparisonReport(comparison)
                                        .toResult(
                                            new LabCharts(comparison, table.ticked(comparison))
                                                .forReport())))));
  }

  private Optional<Lab> lab(Lab.Scope wanted) {
    return workbench
        .openCase()
        .current()
        .map(
            analyzed ->
                new Lab(
                    workbench.openCase().services().extensions(),
                    analyzed.opened(),
                    analyzed.options(),
                    wanted));
  }

  @Override
  public void go(Place place) {
    if (place instanceof Place.Suggested suggested) {
      run(suggested.whatIf());
    }
  }

  private void run(Finding.WhatIf suggestion) {
    workbench.openCase().setWhatIf(suggestion.log(), designs.all());
    designs.adopt(List.of(new Design("Suggested fix", suggestion.settings())));
    reset();
    runDesigns();
  }

  private void rescope() {
    boolean hadResults = results.isPresent() || cancel.isEnabled();
    reset();
    if (hadResults) {
      runDesigns();
    }
  }

  private void reset() {
    stop("");
    results = Optional.empty();
    shareTicked();
    table.forgetTicks();
    scope.offer(lab(Lab.Scope.ALL).map(Lab::logs).orElse(List.of()));
    Optional<Lab> lab = lab(scope.scope()).filter(Lab::isUsable);
    scope.offerPayload(lab.filter(Lab::takesRefusedPayload).isPresent());
    Set<String> used =
        designs.all().stream()
            .flatMap(design -> design.assignments().stream())
            .map(SettingsForm::nameOf)
            .collect(toSet());
    form.offer(
        lab.stream()
            .flatMap(one -> one.settings().all().stream())
            .filter(setting -> setting.applies() || used.contains(setting.name()))
            .toList());
    offered = lab.map(Lab::questions).orElse(List.of());
    questions.setItems(
        Stream.concat(Stream.of("Ask a question…"), offered.stream().map(Simulator.Question::title))
            .toArray(String[]::new));
    questions.select(0);
    Widgets.show(questions, !offered.isEmpty());
    questions.requestLayout();
    needResults.forEach(control -> control.setEnabled(false));
    page.setEnabled(lab.isPresent());
    Widgets.say(
        verdict,
        lab.isEmpty()
            ? "Open an input with a log to replay it."
            : (offered.isEmpty() ? "Fill" : "Ask a question, or fill")
                + " in a setting and press Run. A list of values, such as 10,100,1000, makes a sweep.");
    tabs.clear();
    showDesigns();
  }

  private void ask(int question) {
    if (question >= 0) {
      designs.adopt(offered.get(question).designs().stream().map(Design::parse).toList());
      reset();
      questions.select(question + 1);
      runDesigns();
    }
  }

  private void add(Design design) {
    designs.add(design);
    showDesigns();
    tabs.showEditor();
    form.focus();
  }

  private void select(Design design) {
    designs.select(design);
    form.show(design);
  }

  private void edited() {
    designs.edit(form.design());
    showRuns();
  }

  private void showDesigns() {
    form.show(designs.selected());
    showRuns();
  }

  /**
   * The button says how many runs it starts. What is wrong with a design is said when it is
   * pressed, and not while typing.
   */
  private void showRuns() {
    table.show(designs.all(), designs.selected(), results);
    int runs;
    try {
      runs =
          designs.filled().isEmpty()
              ? 0
              : lab(scope.scope())
                  .map(lab -> Variant.all(designs.filled(), List.of(), lab.settings()).size())
                  .orElse(0);
    } catch (InputException wrong) {
      runs = 0;
    }
    start.setText(runs < 2 ? "Run" : "Start " + runs + " runs");
    start.requestLayout();
  }

  private void ticked() {
    results.ifPresent(last -> tabs.tick(table.ticked(last.comparison())));
    shareTicked();
  }

  /** The report and the reply show the ticked designs. */
  private void shareTicked() {
    workbench
        .conclusions()
        .setDesigns(
            results
                .map(LabResults::comparison)
                .map(comparison -> comparison.only(table.ticked(comparison))));
  }

  private void runDesigns() {
    run("", Optional.empty());
  }

  private void run(String goals, Optional<Forecast.Growth> forecast) {
    stop("");
    List<Design> wanted = designs.filled();
    boolean searches = !goals.isBlank() || forecast.isPresent();
    lab(scope.scope())
        .ifPresent(
            lab -> {
              cancel.setEnabled(true);
              site.tasks()
                  .run(
                      this,
                      progress ->
                          lab.run(
                              new Experiment(
                                  wanted,
                                  List.of(),
                                  Stream.of(goals.split("[,;\\s]+(?=[a-z]+\\s*=)", -1))
                                      .filter(goal -> !goal.isBlank())
                                      .map(Goal::parse)
                                      .toList(),
                                  forecast,
                                  Set.of()),
                              progress),
                      comparison -> {
                        List<Design> found =
                            searches
                                ? comparison.finds().stream()
                                    .map(find -> find.variant().toDesign())
                                    .toList()
                                : List.of();
                        if (!found.isEmpty()) {
                          designs.replace(found);
                          form.show(designs.selected());
                        }
                        show(
                            new LabResults(
                                lab,
                                Stream.concat(wanted.stream(), found.stream()).toList(),
                                searches ? comparison.withFinds() : comparison));
                      },
                      this::stop);
            });
  }

  private void stop(String reason) {
    site.tasks().cancel(this);
    cancel.setEnabled(false);
    Widgets.say(problem, reason);
  }

  private void show(LabResults latest) {
    stop("");
    results = Optional.of(latest);
    needResults.forEach(control -> control.setEnabled(true));
    showRuns();
    Widgets.say(verdict, String.join(" ", new Verdicts(latest.comparison()).brief()));
    tabs.show(latest, table.ticked(latest.comparison()));
    shareTicked();
  }

  @Focus
  void focus() {
    start.setFocus();
  }
}
