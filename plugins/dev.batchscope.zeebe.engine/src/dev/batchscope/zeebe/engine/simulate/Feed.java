package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import dev.batchscope.core.model.Kind;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.Metrics;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.fields.CheckpointValue;
import dev.batchscope.zeebe.model.fields.CommandDistributionValue;
import dev.batchscope.zeebe.model.fields.DeploymentDistributionValue;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.IdentitySetupValue;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.SizeRule;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Hands the arrivals of one log to the partitions of a replay, as often as the load asks for. */
final class Feed {
  /** These are not traffic, so more load does not repeat them. */
  private static final Predicate<Kind> ADMINISTRATION =
      DeploymentValue.TYPE
          .or(DeploymentDistributionValue.TYPE)
          .or(CommandDistributionValue.TYPE)
          .or(CheckpointValue.TYPE)
          .or(IdentitySetupValue.TYPE);

  /**
   * Each copy of the traffic is shifted as a whole, which keeps its rhythm, and by so little that a
   * burst stays a burst.
   */
  private static final double MAX_SHIFT_MILLIS = 100;

  /** The timer checker scans no more often than this. */
  private static final double TIMER_RESOLUTION_MILLIS = 100;

  private final StepSource source;
  private final Reactions reactions;
  private final double spreadMillis;
  private final Routing routing;
  private final Clock clock;
  private final Load load;
  private final Arrivals arrivals;
  private final Optional<RetimedExpiry> retimed;
  private final List<Processor> administered;
  private final Map<Kind, Long> arrived = new HashMap<>();
  private long entries;

  /** {@code administered} are the partitions that get this log's deployments and the like. */
  Feed(StepSource source, Routing routing, List<Processor> administered, Clock clock) {
    this.source = source;
    this.routing = routing;
    this.administered = administered;
    this.clock = clock;
    Plan plan = source.plan;
    load = Load.of(plan.run);
    reactions = plan.reactions;
    spreadMillis = plan.run.settings().get(ApplicationChanges.SPREAD_TIMERS).orElse(0.0);
    retimed =
        plan.run
            .settings()
            .get(EngineSettings.TTL_INTERVAL)
            .map(interval -> new RetimedExpiry(plan, source, interval));
    arrivals =
        new Arrivals(
            plan,
            source.recorded,
            checker -> retimed.isEmpty() || !checker.equals(Optional.of(Checker.MESSAGE_EXPIRY)));
  }

  /** When the next one arrives; infinite after the last. */
  double time() {
    return Math.min(
        reactions.time(),
        retimed.isEmpty() ? arrivals.time() : Math.min(retimed.get().time(), arrivals.time()));
  }

  void deliver() {
    if (reactions.time() <= time()) {
      react(reactions.take());
      return;
    }
    if (retimed.isPresent() && retimed.get().time() <= arrivals.time()) {
      List<Due> due = retimed.get().take();
      // An expiry has no follow-up command, so its copies can share it.
      share(Checker.MESSAGE_EXPIRY, copy -> due);
      return;
    }
    Optional<Checker> writer = arrivals.checker();
    if (writer.isPresent()) {
      deliverRun(writer.get());
    } else {
      if (!reactions.drops(arrivals.firstRow())) {
        deliverCommand();
      }
      arrivals.advance();
    }
  }

  private void deliverRun(Checker writer) {
    SizeRule rule = arrivals.rule();
    LongList writes = arrivals.takeUntil(arrivals.time());
    CheckerModel only = routing.partitions().get(0).checker(writer, source);
    if (routing.partitions().size() == 1
        && !load.isChanged()
        && only.keepsItsWrites()
        && !spreads(writer)
        && !(writer == Checker.JOB_TIMEOUT && reactions.dropsAny())) {
      List<List<Item>> items = arrivals.itemsOf(writes);
      countRepeats(
          writer,
          () ->
              items.stream()
                  .flatMap(List::stream)
                  .map(Item::command)
                  .filter(command -> command != null && source.recorded.wasRejected(command.row))
                  .count());
      only.recordedRun(items, rule, clock.now());
    } else {
      share(writer, copy -> Due.in(arrivals.itemsOf(writes), source, clock.now()));
    }
  }

  /** Gives each partition's checker its part of a run. */
  private void share(Checker checker, IntFunction<List<Due>> run) {
    Map<Processor, List<Due>> shares = new LinkedHashMap<>();
    long first = entries;
    for (int copy = 0; copy < Math.ceil(load.factor()); copy++) {
      entries = first;
      for (Due entry : run.apply(copy)) {
        source.plan.run.progress().check();
        if (copy < load.copies(entries++) && !reactions.drops(entry.row())) {
          Processor partition = routing.of(entry.row(), copy, source);
          List<Due> share = shares.computeIfAbsent(partition, unused -> new ArrayList<>());
          if (!entry.isRepeat() || isRepeated(checker, partition, share.size())) {
            share.add(entry);
          }
        }
      }
    }
    shares.forEach(
        (partition, share) -> {
          countRepeats(checker, () -> share.stream().filter(Due::isRepeat).count());
          if (spreads(checker)) {
            spread(share, partition.checker(checker, source));
          } else {
            partition.checker(checker, source).found(share);
          }
        });
  }

  private void countRepeats(Checker checker, LongSupplier repeats) {
    if (source.plan.isFocus(checker.label())) {
      source.tally.add(Metrics.NEEDLESS_COMMANDS, repeats.getAsLong());
    }
  }

  private boolean spreads(Checker checker) {
    return checker == Checker.TIMER && spreadMillis > 0;
  }

  /** The timers of one scan come due evenly, and each later scan finds its part of them. */
  private void spread(List<Due> timers, CheckerModel checker) {
    long scans = (long) Math.max(1, spreadMillis / TIMER_RESOLUTION_MILLIS);
    IntStream.range(0, timers.size())
        .boxed()
        .collect(
            groupingBy(
                number -> number * scans / timers.size(),
                TreeMap::new,
                mapping(timers::get, Collectors.toList())))
        .forEach(
            (scan, due) ->
                clock.after(
                    (double) scan * TIMER_RESOLUTION_MILLIS,
                    () ->
                        checker.found(due.stream().map(timer -> timer.at(clock.now())).toList())));
  }

  private void react(List<Reactions.Arrival> now) {
    Map<CheckerModel, List<Due>> found = new LinkedHashMap<>();
    for (Reactions.Arrival arrival : now) {
      Processor partition = routing.of(arrival.row(), arrival.copy(), source);
      if (!(arrival instanceof Reactions.MadeUp madeUp)) {
        arrive(source.recorded.batchOf(arrival.row()), partition);
        continue;
      }
      long position = source.recorded.records.position(madeUp.row());
      SizeRule rule = source.recorded.ruleOf(madeUp.row());
      List<Item> result = List.of(new Item(position, madeUp.resultLength(), null));
      madeUp
          .checker()
          .ifPresentOrElse(
              checker ->
                  found
                      .computeIfAbsent(
                          partition.checker(checker, source), unused -> new ArrayList<>())
                      .add(
                          new Due(
                              madeUp.row(),
                              position,
                              madeUp.commandLength(),
                              result,
                              rule,
                              checker != Checker.MESSAGE_EXPIRY
                                  || !Changes.MESSAGES_EXPIRE_IN_ONE_COMMAND.include(
                                      source.plan.shapes.version()),
                              0,
                              false,
                              clock.now())),
              () ->
                  partition.write(
                      List.of(
                          new Item(
                              position,
                              madeUp.commandLength(),
                              Command.madeUp(position, rule, result))),
                      rule,
                      source));
    }
    found.forEach(CheckerModel::found);
  }

  /** A batch that is the result of a command that was compacted away is only queued. */
  private void arrive(long batch, Processor partition) {
    List<Item> items = source.recorded.firstStepOf(batch);
    long first = source.recorded.firstRowOf(batch);
    if (source.recorded.records.cause(first) >= 0) {
      partition.queueOrphan(items, source.recorded.ruleOf(first), source);
    } else {
      partition.write(items, source.recorded.ruleOf(first), source);
    }
  }

  /** A checker repeats only what still waits, and on more partitions less does. */
  private boolean isRepeated(Checker checker, Processor partition, int alreadyFound) {
    return !source.plan.suppressesRepeats()
        && ((routing.partitions().size() == 1 && !spreads(checker))
            || alreadyFound < partition.backlog());
  }

  private void deliverCommand() {
    long batch = arrivals.batch();
    Consumer<Processor> arrive = partition -> arrive(batch, partition);
    if (!load.isChanged() && routing.partitions().size() == 1 && administered.size() == 1) {
      arrive.accept(routing.partitions().get(0));
      return;
    }
    if (ADMINISTRATION.test(arrivals.kind())) {
      administered.forEach(arrive);
      return;
    }
    int copies = load.copies(arrived.merge(arrivals.kind(), 1L, Long::sum) - 1);
    for (int copy = 0; copy < copies; copy++) {
      Processor partition = routing.of(arrivals.firstRow(), copy, source);
      if (copy == 0) {
        arrive.accept(partition);
      } else {
        clock.after(MAX_SHIFT_MILLIS * Load.shift(copy), () -> arrive.accept(partition));
      }
    }
  }
}
