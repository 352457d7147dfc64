package dev.batchscope.zeebe.engine.sim;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Kind;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.rebuild.Rebuilder;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.record.SizeRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The step of each command under a run's settings: as logged, reshaped, or rebuilt. */
final class StepSource implements AutoCloseable {
  /** Each rebuilding takes passes over the log. Equal commands share one. */
  private static final int MOST_REBUILT = 100;

  final RecordedSteps recorded;
  private final Plan plan;
  private final Tally tally;
  private final ChildChunks children;
  private final Rebuilder asLogged;
  private final Rebuilder asChanged;
  private final boolean redoesDeployments;
  private final Map<List<Object>, Rebuilt> rebuilt = new HashMap<>();

  StepSource(Plan plan, Tally tally) {
    this.plan = plan;
    this.tally = tally;
    recorded = new RecordedSteps(plan);
    children = new ChildChunks(plan, recorded);
    OptionalInt partitions =
        plan.run.settings().get(EngineSettings.PARTITIONS).stream()
            .mapToInt(Long::intValue)
            .findFirst();
    asLogged = new Rebuilder(plan.run.opened(), plan.log, plan.run.progress());
    asChanged =
        new Rebuilder(
            plan.run.opened(), plan.log, plan.otherVersion, partitions, plan.run.progress());
    redoesDeployments = plan.otherVersion.isPresent() || partitions.isPresent();
  }

  /** What the command produces, or would have produced had it not overflowed. */
  List<Item> of(Command command) {
    if (!command.prepared) {
      command.step = prepare(command);
      command.prepared = true;
    }
    return requireNonNull(command.step);
  }

  /** What the log holds in place of a step that overflowed. */
  List<Item> refusalOf(Command command) {
    return recorded.firstStepOf(plan.workload.answerTo(command.row));
  }

  boolean overflowed(Command command) {
    return plan.workload.overflows.containsKey(command.row)
        && plan.workload.answerTo(command.row) >= 0;
  }

  private List<Item> prepare(Command command) {
    List<Item> step = recorded.of(command);
    if (overflowed(command)) {
      // A step that should have fitted failed for a reason that is not here, and would fail again.
      Optional<List<Item>> whole =
          rebuild(command, asLogged)
              .filter(batch -> batch.neededLimit() > plan.run.options().limitOf(plan.log).bytes())
              .flatMap(
                  batch ->
                      recorded.records.kind(command.row).type().equals("PROCESS_INSTANCE")
                          ? Optional.of(batch)
                          : rebuild(command, asChanged))
              .map(batch -> items(batch, step.get(0).position(), command.rule));
      tally.add(whole.isPresent() ? "rebuiltBatches" : "unexplainedRejections", 1);
      tally.note(
          whole.isPresent()
              ? "Runs include the rejected batches, rebuilt. What an accepted one would have led to is not known."
              : "Some rejections could not be rebuilt above the limit, and stay as they were logged.");
      command.rebuilt = whole.isPresent();
      return whole.orElse(step);
    }
    if (redoesDeployments
        && command.client
        && recorded.records.kind(command.row).is("DEPLOYMENT", "CREATE")
        && !step.isEmpty()
        && isAccepted(command)) {
      return rebuild(command, asChanged)
          .map(batch -> items(batch, step.get(0).position(), command.rule))
          .orElse(step);
    }
    return plan.childrenPerBatch.isPresent() ? children.regroup(command, step) : step;
  }

  private boolean isAccepted(Command command) {
    return recorded
        .records
        .kind(plan.log.batches().firstRow(plan.workload.answerTo(command.row)))
        .role()
        .equals(Names.EVENT);
  }

  private Optional<Rebuilt> rebuild(Command command, Rebuilder rebuilder) {
    long row = command.row;
    Kind kind = recorded.records.kind(row);
    // Whether a deployment is new depends on those before it.
    List<Object> subject =
        List.of(
            rebuilder,
            kind,
            recorded.details.length(row),
            recorded.details.element(row),
            recorded.details.name(row),
            overflowed(command) ? -1 : row);
    if (rebuilt.size() >= MOST_REBUILT && !rebuilt.containsKey(subject)) {
      tally.note(
          "Rebuilding stopped after "
              + MOST_REBUILT
              + " batches; later ones stay as they were logged.");
      return Optional.empty();
    }
    return Optional.of(rebuilt.computeIfAbsent(subject, unused -> rebuilder.demandOf(row).batch()));
  }

  private List<Item> items(Rebuilt batch, long position, SizeRule rule) {
    boolean referring = plan.run.isOn(CommonSettings.REFERENCES);
    List<Item> own = new ArrayList<>();
    List<Item> inner = new ArrayList<>();
    for (Rebuilt.Part part : batch.parts()) {
      boolean areChildren =
          part.count() > 1
              && (part.kind().intent().equals("ACTIVATE_ELEMENT")
                  || part.kind().intent().equals("TERMINATE_ELEMENT"));
      (areChildren ? inner : own)
          .addAll(
              Collections.nCopies(
                  (int) part.count(),
                  new Item(
                      position,
                      referring ? Rebuilt.lengthWithReferences(part) : part.length(),
                      null,
                      part)));
    }
    return inner.isEmpty() ? own : children.cut(own, inner, rule);
  }

  @Override
  public void close() {
    asLogged.close();
    asChanged.close();
    if (recorded.guessedSplits() > 0 && plan.maxCommands != Plan.AS_RECORDED) {
      tally.note(
          "Where a step begins was estimated for "
              + Words.count(recorded.guessedSplits(), "command")
              + " that are not element commands.");
    }
  }
}
