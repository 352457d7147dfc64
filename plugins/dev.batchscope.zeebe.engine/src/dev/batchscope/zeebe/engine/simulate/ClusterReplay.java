package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Value;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One run over some logs. Each is replayed alone, unless another count of partitions shares their
 * work out anew.
 */
record ClusterReplay(List<Plan> plans, Tally tally) {
  void run() {
    Map<String, List<Plan>> groups =
        plans.stream()
            .collect(groupingBy(plan -> plan.log.group(), LinkedHashMap::new, Collectors.toList()));
    for (List<Plan> group : groups.values()) {
      Workers.replay(group, tally);
      group.forEach(plan -> tallyState(plan, tally));
      int partitions = partitionsFor(group);
      if (partitions == group.size()) {
        group.forEach(plan -> replay(List.of(plan), 1));
      } else {
        replay(group, partitions);
      }
    }
  }

  /** A state is measured where any run changes what it keeps. */
  static void tallyState(Plan plan, Tally tally) {
    long freed =
        MessageLifetimes.replay(plan, tally)
            + ExternalVariables.tally(plan.run, plan.workload.partition, tally);
    if (Stream.of(ApplicationChanges.MESSAGE_TTL, ApplicationChanges.EXTERNALIZE)
        .anyMatch(plan.run.interest().compared()::has)) {
      plan.workload
          .partition
          .store()
          .ifPresent(
              store ->
                  tally.add(
                      Metrics.STATE_BYTES, Math.max(0, store.total(Store.Family::bytes) - freed)));
    }
  }

  /** The partitions that take the work of these logs, which may be only some of the cluster's. */
  private int partitionsFor(List<Plan> group) {
    Plan first = group.get(0);
    Optional<Long> wanted = first.run.settings().get(EngineSettings.PARTITIONS);
    if (wanted.isEmpty()) {
      return group.size();
    }
    int present =
        Math.max(
            group.size(),
            group.stream().mapToInt(plan -> plan.workload.partitionCount()).max().orElse(1));
    tally.notModelled(
        "Every partition is taken to have a processor and a disk of its own, and every worker polls as often as before.");
    if (present > group.size()) {
      tally.note(
          "The logs are "
              + group.size()
              + " of "
              + Words.count(present, "partition")
              + ", so their work is shared among as large a part of the new count.");
    }
    if (wanted.get() * group.size() < present) {
      tally.notModelled(
          "Fewer partitions would also take the work of those whose logs are not replayed.");
    }
    return (int) Math.max(1, Math.round((double) wanted.get() * group.size() / present));
  }

  private void replay(List<Plan> group, int partitionCount) {
    var clock = new Clock();
    Progress progress = group.get(0).run.progress();
    List<Processor> partitions =
        IntStream.range(0, partitionCount)
            .mapToObj(number -> new Processor(group.get(number % group.size()), clock, tally))
            .toList();
    var routing = new Routing(partitions);
    List<StepSource> sources = new ArrayList<>();
    try {
      group.forEach(plan -> sources.add(new StepSource(plan, tally)));
      var feeds = new PriorityQueue<Feed>(Comparator.comparingDouble(Feed::time));
      IntStream.range(0, group.size())
          .forEach(
              number ->
                  feeds.add(
                      new Feed(
                          sources.get(number),
                          routing,
                          administeredBy(number, group, partitions),
                          clock)));
      for (Feed next = feeds.remove();
          next.time() < Double.POSITIVE_INFINITY;
          next = feeds.remove()) {
        clock.runUntil(next.time(), progress);
        next.deliver();
        feeds.add(next);
      }
      clock.runUntil(Double.POSITIVE_INFINITY, progress);
      sources.stream()
          .filter(unused -> !tally.isWatched())
          .forEach(
              source ->
                  source
                      .largestFitting()
                      .ifPresent(
                          bytes -> tally.set(Tally.LARGEST_FITTING, new Value.Whole(bytes))));
    } finally {
      sources.forEach(StepSource::close);
    }
  }

  /**
   * The first partition takes deployments from clients. Every other one gets them as one of the
   * other logs did.
   */
  private static List<Processor> administeredBy(
      int log, List<Plan> group, List<Processor> partitions) {
    int senders = group.get(0).log.partition() == 1 ? 1 : 0;
    return log < senders
        ? partitions.subList(0, 1)
        : IntStream.range(senders, partitions.size())
            .filter(number -> (number - senders) % (group.size() - senders) == log - senders)
            .mapToObj(partitions::get)
            .toList();
  }
}
