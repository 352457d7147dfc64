package dev.batchscope.ui.part;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.replay.Comparison;
import dev.batchscope.replay.Simulation;
import dev.batchscope.replay.Simulators;
import dev.batchscope.ui.model.OpenCase;
import dev.batchscope.ui.model.Tasks;
import dev.batchscope.ui.widget.ChartView;
import dev.batchscope.ui.widget.LogChoice;
import dev.batchscope.ui.widget.TableView;
import dev.batchscope.ui.widget.Widgets;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** Replays a log with other settings, and sets the runs beside what was observed. */
public final class WhatIfPart {
  private final OpenCase model;
  private final Tasks tasks;
  private final Simulators simulators;
  private final LogChoice log;
  private final SettingsForm form;
  private final Button start;
  private final Label problem;
  private final ChartView chart;
  private final TableView outcomes;
  private final Label notes;
  private Optional<Comparison> kept = Optional.empty();

  @Inject
  public WhatIfPart(
      Composite parent, OpenCase model, Tasks tasks, Simulators simulators, EPartService parts) {
    this.model = model;
    this.tasks = tasks;
    this.simulators = simulators;
    Composite page = Widgets.grid(parent, 1, 8);
    SashForm split = Widgets.filling(Widgets.split(page, SWT.HORIZONTAL));
    Composite left = Widgets.grid(split, 1, 0);
    log = new LogChoice(left, "whatIf.log", this::reset);
    Widgets.wide(log.control());
    form = new SettingsForm(left, this::run);
    problem = Widgets.wide(Widgets.named(Widgets.label(left, "problem", ""), "whatIf.problem"));
    Composite buttons = Widgets.grid(left, 2, 0);
    start = Widgets.button(buttons, "whatIf.run", "Run", this::run);
    Widgets.button(buttons, "whatIf.clear", "Clear runs", this::reset);
    SashForm results = Widgets.split(split, SWT.VERTICAL);
    chart = new ChartView(results, "whatIf.chart", new Navigation(parts)::reveal);
    Composite figures = Widgets.grid(results, 1, 0);
    outcomes = new TableView(figures, "whatIf.outcomes");
    Widgets.filling(outcomes.control());
    notes = Widgets.wide(Widgets.label(figures, "quiet", ""));
    results.setWeights(62, 38);
    split.setWeights(24, 76);
    model.watchCase(
        page,
        () -> {
          log.offer(model.current().map(analyzed -> analyzed.opened().logs()).orElse(List.of()));
          reset();
        });
  }

  /** Runs what a finding suggests. */
  void run(Finding.WhatIf whatIf) {
    if (log.chosen().filter(chosen -> chosen.name().equals(whatIf.log())).isEmpty()) {
      log.choose(whatIf.log());
      reset();
    }
    form.fill(whatIf.settings());
    run();
  }

  private Optional<Simulation> simulation() {
    return model
        .current()
        .flatMap(
            analyzed ->
                log.chosen()
                    .flatMap(
                        chosen -> simulators.find(analyzed.opened(), chosen, analyzed.options())));
  }

  private void reset() {
    tasks.cancel(this);
    kept = Optional.empty();
    Optional<Simulation> simulation = simulation();
    form.offer(simulation.map(Simulation::settings).orElse(List.of()));
    start.setEnabled(simulation.isPresent());
    outcomes.clear();
    Widgets.say(problem, "");
    Widgets.say(notes, "");
    chart.explain(
        simulation.isPresent()
            ? "Fill in a setting and press Run. A list of values gives one run for each."
            : "Open an input with a log to replay it.");
  }

  private void run() {
    List<String> assignments = form.assignments();
    Widgets.say(problem, "");
    simulation()
        .ifPresent(
            simulation ->
                tasks.run(
                    this,
                    progress -> simulation.run(assignments, false, progress),
                    this::show,
                    text -> Widgets.say(problem, text)));
  }

  private void show(Comparison latest) {
    Comparison all = kept.map(latest::after).orElse(latest);
    kept = Optional.of(all);
    Result result = all.toResult();
    chart.show(result.charts().get(0));
    outcomes.show(result.tables().get(0));
    Widgets.say(notes, result.tables().get(0).note());
  }

  @Focus
  void focus() {
    form.focus();
  }
}
