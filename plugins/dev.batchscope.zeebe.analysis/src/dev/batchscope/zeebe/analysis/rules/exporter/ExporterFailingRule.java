package dev.batchscope.zeebe.analysis.rules.exporter;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.ExportFault;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.osgi.service.component.annotations.Component;

/** Finds exporters whose errors fill the application log, and says why they fail. */
@Component
public final class ExporterFailingRule implements Rule<BrokerLogs> {
  private static final Threshold MIN_FAILURES = Threshold.count("minFailures", 3);
  private static final Threshold QUIET = Threshold.millis("quietTime", 5 * 60_000);

  @Override
  public RuleInfo<BrokerLogs> info() {
    RuleInfo.Builder<BrokerLogs> rule = RuleInfo.of("exporter-failing", BrokerLogs.ALL);
    Stream.of(ExportFault.values())
        .forEach(
            fault ->
                rule.mayGiveReason(fault.code(), StringUtils.capitalize(fault.meaning()) + "."));
    return rule.title("An exporter fails")
        .requires(BrokerLogs.OF_A_SERVER)
        .thresholds(MIN_FAILURES, QUIET)
        .explainsAtAnyTime("exporter-lag", Subject.SYSTEM)
        .explains("out-of-disk", Subject.SYSTEM)
        .summary("{{name}} failed at least {{count|time}}{{where}}: {{why}}.")
        .raisedWhen(
            "It is an error when trying again cannot help, or when {{minFailures}} failures go on until the last {{quietTime}} of the log. "
                + "It is a warning when that many have stopped earlier, and otherwise an info.")
        .explanation(
            "The broker tries the same records again for ever, and all exporters of the partition wait meanwhile. "
                + "Zeebe compacts the log only up to the exporters' position, so the disk of every replica fills, and then processing pauses.")
        .remedy(
            "Remove the cause that the exception names. The exporter then catches up by itself, and the next snapshot frees the disk.")
        .method(
            "There is one finding for each exporter and cause. The broker drops repeats of a warning, so the count is a lower bound.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    List<Series> all = logs.of(BrokerMessage.EXPORT_FAILED);
    logs.gapIn(BrokerMessage.EXPORT_FAILED).ifPresent(context::notChecked);
    all.stream()
        .collect(
            groupingBy(
                one -> List.of(exporterOf(one, all), faultOf(one, all).name()),
                LinkedHashMap::new,
                toList()))
        .forEach((key, own) -> raise(key.get(0), ExportFault.valueOf(key.get(1)), own, context));
  }

  /** A message that names no exporter is of the one that fails on its partition. */
  private static String exporterOf(Series one, List<Series> all) {
    return Stream.concat(Stream.of(one), beside(one, all))
        .map(other -> other.first().about())
        .filter(id -> !id.isEmpty())
        .findFirst()
        .orElse("");
  }

  /** A line without its stack trace has the cause of those beside it. */
  private static ExportFault faultOf(Series one, List<Series> all) {
    return Stream.concat(
            Stream.of(one),
            beside(one, all).filter(other -> exporterOf(other, all).equals(exporterOf(one, all))))
        .map(other -> ExportFault.valueOf(other.first().detail()))
        .filter(fault -> fault != ExportFault.UNKNOWN)
        .findFirst()
        .orElse(ExportFault.UNKNOWN);
  }

  private static Stream<Series> beside(Series one, List<Series> all) {
    return all.stream()
        .filter(
            other ->
                other.first().partition() == one.first().partition()
                    || one.first().partition() == 0);
  }

  private static void raise(
      String exporter, ExportFault fault, List<Series> failures, RuleContext context) {
    long count = Series.countOf(failures);
    BrokerLogs logs = BrokerLogs.of(context.opened(), context.progress());
    boolean goesOn =
        failures.stream().anyMatch(one -> !QUIET.isReachedBy(logs.quietMillisAfter(one)));
    Severity severity =
        fault.isLasting() || (goesOn && MIN_FAILURES.isReachedBy(count))
            ? Severity.ERROR
            : MIN_FAILURES.isReachedBy(count) ? Severity.WARNING : Severity.INFO;
    RaisedFinding finding =
        context.raise(
            severity,
            Series.firstOf(failures).partitionSubject().with(Subjects.EXPORTER, exporter));
    LineEvidence.addTo(finding, failures)
        .reason(fault.code())
        .figure(Figure.COUNT, count)
        .figure("goesOn", new Value.Flag(goesOn))
        .measured(MIN_FAILURES, count)
        .text("name", exporter.isEmpty() ? "An exporter" : "Exporter '" + exporter + "'")
        .text("where", LineEvidence.partitionsOf(finding, failures))
        .text("why", fault.meaning())
        .remedy(
            new ExportRemedies(ClusterConfiguration.of(context.opened()), exporter).of(fault)
                + (goesOn
                    ? " The exporter then catches up by itself, and the next snapshot frees the disk. Do not delete log segments by hand."
                    : " The failures stop before the log does, so check first whether that is done already."))
        .unprovable("The store's answer is in no record log, so no replay can show it.");
    if (fault == ExportFault.TOO_LARGE) {
      finding.figure("httpStatus", new Value.Whole(413));
    }
  }
}
