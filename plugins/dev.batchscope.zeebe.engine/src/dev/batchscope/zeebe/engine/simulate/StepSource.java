package dev.batchscope.zeebe.engine.simulate;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.model.fields.ConditionalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.MessageStartEventSubscriptionValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.SignalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The step of each command under a run's settings: as logged, reshaped, or rebuilt. */
final class StepSource implements AutoCloseable {
  /** What a deployment does to the start events of earlier versions, which is not rebuilt. */
  private static final Predicate<Kind> CLOSING_START_EVENTS =
      MessageStartEventSubscriptionValue.DELETED
          .or(SignalSubscriptionValue.DELETED)
          .or(ConditionalSubscriptionValue.DELETED)
          .or(TimerValue.CANCEL)
          .or(TimerValue.CANCELED);

  final RecordedSteps recorded;
  final Plan plan;
  final Gauges gauges;
  final Tally tally;
  private final ChildChunks children;
  private final RefusedSteps asChanged;

  /** Whether the run has another release or partition count. */
  private final boolean otherRules;

  private @Nullable Refused firstRefused;

  /** A step that its payload made too large, and the length of its command. */
  private record Refused(Demand demand, long commandLength) {}

  StepSource(Plan plan, Tally tally) {
    this.plan = plan;
    this.tally = tally;
    recorded = new RecordedSteps(plan);
    gauges = new Gauges(plan, tally);
    children = new ChildChunks(plan, recorded);
    OptionalInt partitions =
        plan.run.settings().get(EngineSettings.PARTITIONS).stream()
            .mapToInt(Long::intValue)
            .findFirst();
    asChanged = new RefusedSteps(plan.run, plan.otherVersion, partitions);
    otherRules = plan.otherVersion.isPresent() || partitions.isPresent();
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
    return recorded.firstStepOf(recorded.answerTo(command.row));
  }

  boolean overflowed(Command command) {
    return plan.workload.overflowed.containsKey(command.row) && recorded.answerTo(command.row) >= 0;
  }

  private List<Item> prepare(Command command) {
    List<Item> step = recorded.of(command);
    if (overflowed(command)) {
      Optional<Demand> refused = refusedBatchOf(command);
      refused
          .filter(demand -> firstRefused == null && demand.noun().equals(Demand.BYTE))
          .ifPresent(
              demand -> firstRefused = new Refused(demand, recorded.details.length(command.row)));
      tally.add(refused.isPresent() ? "rebuiltBatches" : "unexplainedRejections", 1);
      command.rebuilt = refused.isPresent();
      return refused
          .map(demand -> items(demand.batch(), step.get(0).position(), command))
          .orElse(step);
    }
    return otherRules && isAcceptedDeployment(command, step)
        ? redone(command, step)
        : children.regroup(command, step);
  }

  private Optional<Demand> refusedBatchOf(Command command) {
    Optional<Demand> asLogged = plan.workload.refusals.of(command.row);
    if (asLogged.isEmpty()) {
      tally.note(
          "Rebuilding stopped after "
              + RefusedSteps.MAX_REBUILT
              + " different rejections; later ones stay as they were logged.");
      return asLogged;
    }
    if (asLogged.get().batch().neededLimit() <= plan.run.options().limitOf(plan.log).bytes()) {
      // It failed for a reason that is not here, and would fail again.
      tally.note(
          "Some rejections could not be rebuilt above the limit, and stay as they were logged. If the broker's limit is lower, give it with --limit.");
      return Optional.empty();
    }
    tally.note(
        "Runs include the rejected batches, rebuilt. What an accepted one would have led to is not known.");
    // Another release's chunks of children are cut from the step as this one attempted it.
    return otherRules && !ProcessInstanceValue.TYPE.test(recorded.records.kind(command.row))
        ? asChanged.of(command.row)
        : asLogged;
  }

  private boolean isAcceptedDeployment(Command command, List<Item> step) {
    return command.client
        && DeploymentValue.CREATE.test(recorded.records.kind(command.row))
        && !step.isEmpty()
        && Role.EVENT.test(kindOf(step.get(0)));
  }

  private List<Item> redone(Command deployment, List<Item> logged) {
    Demand demand = asChanged.rebuilder.demandOf(deployment.row);
    if (demand.certainty() == Demand.Certainty.AT_LEAST) {
      tally.note("Deployments whose files cannot be read stay as they were logged.");
      return logged;
    }
    demand.notes().forEach(tally::note);
    return Stream.concat(
            items(demand.batch(), logged.get(0).position(), deployment).stream(),
            logged.stream().filter(item -> CLOSING_START_EVENTS.test(kindOf(item))))
        .toList();
  }

  private Kind kindOf(Item logged) {
    return recorded.records.kind(recorded.records.rowOf(logged.position()));
  }

  private List<Item> items(Rebuilt batch, long position, Command command) {

    List<Item> own = new ArrayList<>();
    List<Item> inner = new ArrayList<>();
    for (Rebuilt.Part part :
        batch
            .keepingOutside(plan.externalized)
            .with(plan.referring, plan.run.payloadScale())
            .parts()) {
      boolean areChildren =
          part.count() > 1
              && (ProcessInstanceValue.ACTIVATE_ELEMENT.test(part.kind())
                  || ProcessInstanceValue.TERMINATE_ELEMENT.test(part.kind()));
      (areChildren ? inner : own)
          .addAll(
              Collections.nCopies(
                  (int) part.count(), new Item(position, part.length(), null, part)));
    }
    return inner.isEmpty() ? own : children.regroupRebuilt(command, own, inner);
  }

  /**
   * How large the payload of the first refused step may be under the run's settings. The request
   * must fit too.
   */
  OptionalLong largestFitting() {
    if (firstRefused == null || !plan.externalized.isEmpty()) {
      return OptionalLong.empty();
    }
    long inRequest =
        plan.run.limitBytes()
            - SizeRule.of(plan.shapes.version(), true)
                .batchCharge(
                    SizeRule.stored(firstRefused.commandLength() - firstRefused.demand().amount()));
    OptionalLong inResults =
        firstRefused
            .demand()
            .changed(plan.referring, plan.chunker)
            .largestFitting(plan.resultLimit.bytes());
    return LongStream.concat(
            inResults.stream(), LongStream.of(inRequest).filter(bytes -> bytes < Limit.OFF / 2))
        .min();
  }

  @Override
  public void close() {

    asChanged.close();
    if (recorded.guessedSplits() > 0 && (plan.maxCommands != Plan.AS_RECORDED || plan.otherLimit)) {
      tally.note(
          "Where a step begins was estimated for "
              + Words.count(recorded.guessedSplits(), "command")
              + ".");
    }
  }
}
