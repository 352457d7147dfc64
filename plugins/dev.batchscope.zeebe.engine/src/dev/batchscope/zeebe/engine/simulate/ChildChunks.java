package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Kind;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/** Starts or ends the children of a scope in other portions than the log did. */
final class ChildChunks {

  /**
   * What one round of the outer multi-instance writes to start its sub-process, its variables and
   * the inner scope.
   */
  private static final int RECORDS_OF_A_ROUND = 15;

  private final Plan plan;
  private final RecordedSteps recorded;
  private final long continuationLength;
  private final boolean regroups;

  ChildChunks(Plan plan, RecordedSteps recorded) {
    this.plan = plan;
    this.recorded = recorded;
    continuationLength = plan.continuationLength();
    regroups = plan.regroupsChildren();
  }

  /** Gathers the children that a step and its chain of continuations write, and cuts them anew. */
  List<Item> regroup(Command command, List<Item> step) {
    if (!regroups) {
      return step;
    }
    Kind kind = recorded.records.kind(command.row);
    boolean continues = ProcessInstanceBatchValue.TYPE.test(kind);
    if (!continues
        && !ProcessInstanceValue.TERMINATE_ELEMENT.test(kind)
        && !(ProcessInstanceValue.ACTIVATE_ELEMENT.test(kind)
            && recorded
                .details
                .elementType(command.row)
                .equals(ElementTypes.MULTI_INSTANCE_BODY))) {
      return step;
    }
    Optional<Long> perBatch = portionOf(command);
    if (perBatch.isEmpty() && !(continues && plan.refillsChildren)) {
      return step;
    }
    long scope =
        continues ? recorded.details.scope(command.row) : recorded.records.key(command.row);
    List<Item> own = new ArrayList<>();
    List<Item> children = new ArrayList<>();
    Queue<List<Item>> chain = new ArrayDeque<>(List.of(step));
    for (List<Item> link = chain.poll(); link != null; link = chain.poll()) {
      for (Item item : link) {
        Command inner = item.command();
        if (inner == null && closesChain(item)) {
          continue;
        }
        if (inner == null || recorded.details.scope(inner.row) != scope) {
          own.add(item);
        } else if (ProcessInstanceBatchValue.TYPE.test(recorded.records.kind(inner.row))) {
          chain.add(recorded.of(inner));
        } else {
          children.add(item);
        }
      }
    }
    return children.size() <= nestedPortionOf(command).orElse(1L)
        ? step
        : cut(own, children, command, perBatch.orElse(EngineSettings.FILL), continues);
  }

  /** Whether it is the event at the end of a chain, which an older release does not write. */
  private boolean closesChain(Item event) {
    Kind kind = recorded.records.kind(recorded.records.rowOf(event.position()));
    return ProcessInstanceBatchValue.TYPE.test(kind)
        && Role.EVENT.test(kind)
        && plan.otherVersion
            .filter(version -> version.compareTo(plan.workload.version) < 0)
            .isPresent();
  }

  /** A rebuilt step, which held all its children at once. */
  List<Item> regroupRebuilt(Command command, List<Item> own, List<Item> children) {
    return cut(own, children, command, portionOf(command).orElse(EngineSettings.ALL), false);
  }

  private Optional<Long> portionOf(Command command) {
    return nestedPortionOf(command)
        .or(
            () ->
                plan.childrenPerBatch(
                    ProcessInstanceValue.TERMINATE_ELEMENT
                            .or(ProcessInstanceBatchValue.TERMINATE)
                            .test(recorded.records.kind(command.row))
                        ? Changes.CHUNKED_TERMINATION
                        : Changes.CHUNKED_ACTIVATION));
  }

  private Optional<Long> nestedPortionOf(Command command) {
    return Optional.ofNullable(plan.nested.get(recorded.details.element(command.row)))
        .filter(
            unused ->
                ProcessInstanceValue.ACTIVATE_ELEMENT.test(recorded.records.kind(command.row)));
  }

  /**
   * The scope's own records, followed by its children or by the command that begins on them.
   *
   * @param continues whether the command is a continuation, and so writes the first portion itself
   */
  private List<Item> cut(
      List<Item> own, List<Item> children, Command command, long perBatch, boolean continues) {
    SizeRule rule = command.rule;
    List<Item> step = new ArrayList<>(own);
    if (perBatch == EngineSettings.ALL) {
      step.addAll(children);
      return step;
    }
    boolean isNested = nestedPortionOf(command).isPresent();
    boolean fills = perBatch == EngineSettings.FILL;
    boolean oneByOne = perBatch == EngineSettings.ONE_BY_ONE;
    long free = Changes.FILL_MARGIN_BYTES + rule.recordCharge(continuationLength);
    List<Item> tail = step;
    for (int from = 0; from < children.size(); ) {
      List<Item> rest = children.subList(from, children.size());
      int count =
          fills
              ? plan.fitting(rest, free, child -> rule.recordCharge(child.length()))
              : oneByOne ? 1 : (int) Math.min(perBatch, rest.size());
      Command writer = command;
      if (from > 0 || !continues) {
        long position = rest.get(0).position();
        List<Item> portion = new ArrayList<>();
        writer = Command.madeUp(position, rule, portion);
        // Were it run in the same batch, batch processing would put the portions together again.
        writer.mayJoin = from == 0 || fills || oneByOne;
        tail.add(new Item(position, continuationLength, writer));
        tail = portion;
      }
      writer.fills = fills;
      writer.fansOut = true;
      if (isNested) {
        writer.beginsScope = true;
        tail.addAll(
            Collections.nCopies(
                RECORDS_OF_A_ROUND,
                new Item(writer.position, recorded.details.length(command.row), null)));
      }
      tail.addAll(rest.subList(0, count));
      from += count;
    }
    if (oneByOne) {
      // The event that closes the chain is as long as its commands.
      tail.add(new Item(children.get(children.size() - 1).position(), continuationLength, null));
    }
    return step;
  }
}
