package dev.batchscope.zeebe.analysis.stream;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.state.StateReader;
import dev.batchscope.zeebe.state.ZeebeStore;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** The jobs that wait for a worker at the end of each log, by type. */
@Component(service = Analyzer.class)
public final class JobBacklogAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "job-backlog";
  private static final int WARN_JOBS = 100;
  private static final long OLD_MILLIS = 60_000;
  private static final String HUMAN_WORK = "io.camunda.zeebe:userTask";
  private static final Set<String> FREEING =
      Set.of("CREATED", "TIMED_OUT", "YIELDED", "RECURRED_AFTER_BACKOFF");
  private static final Set<String> TAKING =
      Set.of("COMPLETED", "CANCELED", "FAILED", "ERROR_THROWN");

  /** {@code oldestMillis} is -1 without a log, and a lower bound when the job is older than it. */
  private record Waiting(String type, long jobs, long oldestMillis, Ref oldest) {
    Waiting plus(Waiting other) {
      return new Waiting(
          type,
          jobs + other.jobs,
          Math.max(oldestMillis, other.oldestMillis),
          oldestMillis >= other.oldestMillis ? oldest : other.oldest);
    }
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 14;
  }

  private static List<Waiting> waitingByType(Case opened, Progress progress) {
    Map<String, Waiting> byType = new TreeMap<>();
    for (PartitionView partition : PartitionView.all(opened)) {
      Long2ObjectMap<String> types = new Long2ObjectOpenHashMap<>();
      partition
          .store()
          .filter(store -> store.keysIn("JOB_STATES") > 0)
          .ifPresent(store -> load(store, types, progress));
      partition
          .log()
          .ifPresent(
              log ->
                  follow(
                      log,
                      partition.store().map(ZeebeStore::lastProcessedPosition).orElse(-1L),
                      types,
                      progress));
      partition
          .log()
          .filter(log -> !types.isEmpty())
          .ifPresent(
              log -> {
                Records records = log.records();
                records
                    .rowsOf(kind -> kind.is("JOB", "CREATED"), progress)
                    .filter(row -> types.containsKey(records.key(row)))
                    .forEach(
                        row ->
                            add(
                                byType,
                                new Waiting(
                                    types.remove(records.key(row)),
                                    1,
                                    partition.endTime() - records.time(row),
                                    log.refTo(records.position(row)))));
              });
      types
          .values()
          .forEach(
              type ->
                  add(
                      byType,
                      new Waiting(
                          type,
                          1,
                          partition.log().isEmpty()
                              ? -1
                              : partition.endTime() - partition.startTime(),
                          Ref.NONE)));
    }
    return byType.values().stream()
        .sorted(Comparator.comparingLong(waiting -> -waiting.jobs()))
        .toList();
  }

  @Override
  public Topic topic() {
    return Topic.JOB_STREAMS;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<Waiting> ranked = waitingByType(opened, progress);
    Table table =
        new TableOf<Waiting>("jobBacklog", "Jobs waiting for a worker")
            .text("jobType", "Type", Waiting::type)
            .count("jobs", "Jobs", Waiting::jobs)
            .column(
                "oldestMillis",
                "Oldest",
                Unit.MILLIS,
                waiting ->
                    waiting.oldestMillis() < 0
                        ? Value.nil()
                        : new Value.Whole(waiting.oldestMillis()))
            .leadingTo(Waiting::oldest)
            .of(ranked)
            .withNote("A job from before the log's start is at least as old as shown.");
    Result.Builder result = Needs.logOrState(opened, ID).addUnlessEmpty(table);
    ranked.stream()
        .filter(
            waiting ->
                !waiting.type().equals(HUMAN_WORK)
                    && (waiting.oldestMillis() >= OLD_MILLIS
                        || (waiting.oldestMillis() < 0 && waiting.jobs() >= WARN_JOBS)))
        .findFirst()
        .ifPresent(
            worst ->
                result.add(
                    Finding.of(
                            ID,
                            worst.jobs() >= WARN_JOBS ? Severity.WARNING : Severity.INFO,
                            "Waiting for a worker of type '"
                                + worst.type()
                                + "': "
                                + Words.count(worst.jobs(), "job")
                                + (worst.oldestMillis() < 0
                                    ? "."
                                    : ", the oldest for "
                                        + Words.duration((double) worst.oldestMillis())
                                        + "."))
                        .explanation(
                            "No worker takes them, or not fast enough. Jobs that were yielded, or created while no stream existed, are never pushed.")
                        .remedy(
                            "Start or scale the workers of this type, and keep polling on beside streaming.")
                        .threshold(
                            "The oldest has waited "
                                + Words.duration(OLD_MILLIS)
                                + "; a warning from "
                                + WARN_JOBS
                                + " jobs. User tasks are left out.")
                        .evidence("The oldest job", worst.oldest())
                        .table(table)
                        .build()));
    return result.build();
  }

  private static void add(Map<String, Waiting> byType, Waiting one) {
    byType.merge(one.type(), one, Waiting::plus);
  }

  private static void load(ZeebeStore store, Long2ObjectMap<String> types, Progress progress) {
    try (StateReader state = store.open()) {
      state.forEach(
          "JOB_STATES",
          progress,
          row -> {
            Value key = row.key().get("jobKey");
            if (row.storedValue().get("jobState").text().equals("ACTIVATABLE")) {
              types.put(
                  key.number(),
                  state.get("JOBS", key).get("jobRecord").get("type").text().intern());
            }
          });
    }
  }

  private static void follow(
      ZeebeLog log, long processed, Long2ObjectMap<String> types, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    records
        .rowsOf(kind -> kind.role().equals(Names.EVENT) && kind.type().startsWith("JOB"), progress)
        .filter(row -> records.cause(row) > processed)
        .forEach(
            row -> {
              String intent = records.kind(row).intent();
              if (FREEING.contains(intent)
                  || (intent.equals("FAILED") && canBeRetriedAtOnce(log.frame(row).value()))) {
                types.put(records.key(row), details.name(row));
              } else if (TAKING.contains(intent)) {
                types.remove(records.key(row));
              } else if (intent.equals("ACTIVATED") && !types.isEmpty()) {
                log.frame(row)
                    .value()
                    .get("jobKeys")
                    .values()
                    .forEach(key -> types.remove(key.number()));
              }
            });
  }

  private static boolean canBeRetriedAtOnce(Value job) {
    return job.get("retries").number() > 0 && job.get("retryBackoff").number() <= 0;
  }
}
