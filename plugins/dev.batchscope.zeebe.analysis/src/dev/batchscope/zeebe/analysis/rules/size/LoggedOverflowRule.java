package dev.batchscope.zeebe.analysis.rules.size;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.refusal.BrokerReport;
import dev.batchscope.zeebe.engine.refusal.LoggedOverflow;
import dev.batchscope.zeebe.engine.refusal.Refusal;
import dev.batchscope.zeebe.engine.refusal.Refusals;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Finds the refused batches that only an application log tells of. */
@Component
public final class LoggedOverflowRule implements Rule<BrokerLogs> {
  private static final Figure NEEDED = Figure.bytes("neededBytes");
  private static final Figure LIMIT = Figure.bytes("limitBytes");
  private static final Template WITH_LIMIT =
      new Template(
          "{{command}} failed {{count|time}}{{where}}: it needs a batch of {{neededBytes}}, and the limit is {{limitBytes}}.");

  private static final Template AT_CLIENT =
      new Template(
          "A client's log shows {{count|command}} that the broker rejected because the batch of results was above its limit.");

  /** A ban is logged right after the error that causes it. */
  private static final long MAX_ROWS_TO_BAN = 5;

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("batch-rejected", BrokerLogs.IF_OPENED)
        .reason("logged")
        .title("The application log reports a refused batch")
        .explains("banned-instance", Subjects.INSTANCE)
        .summary(
            "{{command}} failed {{count|time}}{{where}}: it needs a batch of at least {{neededBytes}}, which is above the limit.")
        .raisedWhen(
            "It is an error when the log has an overflow message for which no opened record log shows the refused batch, or when only a client's log shows such a rejection.")
        .explanation(
            "The broker writes all results of a command as one batch, and refuses the whole batch when it is above the limit.{{report}}")
        .remedy(
            "Make the payload smaller or split the step, or raise {{setting}} above {{neededBytes}}. The partition's log segments of that time would show what fills the batch.")
        .method(
            "Messages about the same command and the same refused record are one finding, which gives the largest. A message that only ends a batch early and retries is none.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    logs.gapIn(BrokerMessage.OVERFLOW, BrokerMessage.CLAIM_REFUSED).ifPresent(context::notChecked);
    List<LoggedOverflow> all = LoggedOverflow.in(logs);
    List<Series> atClients = logs.of(BrokerMessage.SIZE_REJECTED);
    List<Refusal> explained =
        Partition.all(context.opened(), context.progress()).stream()
            .flatMap(partition -> Refusals.of(partition, context.options()).kinds().stream())
            .toList();
    all.stream()
        .filter(one -> explained.stream().noneMatch(one::isOf))
        .collect(
            groupingBy(
                one -> List.of(one.entry().partition(), one.entry().about(), one.entry().detail()),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(alike -> raise(alike, logs, context));
    if (all.isEmpty() && explained.isEmpty() && !atClients.isEmpty()) {
      LineEvidence.addTo(context.error(Subjects.ZEEBE), atClients)
          .figure(Figure.COUNT, Series.countOf(atClients))
          .summary(AT_CLIENT)
          .text("report", "")
          .remedy(
              "A rejection tells no sizes. The broker's application log has them, and the partition's log segments show what fills the batch.");
    }
    BrokerLogs.OF_A_SERVER
        .gap()
        .apply(logs)
        .filter(unused -> Partition.all(context.opened(), context.progress()).isEmpty())
        .ifPresent(context::notChecked);
  }

  private static void raise(List<LoggedOverflow> alike, BrokerLogs logs, RuleContext context) {
    BrokerReport report =
        alike.stream()
            .map(one -> one.report(logs.release().orAssumed()))
            .max(Comparator.comparingLong(LoggedOverflowRule::neededBy))
            .orElseThrow();
    Occurrence entry = report.logged().orElseThrow().entry();
    Optional<Occurrence> ban =
        logs.each(BrokerMessage.BANNED).stream()
            .filter(
                one ->
                    one.ref().log().equals(entry.ref().log())
                        && Math.abs(one.ref().row() - entry.ref().row()) <= MAX_ROWS_TO_BAN
                        && one.isAfter(entry)
                        && (entry.partition() == 0 || entry.partition() == one.partition()))
            .findFirst();
    Occurrence placed = ban.orElse(entry);
    RaisedFinding finding =
        context
            .error(placed.partitionSubject())
            .figure(Figure.COUNT, alike.size())
            .figure(NEEDED, neededBy(report))
            .during(alike.stream().flatMap(one -> one.entry().span().stream()).reduce(Span::and))
            .text("command", entry.about().isEmpty() ? "A command" : entry.about())
            .text("where", placed.partition() > 0 ? " on partition " + placed.partition() : "")
            .text(
                "setting",
                ClusterConfiguration.of(context.opened()).limitOr(logs.release()).setting())
            .text(
                "report",
                " "
                    + report.sentence()
                    + (report.statedLimit().isPresent()
                        ? ""
                        : " So the limit is " + report.bounds().describe() + "."))
            .evidence("The broker's message with the sizes", entry.ref())
            .unprovable(
                "The refused command is in no record log that was opened. Ask for the log segments of that time.");
    report.figures().members().forEach(figure -> finding.figure(figure.name(), figure.value()));
    finding
        .figure(FitAssessment.LIMIT_FROM, new Value.Whole(report.bounds().from()))
        .figure(FitAssessment.LIMIT_BELOW, new Value.Whole(report.bounds().below().orElseThrow()));
    report
        .statedLimit()
        .ifPresent(limit -> finding.figure(LIMIT, (long) limit).summary(WITH_LIMIT));
    ban.ifPresent(
        one -> finding.alsoAbout(one.partitionSubject().with(Subjects.INSTANCE, one.number(0))));
  }

  private static long neededBy(BrokerReport report) {
    return report
        .neededBytes()
        .orElseGet(() -> report.sizes().orElseThrow().chargedAfter(report.rule()));
  }
}
