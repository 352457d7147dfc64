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
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds deadlines that have lost their job, jobs that have lost theirs, and overdue ones. */
@Component(service = Analyzer.class)
public final class DeadlineAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "orphaned-deadline";

  /** Several runs of the slowest checker. */
  private static final long OVERDUE_MILLIS = 300_000;

  private static final List<DueIndex> OF_JOBS =
      List.of(
          new DueIndex("JOB_DEADLINES", "deadline", "jobKey", "job deadlines"),
          new DueIndex("JOB_BACKOFF", "recurringTime", "jobKey", "backoff entries"));
  private static final DueIndex OF_MESSAGES =
      new DueIndex("MESSAGE_DEADLINES", "deadline", "messageKey", "messages");
  private static final DueIndex OF_TIMERS =
      new DueIndex("TIMER_DUE_DATES", "dueDate", "timerKey", "timers");

  private enum Trouble {
    STALE(
        "Stale entries crowd out real ones.",
        "A clean-up of stale job entries runs from 8.0.20, 8.1.16 and 8.2.12."),
    LOST(
        "A failed job with no backoff entry never comes back.",
        "Complete such jobs by their keys, or start their elements again."),
    OVERDUE(
        "Overdue entries mean that their checker is stuck or too slow.",
        "A leader change restarts the checkers.");

    final String cause;
    final String remedy;

    Trouble(String cause, String remedy) {
      this.cause = cause;
      this.remedy = remedy;
    }
  }

  private record Fault(Trouble trouble, String what, String family) {}

  /** A column family ordered by due time, with the names of its key's two fields. */
  private record DueIndex(String family, String timeField, String keyField, String entries) {
    Fault stale(String how) {
      return new Fault(Trouble.STALE, entries + " " + how, family);
    }

    Fault overdue() {
      return new Fault(Trouble.OVERDUE, entries + " that are overdue", family);
    }
  }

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
        var search = new Search(state, partition.stateTime(), faults, progress);
        OF_JOBS.forEach(search::entriesOfJobs);
        search.jobsWithoutBackoff();
        Stream.of(OF_MESSAGES, OF_TIMERS).forEach(search::overdueEntries);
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

  /** Collects the keys of each fault. When {@code now} is -1, nothing is overdue. */
  private record Search(
      StateReader state, long now, Map<Fault, LongSummaryStatistics> faults, Progress progress) {
    void entriesOfJobs(DueIndex index) {
      state.forEach(
          index.family(),
          progress,
          row -> {
            Value entry = row.key();
            Value key = entry.get(index.keyField());
            Value job = state.get("JOBS", key).get("jobRecord");
            if (job.isNil()) {
              found(index.stale("with no job"), key);
            } else if (job.get(index.timeField()).number()
                != entry.get(index.timeField()).number()) {
              found(index.stale("that disagree with their job"), key);
            } else if (isOverdue(index, entry)) {
              found(index.overdue(), key);
            }
          });
    }

    void jobsWithoutBackoff() {
      state.forEach(
          "JOB_STATES",
          progress,
          row -> {
            if (row.storedValue().get("jobState").text().equals("FAILED")
                && lacksBackoff(row.key().get("jobKey"))) {
              found(
                  new Fault(Trouble.LOST, "failed jobs with no backoff entry", "JOB_STATES"),
                  row.key().get("jobKey"));
            }
          });
    }

    private boolean lacksBackoff(Value key) {
      Value job = state.get("JOBS", key).get("jobRecord");
      return job.get("retries").number() > 0
          && job.get("retryBackoff").number() > 0
          && state.get("JOB_BACKOFF", job.get("recurringTime"), key).isNil()
          && state.get("INCIDENT_JOBS", key).isNil();
    }

    void overdueEntries(DueIndex index) {
      try (Stream<StateRow> earliestFirst = state.scan(index.family())) {
        earliestFirst
            .map(StateRow::key)
            .takeWhile(entry -> isOverdue(index, entry))
            .forEach(entry -> found(index.overdue(), entry.get(index.keyField())));
      }
    }

    private boolean isOverdue(DueIndex index, Value entry) {
      return now - entry.get(index.timeField()).number() > OVERDUE_MILLIS;
    }

    private void found(Fault fault, Value key) {
      progress.check();
      faults.computeIfAbsent(fault, unused -> new LongSummaryStatistics()).accept(key.number());
    }
  }

  private static Finding finding(
      PartitionView partition, Map<Fault, LongSummaryStatistics> faults, Progress progress) {
    boolean messages = faults.containsKey(OF_MESSAGES.overdue());
    List<Trouble> troubles =
        faults.keySet().stream().map(Fault::trouble).distinct().sorted().toList();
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
                troubles.stream().map(trouble -> trouble.cause).collect(joining(" "))
                    + (messages
                        ? " Messages in this log: "
                            + Words.number(logged.applyAsLong("PUBLISHED"))
                            + " published and "
                            + Words.number(logged.applyAsLong("EXPIRED"))
                            + " expired."
                        : ""))
            .remedy(
                troubles.stream().map(trouble -> trouble.remedy).collect(joining(" "))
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
