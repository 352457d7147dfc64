package dev.batchscope.zeebe.analysis.size;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.engine.rebuild.Rebuilder;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import org.osgi.service.component.annotations.Component;

/** Explains every batch that was refused for its size, by rebuilding it. */
@Component(service = Analyzer.class)
public final class RejectionAnalyzer implements ZeebeAnalyzer {
  static final String ID = "batch-rejected";

  /** Each takes several passes over the log. Further ones are counted. */
  private static final int MOST_EXPLAINED = 20;

  private static final int MOST_EVIDENCE = 5;

  /** Overflows of the same command on the same subject. */
  private static final class Group {
    final List<Overflow> examples = new ArrayList<>();
    long count;
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 2;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Needs.log(opened, ID);
    for (ZeebeLog log : opened.logs(ZeebeLog.class)) {
      Needs.records(result, ID, log, "rejections", kind -> kind.role().equals(Names.REJECTION));
      Map<String, Group> groups = new LinkedHashMap<>();
      long unexplained = collect(log, groups, progress);
      Limit limit = options.limitOf(log);
      String caveat =
          !groups.isEmpty() && ProvenLimit.isAbove(limit, opened.logs(ZeebeLog.class), progress)
              ? ProvenLimit.CAVEAT
              : "";
      try (var rebuilder = new Rebuilder(opened, log, progress)) {
        for (Group group : groups.values()) {
          result.add(explain(log, group, rebuilder, limit, caveat, progress));
        }
      }
      if (unexplained > 0) {
        result.notChecked(
            ID,
            Words.count(unexplained, "further size rejection")
                + " in "
                + log.name()
                + " were not rebuilt. Open fewer segments to see them.");
      }
    }
    return result.build();
  }

  private static long collect(ZeebeLog log, Map<String, Group> groups, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    var unexplained = new AtomicLong();
    Overflow.in(log, progress)
        .forEach(
            overflow -> {
              long row =
                  overflow.commandRow() < 0 || overflow.trace() == Overflow.Trace.JOB_INCIDENT
                      ? overflow.row()
                      : overflow.commandRow();
              // Commands that name no subject are told apart by the first 2 digits of their size.
              String length = Long.toString(details.length(row));
              String subject =
                  String.join(
                      "\0",
                      records.kind(row).title(),
                      details.process(row),
                      details.element(row),
                      details.name(row),
                      length.substring(0, Math.min(2, length.length())) + "e" + length.length());
              Group group =
                  groups.size() < MOST_EXPLAINED
                      ? groups.computeIfAbsent(subject, unused -> new Group())
                      : groups.get(subject);
              if (group == null) {
                unexplained.incrementAndGet();
              } else if (group.count++ < MOST_EVIDENCE) {
                group.examples.add(overflow);
              }
            });
    return unexplained.get();
  }

  private static Finding explain(
      ZeebeLog log,
      Group group,
      Rebuilder rebuilder,
      Limit limit,
      String caveat,
      Progress progress) {
    Overflow first = group.examples.get(0);
    var aftermath = new Aftermath(log, first, progress);
    String times = group.count == 1 ? "" : " " + Words.count(group.count, "time");
    Optional<Verdict> rebuilt = first.demand(rebuilder).map(demand -> new Verdict(demand, limit));
    Finding.Builder finding =
        rebuilt
            .map(verdict -> withVerdict(log, verdict, times, caveat, aftermath))
            .orElseGet(
                () ->
                    Finding.of(
                            ID,
                            Severity.ERROR,
                            "A batch in "
                                + log.name()
                                + " was too large"
                                + times
                                + ", so it needed more than the limit of "
                                + limit.describe()
                                + ".")
                        .explanation(
                            "Its command is no longer in the log, so the batch cannot be rebuilt."
                                + caveat
                                + aftermath.explanation(limit))
                        .remedy(
                            "Ask for the earlier segments, or give the broker's error message to 'batchscope fit --error'."
                                + aftermath.remedy()));
    Records records = log.records();
    LongFunction<Ref> at = row -> new Ref.ToRecord(log.name(), records.position(row));
    if (first.commandRow() >= 0 && first.commandRow() != first.row()) {
      finding.evidence(records.kind(first.commandRow()).label(), at.apply(first.commandRow()));
    }
    for (Overflow overflow : group.examples) {
      long instance = records.instance(overflow.row());
      finding.evidence(
          records.kind(overflow.row()).label() + (instance > 0 ? " of instance " + instance : ""),
          at.apply(overflow.row()));
      if (overflow.errorRow() > overflow.row()) {
        finding.evidence(
            "ERROR CREATED (event)"
                + (records.instance(overflow.errorRow()) > 0
                    ? ", which bans instance " + records.instance(overflow.errorRow())
                    : ""),
            at.apply(overflow.errorRow()));
      }
    }
    aftermath.jobLoops(group.examples).ifPresent(finding::table);
    return finding
        .threshold(
            "Any size rejection, MESSAGE_SIZE_EXCEEDED incident, or error event with an overflow message.")
        .build();
  }

  private static Finding.Builder withVerdict(
      ZeebeLog log, Verdict verdict, String times, String caveat, Aftermath aftermath) {
    String attempt = verdict.attempt();
    String summary =
        attempt.substring(0, 1).toUpperCase(Locale.ROOT)
            + attempt.substring(1)
            + " failed"
            + times
            + " on "
            + log.name()
            + ": it needs "
            + verdict.need()
            + ".";
    String surprise =
        verdict.demand.certainty() == Demand.Certainty.AT_LEAST
            ? " The rest of the batch, which cannot be rebuilt, took it over the limit."
            : " That is within this limit, so the real limit is probably lower: ask for it.";
    return Finding.of(ID, Severity.ERROR, summary)
        .explanation(
            verdict.cause()
                + (verdict.fits() ? surprise : caveat)
                + aftermath.explanation(verdict.limit))
        .remedy((verdict.fits() ? verdict.demand.remedy() : verdict.remedy()) + aftermath.remedy())
        .whatIf(log.name(), CommonSettings.REFERENCES.name() + "=false,true")
        .figures(verdict.figures())
        .anatomy(verdict.batch.anatomy(verdict.limit))
        .table(verdict.records())
        .table(verdict.gates());
  }
}
