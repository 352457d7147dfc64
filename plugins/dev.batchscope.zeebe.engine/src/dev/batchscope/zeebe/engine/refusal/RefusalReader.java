package dev.batchscope.zeebe.engine.refusal;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.engine.rebuild.Rebuilder;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.BrokerVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Sorts the overflows of a log into kinds, and rebuilds the first batch of each. */
final class RefusalReader {
  private static final int MAX_EXAMPLES = 5;

  /** The overflows of one kind. */
  private static final class Series {
    private final List<Overflow> examples = new ArrayList<>();
    private final LongSummaryStatistics times = new LongSummaryStatistics();

    long count() {
      return times.getCount();
    }
  }

  private final Partition partition;
  private final Limit supposed;
  private final ZeebeLog log;
  private final Records records;
  private final ZeebeRecords details;

  RefusalReader(Partition partition, Limit supposed) {
    this.partition = partition;
    this.supposed = supposed;
    log = partition.data().log().orElseThrow();
    records = log.records();
    details = log.details();
  }

  Refusals read() {
    Map<String, Series> kinds = new LinkedHashMap<>();
    Overflow.in(partition)
        .forEach(
            overflow -> {
              Series series = kinds.computeIfAbsent(overflow.kind(), unused -> new Series());
              series.times.accept(records.time(overflow.row()));
              if (series.count() <= MAX_EXAMPLES) {
                series.examples.add(overflow);
              }
            });
    List<Series> ranked =
        kinds.values().stream().sorted(Comparator.comparingLong(Series::count).reversed()).toList();
    try (var rebuilder = new Rebuilder(partition)) {
      return new Refusals(
          ranked.stream()
              .limit(Refusals.MAX_KINDS)
              .map(series -> rebuild(series, rebuilder))
              .toList(),
          ranked.stream().skip(Refusals.MAX_KINDS).mapToLong(Series::count).sum());
    }
  }

  private Refusal rebuild(Series series, Rebuilder rebuilder) {
    Overflow first = series.examples.get(0);
    Optional<Demand> demand = first.demand(rebuilder);
    BrokerReport report =
        reportOf(first, demand.map(one -> new FitAssessment(one, supposed).batch));
    Limit limit =
        supposed.or(
            report
                .statedLimit()
                .filter(stated -> stated != supposed.bytes() || supposed.assumed()));
    RejectionOutcome outcome = outcomeOf(series.examples);
    return new Refusal(
        first.kind(),
        series.count(),
        new Span(series.times.getMin(), series.times.getMax()),
        series.examples.stream().map(one -> exampleOf(one, outcome.jobLoops())).toList(),
        limit,
        demand.map(one -> new FitAssessment(one, limit)),
        demand.stream()
            .filter(one -> isRequested(first, one))
            .mapToLong(Demand::amount)
            .findFirst(),
        filesOf(first),
        report,
        outcome);
  }

  /**
   * An application log's message is of this overflow when it has its time, or the very sizes of its
   * rebuilt batch.
   */
  private BrokerReport reportOf(Overflow overflow, Optional<Rebuilt> batch) {
    BrokerVersion version = details.version(overflow.row());
    long time = records.time(overflow.row());
    Predicate<BrokerReport> agrees =
        report -> batch.flatMap(report::missBy).equals(Optional.of(0L));
    Function<BrokerReport, LoggedOverflow> logged = report -> report.logged().orElseThrow();
    return LoggedOverflow.in(BrokerLogs.of(partition.opened(), partition.progress())).stream()
        .filter(one -> one.mayBeOf(partition.id()))
        .map(one -> one.report(version))
        .filter(report -> agrees.test(report) || logged.apply(report).isAt(time))
        .min(
            Comparator.comparing((BrokerReport report) -> !agrees.test(report))
                .thenComparingLong(report -> Math.abs(logged.apply(report).entry().time() - time)))
        .orElseGet(() -> BrokerReport.of(overflow, version));
  }

  /** Whether the bytes that made the batch large came in a client's request. */
  private boolean isRequested(Overflow overflow, Demand demand) {
    return overflow.trace() != Overflow.Trace.JOB_INCIDENT
        && details.isClientCommand(overflow.commandRow())
        && demand.noun().equals(Demand.BYTE);
  }

  private int filesOf(Overflow overflow) {
    return isCommand(overflow, DeploymentValue.TYPE)
        ? DeploymentValue.RESOURCES
            .find(log.frame(overflow.commandRow()).value())
            .map(List::size)
            .orElse(0)
        : 0;
  }

  private boolean isCommand(Overflow overflow, Predicate<Kind> wanted) {
    return overflow.commandRow() >= 0 && wanted.test(records.kind(overflow.commandRow()));
  }

  private RejectionOutcome outcomeOf(List<Overflow> examples) {
    Overflow first = examples.get(0);
    boolean isOfElement =
        isCommand(first, ProcessInstanceValue.TYPE)
            && !details.elementType(first.commandRow()).equals(ElementTypes.PROCESS);
    return new RejectionOutcome(
        IncidentValue.CREATED.test(records.kind(first.row())),
        entryAt(first.errorRow())
            .filter(error -> error.instance() > 0)
            .map(error -> new RejectionOutcome.Ban(error.instance(), isOfElement)),
        JobValue.COMPLETE.test(records.kind(first.row()))
            ? JobLoop.of(partition, examples)
            : List.of());
  }

  private Refusal.Example exampleOf(Overflow overflow, List<JobLoop> loops) {
    long row = overflow.row();
    return new Refusal.Example(
        // A worker's command names only the job's key.
        loops.stream()
            .filter(loop -> loop.key() == records.key(row))
            .map(JobLoop::subject)
            .findFirst()
            .orElseGet(() -> subjectOf(overflow)),
        entryAt(row).orElseThrow(),
        entryAt(overflow.commandRow()).filter(unused -> overflow.commandRow() != row),
        entryAt(overflow.errorRow()).filter(unused -> overflow.errorRow() != row));
  }

  /** Each record of an overflow names a part of its subject. */
  private Subject subjectOf(Overflow overflow) {
    Subject subject = partition.subject();
    for (long row : new long[] {overflow.commandRow(), overflow.row(), overflow.errorRow()}) {
      if (row >= 0) {
        subject =
            Subjects.ofInstance(subject, details.process(row), records.instance(row))
                .with(Subjects.ELEMENT, details.element(row));
      }
    }
    return subject
        .with(Subjects.JOB_TYPE, nameIn(overflow, JobBatchValue.TYPE.or(JobValue.TYPE)))
        .with(Subjects.MESSAGE, nameIn(overflow, MessageValue.TYPE));
  }

  private String nameIn(Overflow overflow, Predicate<Kind> command) {
    return isCommand(overflow, command) ? details.name(overflow.commandRow()) : "";
  }

  private Optional<Refusal.Entry> entryAt(long row) {
    return row < 0
        ? Optional.empty()
        : Optional.of(
            new Refusal.Entry(records.kind(row), records.position(row), records.instance(row)));
  }
}
