package dev.batchscope.zeebe.analysis.rules.lines;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.LineGroup;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/**
 * Finds the errors and warnings that repeat in an application log, and that no other rule explains.
 */
@Component
public final class RecurringErrorRule implements Rule<BrokerLogs> {
  private static final Threshold MIN_ERRORS = Threshold.count("minErrors", 3);
  private static final Threshold MIN_WARNINGS = Threshold.count("minWarnings", 20);

  private static final Set<BrokerMessage> EXPLAINED =
      EnumSet.of(
          BrokerMessage.OVERFLOW,
          BrokerMessage.CLAIM_REFUSED,
          BrokerMessage.BANNED,
          BrokerMessage.EXPORT_FAILED,
          BrokerMessage.OUT_OF_DISK,
          BrokerMessage.PAUSED_FOR_DISK,
          BrokerMessage.NO_SPACE,
          BrokerMessage.UNHEALTHY,
          BrokerMessage.GRPC_TOO_LARGE,
          BrokerMessage.SIZE_REJECTED,
          BrokerMessage.BACKPRESSURE,
          BrokerMessage.LEGACY_KEY);

  /** {@code partition-unhealthy} tells of these only while they last. */
  private static final Set<BrokerMessage> EXPLAINED_WHILE_LASTING =
      EnumSet.of(
          BrokerMessage.DEAD,
          BrokerMessage.INACTIVE,
          BrokerMessage.ENDLESS_LOOP,
          BrokerMessage.SNAPSHOT_CORRUPT);

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("recurring-error", BrokerLogs.ALL)
        .title("An error repeats in the application log")
        .requires(BrokerLogs.OF_A_SERVER)
        .thresholds(MIN_ERRORS, MIN_WARNINGS)
        .maxFindings(10)
        .summary("The same {{level}} is logged at least {{count|time}}{{by}}.{{meaning}}")
        .raisedWhen(
            "It is a warning when brokers or gateways log the same error {{minErrors|time}}. It is an info when another program does, or when the same warning is logged {{minWarnings|time}}.")
        .explanation(
            "These entries differ only in their figures and names. No other rule knows what they mean for the cluster.")
        .remedy(
            "Read the first of them with its stack trace, since the later ones often only follow from it.")
        .method(
            "Entries are the same when their logger, their root cause and the first words of their messages are. A finding never quotes a message, which may hold customer data.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    List<LineGroup.All> all =
        context.opened().textLogs().stream()
            .map(log -> LineGroup.of(context.opened(), log, context.progress()))
            .toList();
    if (all.stream().anyMatch(one -> one.ungrouped() > 0)) {
      context.notChecked(
          "A log has more than "
              + Words.number(LineGroup.MAX_GROUPS)
              + " kinds of warnings and errors, and the later ones were not counted. Open a shorter part of it.");
    }
    Set<BrokerMessage> explained = EnumSet.copyOf(EXPLAINED);
    EXPLAINED_WHILE_LASTING.stream()
        .filter(message -> logs.of(message).stream().anyMatch(logs::lasts))
        .forEach(explained::add);
    all.stream()
        .flatMap(one -> one.groups().stream())
        .filter(
            group -> BrokerMessage.withMeaning(group.event()).filter(explained::contains).isEmpty())
        .collect(
            groupingBy(
                group -> List.of(group.shape(), group.level()), LinkedHashMap::new, toList()))
        .values()
        .forEach(alike -> check(alike, logs, context));
  }

  private static void check(List<LineGroup> alike, BrokerLogs logs, RuleContext context) {
    LineGroup first =
        Collections.min(
            alike,
            Comparator.comparingLong(group -> group.span().map(Span::from).orElse(Long.MAX_VALUE)));
    long count = alike.stream().mapToLong(LineGroup::count).sum();
    Threshold threshold = first.level().isError() ? MIN_ERRORS : MIN_WARNINGS;
    if (!threshold.isReachedBy(count)) {
      return;
    }
    RaisedFinding finding =
        context
            .raise(
                first.level().isError() && alike.stream().anyMatch(logs::isOfServer)
                    ? Severity.WARNING
                    : Severity.INFO,
                subjectOf(first))
            .figure(Figure.COUNT, count)
            .figure("logger", new Value.Text(first.logger()))
            .figure("rootCause", new Value.Text(first.rootCause()))
            .measured(threshold, count)
            .during(alike.stream().flatMap(group -> group.span().stream()).reduce(Span::and))
            .text("level", first.level().isError() ? "error" : "warning")
            .text(
                "by",
                (first.logger().isEmpty() ? "" : " by '" + first.logger() + "'")
                    + (first.rootCause().isEmpty()
                        ? ""
                        : ", with the root cause '" + first.rootCause() + "'"))
            .text("meaning", first.event().isEmpty() ? "" : " " + first.event() + ".")
            .evidence(
                "The first of them", new Ref.ToLine(first.log().name(), first.row(), first.line()));
    alike.forEach(group -> finding.alsoAbout(subjectOf(group)));
  }

  private static Subject subjectOf(LineGroup group) {
    return group.node().isEmpty()
        ? Subjects.ZEEBE.withName(Subject.INPUT, group.log().name())
        : Subjects.ZEEBE.with(Subject.NODE, group.node());
  }
}
