package dev.batchscope.zeebe.analysis.health;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.state.StateReader;
import dev.batchscope.zeebe.state.StateRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds deadlines that have lost their job, jobs that have lost theirs, and overdue ones. */
@Component(service = Analyzer.class)
public final class DeadlineAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "orphaned-deadline";

  /** Several runs of the slowest checker. */
  private static final long OVERDUE_MILLIS = 300_000;

  private static final String UPGRADE =
      "A clean-up of stale job entries runs from 8.0.20, 8.1.16 and 8.2.12. ";

  private record Fault(String what, String family) {}

  /** A column family ordered by due time, with the names of its key's two fields. */
  private record DueIndex(String family, String timeField, String keyField, String entries) {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 17;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Needs.state(opened, ID);

    for (PartitionView partition :
        PartitionView.all(opened).stream().filter(one -> one.store().isPresent()).toList()) {
      Map<Fault, LongSummaryStatistics> faults = new LinkedHashMap<>();
      try (StateReader state = partition.store().orElseThrow().open()) {
        collect(
            state,
            partition.stateTime(),
            (fault, key) ->
                faults.computeIfAbsent(fault, unused -> new LongSummaryStatistics()).accept(key),
            progress);
      }
      if (partition.stateTime() < 0) {
        result.notChecked(
            ID,
            "Nothing tells the time of the state of "
                + partition.name()
                + ", so overdue entries were not sought. Ask for the log segments of the same moment.");
      }
      if (!faults.isEmpty()) {
        result.add(finding(partition, faults, progress));
      }
    }
    return result.build();
  }

  private static void collect(
      StateReader state, long now, ObjLongConsumer<Fault> found, Progress progress) {
    for (DueIndex index :
        List.of(
            new DueIndex("JOB_DEADLINES", "deadline", "jobKey", "job deadlines"),
            new DueIndex("JOB_BACKOFF", "recurringTime", "jobKey", "backoff entries"))) {
      state.forEach(
          index.family(),
          progress,
          row -> {
            Value key = row.key().get(index.keyField());
            Value job = state.get("JOBS", key).get("jobRecord");
            long time = row.key().get(index.timeField()).number();
            String fault =
                job.isNil()
                    ? " with no job"
                    : job.get(index.timeField()).number() != time
                        ? " that disagree with their job"
                        : now - time > OVERDUE_MILLIS ? " that are overdue" : "";
            if (!fault.isEmpty()) {
              found.accept(new Fault(index.entries() + fault, index.family()), key.number());
            }
          });
    }
    state.forEach(
        "JOB_STATES",
        progress,
        row -> {
          Value key = row.key().get("jobKey");
          Value job =
              row.storedValue().get("jobState").text().equals("FAILED")
                  ? state.get("JOBS", key).get("jobRecord")
                  : Value.nil();
          if (job.get("retries").number() > 0
              && job.get("retryBackoff").number() > 0
              && state.get("JOB_BACKOFF", job.get("recurringTime"), key).isNil()
              && state.get("INCIDENT_JOBS", key).isNil()) {
            found.accept(
                new Fault("failed jobs with no backoff entry", "JOB_STATES"), key.number());
          }
        });
    for (DueIndex index :
        List.of(
            new DueIndex("MESSAGE_DEADLINES", "deadline", "messageKey", "messages"),
            new DueIndex("TIMER_DUE_DATES", "dueDate", "timerKey", "timers"))) {
      try (Stream<StateRow> earliestFirst = state.scan(index.family())) {
        earliestFirst
            .map(StateRow::key)
            .takeWhile(key -> now - key.get(index.timeField()).number() > OVERDUE_MILLIS)
            .forEach(
                key ->
                    found.accept(
                        new Fault(index.entries() + " that are overdue", index.family()),
                        key.get(index.keyField()).number()));
      }
    }
  }

  private static Finding finding(
      PartitionView partition, Map<Fault, LongSummaryStatistics> faults, Progress progress) {
    boolean messages =
        faults.keySet().stream().anyMatch(fault -> fault.family().equals("MESSAGE_DEADLINES"));
    ToLongFunction<String> logged =
        intent -> partition.rowsOf(kind -> kind.is("MESSAGE", intent), progress).count();
    Finding.Builder finding =
        Finding.of(
                ID,
                Severity.WARNING,
                "In the state of "
                    + partition.name()
                    + ": "
                    + faults.entrySet().stream()
                        .map(
                            fault ->
                                fault.getKey().what()
                                    + " ("
                                    + Words.number(fault.getValue().getCount())
                                    + ")")
                        .collect(joining("; "))
                    + ".")
            .explanation(
                "Stale entries crowd out real ones, a failed job with no backoff entry never comes back, and overdue entries mean that their checker is stuck or too slow."
                    + (messages
                        ? " Messages in this log: "
                            + Words.number(logged.applyAsLong("PUBLISHED"))
                            + " published and "
                            + Words.number(logged.applyAsLong("EXPIRED"))
                            + " expired."
                        : ""))
            .remedy(
                UPGRADE
                    + "A leader change restarts the checkers."
                    + (messages
                        ? " Up to 8.1.7 expiry carried the variables and could fall behind."
                        : ""))
            .threshold(
                "Any entry without its counterpart, or overdue by "
                    + Words.duration(OVERDUE_MILLIS)
                    + ".");
    faults.forEach(
        (fault, keys) ->
            finding.evidence(
                Words.number(keys.getCount())
                    + " "
                    + fault.what()
                    + ", such as key "
                    + keys.getMin(),
                partition.toFamily(fault.family())));
    return finding.build();
  }
}
