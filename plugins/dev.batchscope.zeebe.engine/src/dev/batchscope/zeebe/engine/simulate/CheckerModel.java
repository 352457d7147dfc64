package dev.batchscope.zeebe.engine.simulate;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.service.Arguments;
import dev.batchscope.zeebe.engine.rebuild.Demands;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.fields.MessageBatchValue;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One checker: it scans for due entries, and writes commands for them in batches. */
final class CheckerModel {
  private static final double YIELD_AFTER_MILLIS = 50;

  private static final int LONG_LIST_HEADER_BYTES = 2;

  private final Plan plan;
  private final Processor partition;
  private final boolean isInFocus;
  private final StepSource steps;
  private final Optional<Long> batchLimit;
  private final Optional<Boolean> singleCommand;
  private final boolean blocking;
  private final boolean reshapes;
  private final boolean chains;
  private final long keysPerScan;
  private final double scanMillis;
  private final double keyMillis;
  private final long blankListLength;
  private final Deque<Due> due = new ArrayDeque<>();
  private boolean busy;

  CheckerModel(Checker checker, StepSource steps, Processor partition) {
    plan = steps.plan;
    this.steps = steps;
    this.partition = partition;
    isInFocus = plan.isFocus(checker.label());
    Arguments settings = plan.run.settings();
    batchLimit = plan.checkerBatch();
    singleCommand =
        settings
            .get(EngineSettings.CHECKER_SINGLE_COMMAND)
            .or(
                () ->
                    plan.changed(Changes.MESSAGES_EXPIRE_IN_ONE_COMMAND)
                        .filter(unused -> checker == Checker.MESSAGE_EXPIRY));
    blocking =
        !settings
            .get(EngineSettings.CHECKER_ASYNC)
            .orElseGet(() -> checker.isAsynchronous(plan.log.settings(), plan.shapes.version()));
    scanMillis = settings.get(EngineSettings.SCAN_COST).orElse(EngineSettings.DEFAULT_SCAN_MILLIS);
    keyMillis =
        settings.get(EngineSettings.SCAN_KEY_COST).orElse(EngineSettings.DEFAULT_SCAN_KEY_MILLIS);
    boolean yields =
        checker == Checker.TIMER
            && settings
                .get(EngineSettings.CHECKER_YIELD)
                .orElseGet(
                    () ->
                        plan.log.settings().number(KnownSetting.YIELDING_TIMER_CHECKER).orElse(0)
                            == 1);
    keysPerScan = yields ? Math.max(1, (long) (YIELD_AFTER_MILLIS / keyMillis)) : Long.MAX_VALUE;
    reshapes =
        batchLimit.isPresent()
            || singleCommand.isPresent()
            || (yields && settings.has(EngineSettings.CHECKER_YIELD))
            || plan.otherLimit
            || plan.suppressesRepeats()
            || (checker == Checker.MESSAGE_EXPIRY
                && plan.changed(Changes.PROCESSOR_SCANS_FOR_EXPIRY).isPresent());
    chains = checker == Checker.MESSAGE_EXPIRY && plan.chainsExpiry();
    blankListLength = plan.shapes.lengthOf(plan.shapes.of(MessageBatchValue.TYPE).build());
  }

  /** Whether the run's settings leave this checker's logged writes as they are. */
  boolean keepsItsWrites() {
    return !reshapes;
  }

  /** A run that the log holds. An export shows it as one write for each command. */
  void recordedRun(List<List<Item>> writes, SizeRule rule, double dueAt) {
    writes.stream()
        .flatMap(List::stream)
        .map(Item::command)
        .filter(command -> command != null && !steps.recorded.wasRejected(command.row))
        .forEach(command -> command.dueAt = dueAt);
    partition.scan(
        scanMillis + keyMillis * writes.stream().mapToInt(List::size).sum(),
        blocking,
        () -> writes.forEach(commands -> write(commands, rule)));
  }

  private void write(List<Item> commands, SizeRule rule) {
    commands.stream()
        .map(Item::command)
        .filter(Objects::nonNull)
        .forEach(command -> command.isInFocus = isInFocus);
    partition.write(commands, rule, steps);
  }

  void found(List<Due> entries) {
    if (chains && !entries.isEmpty()) {
      partition.scan(
          scanMillis, blocking, () -> write(List.of(chain(entries)), entries.get(0).rule()));
      return;
    }
    due.addAll(entries);
    if (!busy) {
      scanOn();
    }
  }

  private void scanOn() {
    busy = !due.isEmpty();
    if (!busy) {
      return;
    }
    Due first = due.element();
    boolean single = singleCommand.orElse(!first.ownCommand());
    long most = Math.min(keysPerScan, batchLimit.orElse(Long.MAX_VALUE));
    // One command for many keys is bounded by its results, which share a batch.
    int count =
        plan.fitting(
            () -> due.stream().limit(most).iterator(),
            single ? Changes.FILL_MARGIN_BYTES : framing(first.rule()),
            entry ->
                single ? resultCharge(entry) : entry.rule().recordCharge(entry.commandLength()));
    List<Due> taken = Stream.generate(due::remove).limit(count).toList();
    List<Item> commands =
        single
            ? List.of(listing(taken))
            : taken.stream()
                .map(
                    entry ->
                        new Item(
                            entry.position(), entry.commandLength(), entry.command(entry.step())))
                .toList();
    partition.scan(
        scanMillis + keyMillis * count,
        blocking,
        () -> {
          write(commands, first.rule());
          if (batchLimit.isPresent()) {
            requireNonNull(commands.get(commands.size() - 1).command()).whenProcessed =
                this::scanOn;
          } else {
            scanOn();
          }
        });
  }

  /** A batch that is aligned and must stay below the limit loses a whole word to that. */
  private static long framing(SizeRule rule) {
    return rule.batchCharge(rule.reserve());
  }

  private Item listing(List<Due> entries) {
    Due first = entries.get(0);
    Command command =
        first.command(entries.stream().flatMap(entry -> entry.step().stream()).toList());
    command.fills = true;
    command.work = first.ownCommand() ? entries.size() : 1;
    return new Item(
        first.position(),
        blankListLength + LONG_LIST_HEADER_BYTES + (long) Demands.KEY_BYTES * entries.size(),
        command);
  }

  /**
   * Commands that each scan, expire up to the limit and write the next, which may join the batch.
   */
  private Item chain(List<Due> entries) {
    Due first = entries.get(0);
    long most =
        batchLimit.orElse(
            first.loggedLimit() > 0 ? first.loggedLimit() : (long) Changes.DEFAULT_EXPIRY_LIMIT);
    // The fitted costs already hold the scans of a logged chain.
    double furtherScans =
        first.loggedLimit() > 0 ? Math.max(0, 1 - (double) most / first.loggedLimit()) : 1;
    List<Item> head = new ArrayList<>();
    List<Item> tail = head;
    for (int from = 0; from < entries.size(); ) {
      List<Due> rest = entries.subList(from, (int) Math.min(entries.size(), from + most));
      int count = plan.fitting(rest, Changes.FILL_MARGIN_BYTES, CheckerModel::resultCharge);
      List<Item> step = new ArrayList<>();
      rest.subList(0, count).forEach(entry -> step.addAll(entry.step()));
      Command command = rest.get(0).command(step);
      command.fills = true;
      command.work = first.ownCommand() ? count : 1;
      // Each scan starts over and passes the removed entries again: on average, half of the run.
      command.scanMillis = furtherScans * (scanMillis + keyMillis * entries.size() / 2);
      tail.add(new Item(command.position, blankListLength, command));
      tail = step;
      from += count;
    }
    return head.get(0);
  }

  private static long resultCharge(Due entry) {
    return entry.step().stream().mapToLong(item -> entry.rule().recordCharge(item.length())).sum();
  }
}
