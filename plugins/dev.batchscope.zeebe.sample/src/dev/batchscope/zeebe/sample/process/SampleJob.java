package dev.batchscope.zeebe.sample.process;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.engine.step.RecordValueBuilder;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.sample.broker.Places;
import dev.batchscope.zeebe.sample.broker.SampleCluster;
import dev.batchscope.zeebe.sample.broker.SamplePartition;
import dev.batchscope.zeebe.sample.broker.Step;
import java.util.List;

/** The life of a synthetic job, from its first poll on. */
final class SampleJob {
  /** A story must end, so a job that never gets through is given up after so many rounds. */
  private static final int MAX_TIME_OUTS = 4;

  private static final int MAX_FAILURES = 30;

  private final ServiceTask task;
  private final Worker worker;
  private final Element element;
  private final SamplePartition partition;
  private final SampleCluster cluster;
  private final Places places;
  private final long key;
  private Value stored;
  private int round;
  private boolean isDone;

  SampleJob(ServiceTask task, Element element, long key, Value created) {
    this.task = task;
    this.element = element;
    this.key = key;
    worker = task.worker();
    partition = element.instance.partition;
    cluster = partition.cluster();
    places = cluster.placesOf(worker.name(), worker.capacity());
    stored = created;
  }

  void poll() {
    Value request = task.request(cluster);
    if (worker.conduct() != Worker.Conduct.ABSENT) {
      places.take(
          () ->
              cluster.after(
                  2 + cluster.random().nextInt(20),
                  () ->
                      partition.request(
                          PlannedRecord.command("JOB_BATCH", "ACTIVATE", -1, request),
                          step -> activate(request, step))));
    }
  }

  private void activate(Value request, Step step) {
    if (isDone) {
      step.event("JOB_BATCH", "ACTIVATED", partition.nextKey(), request).then(places::release);
      return;
    }
    round++;
    stored =
        new RecordValueBuilder(stored)
            .from(request, JobValue.WORKER)
            .with("deadline", cluster.now() + worker.timeoutMillis())
            .build();
    List<Documents.Variable> visible =
        element.instance.variables.values().stream()
            .filter(variable -> task.fetch().isEmpty() || task.fetch().contains(variable.name()))
            .toList();
    Value handed =
        new RecordValueBuilder(stored).with("variables", Documents.join(visible)).build();
    step.event(
            "JOB_BATCH",
            "ACTIVATED",
            partition.nextKey(),
            new RecordValueBuilder(request)
                .with("jobKeys", List.of(new Value.Key(key)))
                .with("jobs", List.of(handed))
                .build())
        .then(this::work);
  }

  private void work() {
    if (worker.conduct() != Worker.Conduct.HOLDS) {
      cluster.after(
          (double) (worker.workMillis() + cluster.random().nextInt(80)),
          worker.conduct() == Worker.Conduct.COMPLETES ? this::handBack : this::fail);
    }
    if (worker.workMillis() > worker.timeoutMillis()) {
      cluster.after((double) worker.timeoutMillis(), this::timeOut);
    }
  }

  private void handBack() {
    places.release();
    element.result = task.result().get();
    Value variables = Documents.join(element.result);
    Value command = cluster.shapes().of("JOB").with("variables", variables).build();
    partition.request(
        PlannedRecord.command("JOB", "COMPLETE", key, command),
        step -> {
          if (isDone) {
            step.reject("NOT_FOUND", "Synthetic: there is no job " + key + ".", command);
          } else {
            step.addAll(
                    element.instance.steps.jobCompletion(key, stored, element.value, variables),
                    followUp -> element::complete)
                .then(() -> isDone = true);
          }
        },
        () -> cluster.after((double) worker.timeoutMillis(), this::timeOut));
  }

  private void fail() {
    places.release();
    long retries = JobValue.RETRIES.in(stored) - (worker.conduct() == Worker.Conduct.FAILS ? 1 : 0);
    String message = "Synthetic: connection refused for job " + key;
    stored =
        new RecordValueBuilder(stored)
            .with("retries", retries)
            .with("errorMessage", message)
            .build();
    partition.request(
        PlannedRecord.command(
            "JOB", "FAIL", key, cluster.shapes().of("JOB").with("retries", retries).build()),
        step -> {
          step.event("JOB", "FAILED", key, stored);
          if (retries == 0) {
            step.event(
                "INCIDENT",
                "CREATED",
                partition.nextKey(),
                cluster
                    .shapes()
                    .of("INCIDENT")
                    .from(stored)
                    .with("errorType", "JOB_NO_RETRIES")
                    .with("jobKey", key)
                    .with("variableScopeKey", element.key)
                    .build());
          } else if (round < MAX_FAILURES) {
            step.then(this::poll);
          }
        });
  }

  private void timeOut() {
    if (!isDone) {
      partition.receive(
          List.of(PlannedRecord.command("JOB", "TIME_OUT", key, stored)),
          command ->
              step ->
                  step.event("JOB", "TIMED_OUT", key, stored)
                      .then(
                          () -> {
                            if (round < MAX_TIME_OUTS) {
                              poll();
                            }
                          }));
    }
  }
}
