package dev.batchscope.zeebe.sample;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.broker.SamplePartition;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import dev.batchscope.zeebe.sample.process.Worker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/** Scenarios in which something is stuck or grows. */
public final class TicketStories {
  private TicketStories() {}

  /**
   * Instances of a process with one task, started at a steady pace and spread over the partitions.
   */
  public static Consumer<SampleCluster> task(
      String process, String jobType, Worker worker, int instances, double gapMillis) {
    return cluster -> {
      var model = new Model(process, 2_000, ServiceTask.of(jobType).doneBy(worker));
      if (worker.capacity() < Integer.MAX_VALUE) {
        cluster.after(
            instances * gapMillis + 100, cluster.placesOf(worker.name(), worker.capacity())::close);
      }
      model.deploy(
          cluster,
          () ->
              Traffic.repeat(
                  cluster,
                  instances,
                  gapMillis,
                  number ->
                      Instance.create(
                          cluster.partition(1 + number % cluster.setup().partitions()),
                          model,
                          List.of())));
    };
  }

  static Consumer<SampleCluster> incidents() {
    return task(
        "invoice",
        "book-invoice",
        new Worker("ledger-service", Worker.Conduct.FAILS, 30_000, 20),
        60,
        1_500);
  }

  static Consumer<SampleCluster> timeOuts() {
    return task(
        "report",
        "render-pdf",
        new Worker("print-service", Worker.Conduct.COMPLETES, 5_000, 7_000),
        40,
        2_000);
  }

  /** A worker that asks every partition for jobs, and never gets one. */
  public static Consumer<SampleCluster> emptyPolls(String jobType, int polls, double gapMillis) {
    return cluster -> {
      Value request = ServiceTask.of(jobType).request(cluster);
      Traffic.repeat(
          cluster,
          polls,
          gapMillis,
          number -> {
            SamplePartition partition =
                cluster.partition(1 + number % cluster.setup().partitions());
            partition.request(
                PlannedRecord.command("JOB_BATCH", "ACTIVATE", -1, request),
                step -> step.event("JOB_BATCH", "ACTIVATED", partition.nextKey(), request));
          });
    };
  }

  /**
   * Messages that each start a process, and stay in the state until a scan finds them expired. The
   * scans come once a minute.
   */
  public static Consumer<SampleCluster> usedMessages(
      String name, int messages, long timeToLive, double gapMillis) {
    return cluster -> {
      Map<SamplePartition, List<Long>> due = new LinkedHashMap<>();
      Traffic.repeat(
          cluster,
          (int) Math.ceil(messages * gapMillis / 60_000) - 1,
          60_000,
          minute -> {
            due.forEach(BurstStories::expire);
            due.clear();
          });
      publishUsed(
              name,
              messages,
              timeToLive,
              gapMillis,
              (partition, key) -> {
                if (timeToLive < messages * gapMillis) {
                  cluster.after(
                      (double) timeToLive,
                      () -> due.computeIfAbsent(partition, unused -> new ArrayList<>()).add(key));
                }
              })
          .accept(cluster);
    };
  }

  private static Consumer<SampleCluster> publishUsed(
      String name,
      int messages,
      long timeToLive,
      double gapMillis,
      ObjLongConsumer<SamplePartition> published) {
    return cluster ->
        Traffic.repeat(
            cluster,
            messages,
            gapMillis,
            number -> {
              SamplePartition partition =
                  cluster.partition(1 + number % cluster.setup().partitions());
              Value message =
                  cluster
                      .shapes()
                      .of("MESSAGE")
                      .with("name", name)
                      .with("correlationKey", "key-" + number)
                      .with("timeToLive", timeToLive)
                      .with("deadline", cluster.now() + timeToLive)
                      .with(
                          "variables",
                          Documents.join(List.of(Traffic.text("body", cluster.noise(200)))))
                      .build();
              partition.request(
                  PlannedRecord.command("MESSAGE", "PUBLISH", -1, message),
                  step -> {
                    long key = partition.nextKey();
                    step.event("MESSAGE", "PUBLISHED", key, message)
                        .event(
                            "MESSAGE_START_EVENT_SUBSCRIPTION",
                            "CORRELATED",
                            partition.nextKey(),
                            cluster
                                .shapes()
                                .of("MESSAGE_START_EVENT_SUBSCRIPTION")
                                .with("messageName", name)
                                .with("messageKey", key)
                                .with("bpmnProcessId", "intake")
                                .build())
                        .then(() -> published.accept(partition, key));
                  });
            });
  }

  /** The first partition's leader changes so often that it takes no snapshot after the first. */
  public static Consumer<SampleCluster> elections(int count, double gapMillis) {
    return cluster -> {
      SamplePartition partition = cluster.partition(1);
      cluster.after(500, partition::lastSnapshot);
      Traffic.repeat(cluster, count, gapMillis, number -> partition.changeLeader());
      task(
              "heartbeat",
              "ping",
              new Worker("monitor", Worker.Conduct.COMPLETES, 30_000, 10),
              20 * count + 5,
              gapMillis / 20)
          .accept(cluster);
    };
  }
}
