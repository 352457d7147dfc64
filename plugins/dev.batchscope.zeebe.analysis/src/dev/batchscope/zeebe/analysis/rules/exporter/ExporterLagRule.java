package dev.batchscope.zeebe.analysis.rules.exporter;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.ExporterTable;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.exporter.BulkRequest;
import dev.batchscope.zeebe.model.exporter.Exporter;
import dev.batchscope.zeebe.model.exporter.Exporters;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.release.Remedies;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Finds the exporter that keeps a partition's log from being compacted. */
@Component
public final class ExporterLagRule implements Rule<Partition> {
  private static final Threshold MIN_TIME = Threshold.millis("minTime", 60_000);
  private static final Threshold LARGE_BULK = Threshold.size("largeBulk", Bytes.MIB);
  private static final Threshold LARGE_RECORD =
      Threshold.size("largeRecord", BulkRequest.LARGE_BYTES);
  private static final String LARGE_RECORDS = "large-records";
  private static final String DISABLED = "disabled";
  private static final String UNKNOWN = "unknown";
  private static final Figure POSITION = Figure.position("exportedPosition");
  private static final Figure RETAINED = Figure.size("retainedBytes");
  private static final Template WITH_LOG =
      new Template(
          "Exporter '{{exporter}}' is {{count|record}} behind on {{target}}, which keeps {{retainedBytes}} of the opened log from being compacted.{{why}}");

  @Override
  public RuleInfo<Partition> info() {
    return RuleInfo.of("exporter-lag", Partition.EACH)
        .title("An exporter is behind")
        .requires(Exporters.REQUIRED)
        .thresholds(
            LagThresholds.MIN_LAG, MIN_TIME, LagThresholds.HUGE_LAG, LARGE_BULK, LARGE_RECORD)
        .explains("dominant-load", Subjects.VARIABLE)
        .explainsAtAnyTime("out-of-disk", Subject.SYSTEM)
        .mayGiveReason(
            LARGE_RECORDS, "The next bulk request is large, mostly because of large records.")
        .mayGiveReason(DISABLED, "Another exporter keeps up.")
        .mayGiveReason(UNKNOWN, "The log and the state do not tell.")
        .summary("Exporter '{{exporter}}' is {{count|record}} behind on {{target}}.")
        .raisedWhen(
            "It is a warning when the slowest exporter is {{minLag}} records and {{minTime}} behind the state, or {{hugeLag}} records. Where no log tells the time, {{minLag}} records are an info, because a busy partition writes them in seconds, and a warning when they are most of all records ever written.")
        .explanation(
            "Zeebe compacts the log only up to the lowest exporter position, so the disk fills. An exporter that is disabled or paused, or that never acknowledges its records, holds the log back too.")
        .remedy("Repair or resume this exporter. {{ifNotNeeded}}")
        .method(
            "Each exporter's position in the state is compared with the last position that the state has processed. The log gives the time and the bytes. The next bulk request is estimated as the Elasticsearch exporter builds it with its default settings. It is the reason when it has {{largeBulk}}, and half of that is in records of {{largeRecord}} or more.")
        .build();
  }

  @Override
  public void check(Partition partition, RuleContext context) {
    Partition.UNDAMAGED.gap().apply(partition).ifPresent(context::notChecked);
    Exporters exporters = Exporters.of(partition);
    Optional<Severity> severity = exporters.slowest().flatMap(ExporterLagRule::severityOf);
    if (severity.isEmpty()) {
      return;
    }
    Exporter slowest = exporters.slowest().orElseThrow();
    RaisedFinding finding =
        context
            .raise(severity.get(), partition.subject().with(Subjects.EXPORTER, slowest.id()))
            .figure(Figure.COUNT, slowest.lag())
            .figure(POSITION, slowest.position())
            .measured(LagThresholds.MIN_LAG, slowest.lag())
            .text("ifNotNeeded", Remedies.dropExporter(partition.release()))
            .during(slowest.behind())
            .evidence("The exporter's position", partition.toFamily(Families.EXPORTER))
            .table(ExporterTable.of(exporters.all()));
    slowest.retainedBytes().ifPresent(bytes -> finding.figure(RETAINED, bytes).summary(WITH_LOG));
    giveReason(finding.text("why", ""), partition, exporters, slowest);
  }

  private static void giveReason(
      RaisedFinding finding, Partition partition, Exporters exporters, Exporter slowest) {
    Optional<BulkRequest> next = BulkRequest.after(partition, slowest);
    next.ifPresent(
        bulk ->
            finding
                .figure(Figure.size("bulkBytes"), bulk.bytes())
                .figure(Figure.count("bulkRecords"), bulk.records()));
    boolean isAlone = exporters.all().stream().anyMatch(other -> 10 * other.lag() <= slowest.lag());
    // One deployment behind a disabled exporter's old position is a coincidence.
    Optional<BulkRequest> large =
        next.filter(bulk -> !isAlone || bulk.variableRecords() > 1)
            .filter(
                bulk ->
                    LARGE_BULK.isReachedBy(bulk.bytes()) && 2 * bulk.largeBytes() >= bulk.bytes());
    if (large.isPresent()) {
      BulkRequest bulk = large.get();
      finding
          .reason(LARGE_RECORDS)
          .figure(Figure.count("largeRecords"), bulk.largeRecords())
          .figure(Figure.count("largeVariables"), bulk.variableRecords())
          .figure(Figure.count("bulkSize"), Math.max(1, LARGE_BULK.whole() / bulk.largestBytes()))
          .text(
              "why",
              " Its next bulk request has an estimated "
                  + Bytes.rounded(bulk.bytes())
                  + ", most of it in "
                  + Words.count(bulk.largeRecords(), "large record")
                  + (bulk.variable().isEmpty()
                      ? "."
                      : ", of which "
                          + Words.number(bulk.variableRecords())
                          + " set the variable '"
                          + bulk.variable()
                          + "'."))
          .alsoAbout(
              partition
                  .subject()
                  .with(Subjects.EXPORTER, slowest.id())
                  .with(Subjects.VARIABLE, bulk.variable()))
          .evidence("The largest record of that request", bulk.largest())
          .explanation(
              "The exporter stands just before unusually large records. When the store or a proxy refuses a request as too large, the exporter sends the same one again for ever, and never splits it. Zeebe cannot compact the log meanwhile, so the disk fills. The application log shows such a refusal as HTTP 413.")
          .remedy(
              new Template(
                  "Lower the exporter's bulk.size. With {{bulkSize}}, a request of these records stays below {{largeBulk}}. Or raise the limit for requests in the store and in any proxy before it. Keep large values out of variables."));
    } else if (isAlone) {
      finding
          .reason(DISABLED)
          .explanation(
              "Another exporter of this partition keeps up. A failing exporter would hold all of them back, so this one is disabled, or does not acknowledge its records. Zeebe compacts the log only up to the lowest position, so the disk fills.");
    } else {
      finding.reason(UNKNOWN);
    }
  }

  private static Optional<Severity> severityOf(Exporter exporter) {
    long lag = exporter.lag();
    boolean isLate =
        exporter.behind().filter(span -> MIN_TIME.isReachedBy(span.millis())).isPresent();
    boolean isRecent = exporter.behind().isPresent() && !isLate && !exporter.isBehindLonger();
    if (!(isRecent ? LagThresholds.HUGE_LAG : LagThresholds.MIN_LAG).isReachedBy(lag)) {
      return Optional.empty();
    }
    boolean isCertain = isLate || LagThresholds.isLargeAtAnyRate(lag, exporter.position());
    return Optional.of(isCertain ? Severity.WARNING : Severity.INFO);
  }
}
