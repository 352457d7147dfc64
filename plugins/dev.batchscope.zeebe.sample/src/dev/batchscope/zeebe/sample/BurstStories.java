package dev.batchscope.zeebe.sample;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.broker.SamplePartition;
import dev.batchscope.zeebe.sample.broker.Step;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.TimerCatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Scenarios in which a checker's run holds up the clients. */
public final class BurstStories {
  private static final int PING_GAP_MILLIS = 10;

  private BurstStories() {}

  /** Many timers come due at once. Each further scan finds most of them still waiting. */
  static Consumer<SampleCluster> timerStorm(int timers, int scans) {
    return timers(timers, scans, 0);
  }

  /**
   * Timers whose due dates are spread evenly over some time, and so many scans, one every 100 ms.
   */
  public static Consumer<SampleCluster> timers(int timers, int scans, long spreadMillis) {
    return cluster -> {
      int dueIn = 2 * timers + 2_000;
      long first = cluster.now() + dueIn;
      var timer =
          new TimerCatch("until-midnight", number -> first + number * spreadMillis / timers);
      var model = new Model("reminder", 3_000, timer);
      model.deploy(
          cluster,
          () ->
              Traffic.repeat(
                  cluster,
                  timers,
                  2,
                  number -> Instance.create(cluster.partition(1), model, List.of())));
      IntStream.range(0, scans)
          .forEach(
              scan -> cluster.after(dueIn + 100.0 * scan, () -> timer.check(cluster.partition(1))));
      Traffic.repeat(
          cluster,
          (dueIn + timers * (spreadMillis == 0 ? scans + 1 : 2)) / PING_GAP_MILLIS,
          PING_GAP_MILLIS,
          number -> Traffic.publish(cluster.partition(1), "ping", 0, key -> {}));
    };
  }

  /** Messages expire all the time, but the checker comes once a minute. */
  static void messageExpiry(SampleCluster cluster) {
    SamplePartition partition = cluster.partition(1);
    List<Long> expired = new ArrayList<>();
    Traffic.repeat(
        cluster,
        9_500,
        20,
        number ->
            Traffic.publish(
                partition,
                "price-tick",
                1_000,
                key -> cluster.after(1_000, () -> expired.add(key))));
    Traffic.repeat(cluster, 3, 60_000, minute -> expire(partition, expired));
  }

  /** One run of the checker, which empties a list of the messages that are due. */
  static void expire(SamplePartition partition, List<Long> due) {
    SampleCluster cluster = partition.cluster();
    Value blank = cluster.shapes().of("MESSAGE").build();
    List<Long> keys = List.copyOf(due);
    due.clear();
    if (Changes.PROCESSOR_SCANS_FOR_EXPIRY.include(cluster.setup().version())) {
      partition.receive(List.of(emptyExpiry(cluster)), command -> expiring(cluster, keys));
    } else if (Changes.MESSAGES_EXPIRE_IN_ONE_COMMAND.include(cluster.setup().version())) {
      Value listing =
          cluster
              .shapes()
              .of("MESSAGE_BATCH")
              .with("messageKeys", keys.stream().map(Value.Key::new).toList())
              .build();
      partition.receive(
          List.of(PlannedRecord.command("MESSAGE_BATCH", "EXPIRE", -1, listing)),
          command -> step -> keys.forEach(key -> step.event("MESSAGE", "EXPIRED", key, blank)));
    } else {
      partition.receive(
          keys.stream().map(key -> PlannedRecord.command("MESSAGE", "EXPIRE", key, blank)).toList(),
          command -> step -> step.event("MESSAGE", "EXPIRED", command.key(), blank));
    }
  }

  private static PlannedRecord emptyExpiry(SampleCluster cluster) {
    return PlannedRecord.command(
        "MESSAGE_BATCH", "EXPIRE", -1, cluster.shapes().of("MESSAGE_BATCH").build());
  }

  /** Expires the first messages, and leaves the rest to another command. */
  private static Step.Handler expiring(SampleCluster cluster, List<Long> keys) {
    return step -> {
      Value blank = cluster.shapes().of("MESSAGE").build();
      keys.stream()
          .limit(Changes.DEFAULT_EXPIRY_LIMIT)
          .forEach(key -> step.event("MESSAGE", "EXPIRED", key, blank));
      if (keys.size() > Changes.DEFAULT_EXPIRY_LIMIT) {
        step.followUp(
            emptyExpiry(cluster),
            expiring(cluster, keys.subList(Changes.DEFAULT_EXPIRY_LIMIT, keys.size())));
      }
    };
  }
}
