package dev.batchscope.zeebe.analysis.stream;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Records;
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
import dev.batchscope.zeebe.analysis.Pushes;
import dev.batchscope.zeebe.analysis.TimeSlices;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Pushes, yields, time-outs and rejected completions, by job type and worker over time. */
@Component(service = Analyzer.class)
public final class JobFlowAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "job-yields";
  private static final int LEAST_FAILURES = 10;
  private static final double WARN_SHARE = 0.05;
  private static final int MOST_FLOWS = 1000;
  private static final int MOST_REMEMBERED_JOBS = 1 << 17;
  private static final List<String> MEASURES =
      List.of("pushes", "yields", "timeOuts", "rejectedCompletions");
  private static final List<String> HEADINGS =
      List.of("Pushes", "Yields", "Time-outs", "Rejected completions");

  private static final class Flow {
    final List<String> owner;
    final long[][] overTime = new long[MEASURES.size()][TimeSlices.COUNT];
    Ref example = Ref.NONE;

    Flow(List<String> owner) {
      this.owner = owner;
    }

    long total(int measure) {
      return LongStream.of(overTime[measure]).sum();
    }

    long failures() {
      return total(1) + total(2);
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

  @Override
  public Topic topic() {
    return Topic.JOB_STREAMS;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Map<List<String>, Flow> flows = new HashMap<>();
    TimeSlices slices = TimeSlices.of(opened.logs());
    opened.logs(ZeebeLog.class).forEach(log -> collect(log, slices, flows, progress));
    List<Flow> ranked =
        flows.values().stream()
            .filter(
                flow ->
                    IntStream.range(0, MEASURES.size())
                        .anyMatch(measure -> flow.total(measure) > 0))
            .sorted(
                Comparator.<Flow>comparingLong(flow -> -flow.failures())
                    .thenComparing(flow -> flow.owner.toString()))
            .toList();
    TableOf<Flow> columns =
        new TableOf<Flow>("jobFlow", "Job push and time-outs")
            .text("jobType", "Type", flow -> flow.owner.get(0))
            .text("worker", "Worker", flow -> flow.owner.get(1))
            .leadingTo(flow -> flow.example);
    IntStream.range(0, MEASURES.size())
        .forEach(
            measure ->
                columns.count(
                    MEASURES.get(measure), HEADINGS.get(measure), flow -> flow.total(measure)));
    IntStream.range(0, MEASURES.size())
        .forEach(
            measure ->
                columns.column(
                    MEASURES.get(measure) + "OverTime",
                    HEADINGS.get(measure) + " over time",
                    Unit.TREND,
                    flow -> TimeSlices.trend(flow.overTime[measure])));
    Result.Builder result = Needs.log(opened, ID).addUnlessEmpty(columns.of(ranked));
    List<Flow> troubled =
        ranked.stream()
            .filter(
                flow ->
                    flow.failures() >= LEAST_FAILURES
                        && flow.total(0) + flow.total(1) > 0
                        && flow.failures() >= WARN_SHARE * flow.total(0))
            .toList();
    return (troubled.isEmpty()
            ? result
            : result.add(finding(troubled.get(0), columns.of(troubled))))
        .build();
  }

  private static Finding finding(Flow worst, Table troubled) {
    return Finding.of(
            ID,
            Severity.WARNING,
            "Of "
                + Words.count(worst.total(0), "push")
                + " to worker '"
                + worst.owner.get(1)
                + "' of type '"
                + worst.owner.get(0)
                + "', "
                + Words.number(worst.total(1))
                + " were yielded and "
                + Words.number(worst.total(2))
                + " timed out.")
        .explanation(
            "A job is yielded when its stream cannot take it, and only polling picks it up again. A time-out pushes it again, so slow workers get ever more; "
                + Words.count(worst.total(3), "completion")
                + " came too late. The log does not say which client of a stream was slow.")
        .remedy(
            "Give these workers more capacity or a longer timeout, keep polling on, and check the job stream dumps for split streams.")
        .threshold(
            "At least "
                + LEAST_FAILURES
                + " yields and time-outs, and "
                + Words.percent(WARN_SHARE)
                + " of the pushes.")
        .evidence("The first of them", worst.example)
        .table(troubled)
        .build();
  }

  private static void collect(
      ZeebeLog log, TimeSlices slices, Map<List<String>, Flow> flows, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    LongPredicate isPush = Pushes.test(log);
    // A completion names no type, so it is traced to the job's last failure.
    var byJob = new Long2ObjectLinkedOpenHashMap<Flow>();
    records
        .rowsOf(
            kind ->
                kind.is("JOB_BATCH", "ACTIVATED")
                    || kind.is("JOB", "YIELDED")
                    || kind.is("JOB", "TIMED_OUT")
                    || (kind.is("JOB", "COMPLETE") && kind.role().equals(Names.REJECTION)),
            progress)
        .forEach(
            row -> {
              int measure =
                  List.of("ACTIVATED", "YIELDED", "TIMED_OUT", "COMPLETE")
                      .indexOf(records.kind(row).intent());
              if (measure == 0 && !isPush.test(row)) {
                return;
              }
              List<String> owner =
                  measure == 3 || flows.size() >= MOST_FLOWS
                      ? List.of("(not known)", "")
                      : List.of(details.name(row), details.worker(row));
              Flow flow =
                  measure == 3 && byJob.containsKey(records.key(row))
                      ? byJob.get(records.key(row))
                      : flows.computeIfAbsent(owner, Flow::new);
              flow.overTime[measure][slices.sliceOf(records.time(row))]++;
              if (measure == 1 || measure == 2) {
                flow.example =
                    flow.example.equals(Ref.NONE) ? log.refTo(records.position(row)) : flow.example;
                byJob.putAndMoveToLast(records.key(row), flow);
              }
              if (byJob.size() > MOST_REMEMBERED_JOBS) {
                byJob.removeFirst();
              }
            });
  }
}
