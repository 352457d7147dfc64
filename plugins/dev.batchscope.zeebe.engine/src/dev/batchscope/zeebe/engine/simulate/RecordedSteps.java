package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.engine.step.Steps;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.IdentitySetupValue;
import dev.batchscope.zeebe.model.fields.Intent;
import dev.batchscope.zeebe.model.fields.MessageBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.LongStream;

/** Reads logged batches as items, and splits them into the steps of their commands. */
final class RecordedSteps {
  final Records records;
  final ZeebeRecords details;
  private final Plan plan;
  private final Batches batches;
  private final Lengths lengths;
  private final Workload.Answers answers;
  private final boolean[] commands;
  private final boolean[] continuations;
  private final boolean[] activations;
  private long guessedSplits;

  RecordedSteps(Plan plan) {
    this.plan = plan;
    records = plan.log.records();
    details = plan.log.details();
    batches = plan.log.batches();
    lengths = new Lengths(plan, records, details);
    answers = plan.workload.answers();
    commands = records.kindsThat(Role.COMMAND);
    continuations = records.kindsThat(ProcessInstanceBatchValue.TYPE);
    activations =
        records.kindsThat(
            ProcessInstanceValue.ACTIVATE_ELEMENT
                .or(ProcessInstanceValue.TERMINATE_ELEMENT)
                .and(kind -> plan.hasMultiInstances));
  }

  long guessedSplits() {
    return guessedSplits;
  }

  /** The step that the log holds for a command; empty when it was never answered. */
  List<Item> of(Command command) {
    if (command.step == null) {
      long batch = answerTo(command.row);
      command.step = batch < 0 ? List.of() : firstStepOf(batch);
      // The broker may have been upgraded since it wrote the command.
      command.rule = batch < 0 ? command.rule : ruleOf(batches.firstRow(batch));
      if (IdentitySetupValue.TYPE.test(records.kind(command.row))) {
        command.step.stream()
            .map(Item::command)
            .filter(Objects::nonNull)
            .forEach(followUp -> followUp.mayJoin = false);
      }
    }
    return command.step;
  }

  /** The batch's first step. Its flagged commands get theirs, first in, first out. */
  List<Item> firstStepOf(long batch) {
    long first = batches.firstRow(batch);
    int count = batches.records(batch);
    SizeRule rule = ruleOf(first);
    List<Item> items = new ArrayList<>(count);
    for (long row = first; row < first + count; row++) {
      items.add(item(row, rule));
    }
    List<Item> firstStep = items;
    Command running = null;
    int start = 0;
    int nextResult = 0;
    for (int place = 0; place < count; place++) {
      Command flagged = items.get(place).command();
      if (flagged != null && flagged.joinedAsRecorded) {
        int from = Math.max(start, place) + 1;
        // Thousands of children may lie between, and only a chunk of them begins with a command.
        while (nextResult < count
            && (nextResult < from || items.get(nextResult).command() != null)) {
          nextResult++;
        }
        boolean writesChildren = ProcessInstanceBatchValue.TYPE.test(records.kind(flagged.row));
        int next =
            (int)
                (startOf(flagged.row, first + (writesChildren ? from : nextResult), first + count)
                    - first);
        if (next == count) {
          flagged.step = List.of();
          continue;
        }
        if (running == null) {
          firstStep = items.subList(0, next);
        } else {
          running.step = items.subList(start, next);
        }
        running = flagged;
        start = next;
      }
    }
    if (running != null) {
      running.step = items.subList(start, count);
    }
    return firstStep;
  }

  long batchOf(long row) {
    return batches.ofRow(row);
  }

  long firstRowOf(long batch) {
    return batches.firstRow(batch);
  }

  SizeRule ruleOf(long row) {
    return SizeRule.of(
        plan.otherVersion.orElse(details.version(row)), details.isClientCommand(row));
  }

  private Item item(long row, SizeRule rule) {
    long position = records.position(row);
    int kind = records.kindId(row);
    if (!commands[kind]) {
      return new Item(position, lengths.of(row), null);
    }
    var command = new Command(row, position, rule);
    command.client = details.isClientCommand(row);
    command.fansOut =
        continuations[kind]
            || (activations[kind]
                && details.elementType(row).equals(ElementTypes.MULTI_INSTANCE_BODY));
    command.isInFocus =
        command.fansOut
            && ProcessInstanceValue.ACTIVATE_ELEMENT.test(records.kind(row))
            && plan.isFocus(details.element(row));
    command.joinedAsRecorded = details.isProcessed(row);

    return new Item(position, lengths.of(row), command);
  }

  /** The row at which a flagged command's step begins, or {@code end} when none is found. */
  private long startOf(long command, long from, long end) {
    Kind kind = records.kind(command);
    if (MessageBatchValue.TYPE.test(kind)) {
      // It is the only follow-up in its batch, so its results come right after it.
      return from;
    }
    Optional<Intent> firstEvent = Steps.firstEventOf(kind);
    long key = records.key(command);
    for (long row = from; row < end; row++) {
      Kind other = records.kind(row);
      boolean sameSubject =
          key < 0 ? details.element(row).equals(details.element(command)) : records.key(row) == key;
      if (Role.REJECTION.test(other)
          ? sameSubject && other.is(kind.type(), kind.intent())
          : firstEvent.isPresent() && sameSubject && firstEvent.get().test(other)) {
        return row;
      }
      if (firstEvent.isEmpty() && isLikelyStart(command, kind, row, other)) {
        guessedSplits++;
        return row;
      }
    }
    guessedSplits++;
    return end;
  }

  private boolean isLikelyStart(long command, Kind kind, long row, Kind other) {
    if (ProcessInstanceBatchValue.TYPE.test(kind)) {
      Intent child =
          ProcessInstanceBatchValue.TERMINATE.test(kind)
              ? ProcessInstanceValue.TERMINATE_ELEMENT
              : ProcessInstanceValue.ACTIVATE_ELEMENT;
      return details.scope(row) == details.scope(command)
          && (ProcessInstanceBatchValue.TYPE.test(other) || child.test(other));
    }
    return Role.EVENT.test(other) && other.type().equals(kind.type());
  }

  /** The batch that answers the command in a row, or -1. */
  long answerTo(long commandRow) {
    return answers.to(commandRow);
  }

  boolean wasRejected(long commandRow) {
    long batch = answerTo(commandRow);
    return batch >= 0 && Role.REJECTION.test(records.kind(batches.firstRow(batch)));
  }

  /**
   * The process instance that a command is about, which often only its answer names. It is not
   * positive when there is none.
   */
  long instanceOf(long commandRow) {
    long batch = records.instance(commandRow) > 0 ? -1 : answerTo(commandRow);
    return batch < 0
        ? records.instance(commandRow)
        : LongStream.range(batches.firstRow(batch), batches.endRow(batch))
            .map(records::instance)
            .filter(instance -> instance > 0)
            .findFirst()
            .orElse(-1);
  }
}
