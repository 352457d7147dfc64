package dev.batchscope.zeebe.engine.simulate;

import static java.util.Objects.requireNonNull;

import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/** One partition in a replay: commands enter its log, and one processor takes them in order. */
final class Processor {
  private record Scan(double millis, Runnable then) {}

  private record CheckerKey(Checker checker, StepSource source) {}

  private final Clock clock;
  private final Tally tally;
  private final Costs costs;
  private final long continuationLength;
  private final Map<CheckerKey, CheckerModel> checkers = new HashMap<>();
  private final Queue<Command> backlog = new ArrayDeque<>();
  private final Queue<Scan> blockingScans = new ArrayDeque<>();
  private final Queue<Command> joining = new ArrayDeque<>();

  /** The commands of the batch in hand whose work can be late. */
  private final List<Command> dueCommands = new ArrayList<>();

  private long backlogBytes;
  private double workedMillis;
  private double focusMillis;
  private boolean busy;
  private boolean scannedLast;

  /** What the next batch pays for its scans, and for an attempt that was rolled back. */
  private double extraMillis;

  /** {@code plan} gives the costs. */
  Processor(Plan plan, Clock clock, Tally tally) {
    this.clock = clock;
    this.tally = tally;
    costs = plan.workload.costs;
    continuationLength = plan.continuationLength();
    tally.worked(0, 0);
  }

  int backlog() {
    return backlog.size();
  }

  CheckerModel checker(Checker checker, StepSource source) {
    return checkers.computeIfAbsent(
        new CheckerKey(checker, source), unused -> new CheckerModel(checker, source, this));
  }

  /** Takes the time of a scan, on the processor or beside it, and then goes on. */
  void scan(double millis, boolean blocking, Runnable then) {
    tally.note(
        "A checker's scan is assumed to take what scan-cost and scan-key-cost say: by default 1 ms, and 2 us for each entry.");
    workedMillis += blocking ? millis : 0;
    tally.worked(millis, workedMillis);
    if (blocking) {
      blockingScans.add(new Scan(millis, then));
      wake();
    } else {
      clock.after(millis, then);
    }
  }

  /** Appends what a client, a checker or another partition writes. */
  void write(List<Item> commands, SizeRule rule, StepSource source) {
    var batch = new PendingBatch(rule);
    batch.add(commands, 0);
    while (!batch.isWritten()) {
      // Only checkers write several commands at once.
      append(
          batch.next(source.plan.chunker, continuationLength),
          rule,
          source,
          () -> commands.size() > 1 && commands.get(0).command() != null);
    }
    wake();
  }

  /** Queues a result whose command the log does not hold. */
  void queueOrphan(List<Item> result, SizeRule rule, StepSource source) {
    enqueue(Command.madeUp(result.get(0).position(), rule, result), source);
    wake();
  }

  /**
   * Begins the next piece of work, unless one is under way. Blocking scans take turns with
   * commands.
   */
  private void wake() {
    if (busy) {
      return;
    }
    Command command = backlog.peek();
    double readyIn =
        command == null
            ? Double.POSITIVE_INFINITY
            : command.writtenAt + costs.delay() - clock.now();
    if (!blockingScans.isEmpty() && !(scannedLast && readyIn <= 0)) {
      Scan scan = blockingScans.remove();
      scannedLast = true;
      occupy(scan.millis(), scan.then());
    } else if (command != null && readyIn > 0) {
      busy = true;
      clock.after(readyIn, () -> process(backlog.remove()));
    } else if (command != null) {
      process(backlog.remove());
    }
  }

  private void process(Command command) {
    scannedLast = false;
    StepSource source = requireNonNull(command.source);
    Plan plan = source.plan;
    PendingBatch batch = command.remainder == null ? batchOf(command, source) : command.remainder;
    if (batch.isWritten()) {
      backlogBytes -= command.storedBytes;
      occupy(0, command.whenProcessed);
      return;
    }
    tally.turnTo(plan.run);
    if (command.client) {
      tally.waited(command.position, command.writtenAt, clock.now() - command.writtenAt);
    }
    if (focusMillis > command.focusMillisBefore) {
      tally.peak(
          Metrics.QUEUE_WAIT,
          Math.min(focusMillis - command.focusMillisBefore, clock.now() - command.writtenAt));
    }
    PendingBatch.Chunk chunk = batch.next(plan.chunker, continuationLength);
    double millis = costs.of(chunk.commands(), chunk.storedBytes()) + extraMillis;
    extraMillis = 0;
    workedMillis += millis;
    tally.worked(millis, workedMillis);
    // The engine gives a batch up as soon as it passes the limit, so it never holds more.
    tally.holds(backlogBytes + Math.min(chunk.storedBytes(), plan.workingLimit));
    for (Command due : dueCommands) {
      tally.late(due.position, due.dueAt, clock.now() + millis - due.dueAt);
    }
    dueCommands.clear();
    occupy(
        millis,
        () -> {
          focusMillis += batch.isInFocus ? millis : 0;
          finish(command, batch, chunk);
        });
  }

  private void finish(Command command, PendingBatch batch, PendingBatch.Chunk chunk) {
    StepSource source = requireNonNull(command.source);
    backlogBytes -= command.storedBytes;
    append(chunk, batch.rule, source, () -> batch.filled || wasFilled(chunk, source));
    if (chunk.cut()) {
      // Behind whatever reached the log meanwhile, which is the point of cutting. It still needs
      // the command's payload.
      Command continuation = Command.madeUp(command.position, batch.rule, List.of());
      continuation.remainder = batch;
      continuation.whenProcessed = command.whenProcessed;
      continuation.storedBytes = command.storedBytes;
      enqueue(continuation, source);
      return;
    }
    boolean isRefused =
        command.rebuilt && !batch.rule.fits(chunk.chargedBytes(), source.plan.resultLimit.bytes());
    if (command.rebuilt
        && source.plan.isFocus(source.plan.workload.overflowed.getOrDefault(command.row, ""))) {
      tally.add(Metrics.REFUSED, isRefused ? 1 : 0);
      tally.peak(Metrics.REFUSED_SHARE, source.plan.resultLimit.shareOf(chunk.chargedBytes()));
    }
    if (isRefused) {
      write(source.refusalOf(command), batch.rule, source);
    }
    command.whenProcessed.run();
  }

  private static boolean wasFilled(PendingBatch.Chunk chunk, StepSource source) {
    Item first = chunk.items().get(0);
    ZeebeLog log = source.plan.log;
    return first.rebuilt() == null
        && log.isFilledOnPurpose(
            log.batches().ofRow(source.recorded.records.rowOf(first.position())));
  }

  /** Batch processing: follow-up commands run first in, first out, while the limits allow. */
  private PendingBatch batchOf(Command initial, StepSource steps) {
    Plan plan = steps.plan;
    // Looking the step up settles the rule.
    steps.of(initial);
    var batch = new PendingBatch(initial.rule);
    int run = 0;
    joining.clear();
    dueCommands.clear();
    for (Command command = initial; command != null; command = joining.poll()) {
      List<Item> step = steps.of(command);
      if (run > 0 && !plan.chunker.cuts() && !batch.hasRoomFor(step, plan.workingLimit)) {
        // The engine rolls back and runs only the commands that had fitted.
        tally.add("retries", 1);
        extraMillis += costs.perCommand() * (batch.commands() + command.work);
        break;
      }
      command.joined = run++ > 0;
      extraMillis += command.scanMillis;
      batch.add(step, command.work);
      batch.filled |= command.fills;
      followLateness(command, step);
      if (command.isInFocus) {
        batch.isInFocus = true;
        followFocus(command, step);
      }
      for (Item item : step) {
        Command followUp = item.command();
        if (followUp != null
            && (plan.maxCommands == Plan.AS_RECORDED
                ? followUp.joinedAsRecorded
                : followUp.mayJoin
                    && run + joining.size() < plan.maxCommands
                    && !steps.overflowed(followUp))) {
          joining.add(followUp);
        }
      }
    }
    return batch;
  }

  /** The children of a multi-instance are due from the moment at which it began. */
  private void followLateness(Command command, List<Item> step) {
    if (command.fansOut) {
      double began = Double.isNaN(command.dueAt) ? clock.now() : command.dueAt;
      step.stream()
          .map(Item::command)
          .filter(Objects::nonNull)
          .forEach(child -> child.dueAt = began);
    } else if (!Double.isNaN(command.dueAt)) {
      dueCommands.add(command);
    }
  }

  /** All that work in focus leads to is in focus too. */
  private void followFocus(Command command, List<Item> step) {
    List<Command> followUps = step.stream().map(Item::command).filter(Objects::nonNull).toList();
    followUps.forEach(followUp -> followUp.isInFocus = true);
    if (command.fansOut) {
      long children =
          (command.beginsScope ? 0 : command.siblings)
              + step.stream().filter(Item::isChild).count();
      followUps.forEach(followUp -> followUp.siblings = children);
      tally.peak(Metrics.CHILDREN, (double) children);
    }
  }

  private void append(
      PendingBatch.Chunk chunk, SizeRule rule, StepSource source, BooleanSupplier filledOnPurpose) {
    Item first = chunk.items().get(0);
    tally.turnTo(source.plan.run);
    source.gauges.measure(
        first.command() != null && first.command().client,
        chunk.storedBytes(),
        chunk.chargedBytes(),
        chunk.chargedBytes() + rule.reserve());
    tally.measured(
        first.position(),
        clock.now(),
        chunk.items().size(),
        chunk.storedBytes(),
        chunk.chargedBytes(),
        filledOnPurpose);
    tally.trace(
        first.position(),
        () -> chunk.items().stream().map(item -> item.toPart(rule)).toList(),
        chunk.chargedBytes());
    if (chunk.cut()) {
      tally.add("continuations", 1);
    }
    for (Item item : chunk.items()) {
      Command command = item.command();
      if (command != null && !command.joined) {
        command.storedBytes = SizeRule.stored(item.length());
        enqueue(command, source);
      }
    }
    tally.holds(backlogBytes);
    tally.backlog(first.position(), clock.now(), backlog.size());
  }

  private void enqueue(Command command, StepSource source) {
    command.source = source;
    command.writtenAt = clock.now();
    command.focusMillisBefore = focusMillis;
    backlogBytes += command.storedBytes;
    backlog.add(command);
  }

  private void occupy(double millis, Runnable then) {
    busy = true;
    clock.after(
        millis,
        () -> {
          then.run();
          busy = false;
          wake();
        });
  }
}
