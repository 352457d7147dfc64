package dev.batchscope.zeebe.analysis.rules.lines;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.KnownSetting;
import org.osgi.service.component.annotations.Component;

/** Finds brokers whose logs say that the disk is full. */
@Component
public final class OutOfDiskRule implements Rule<BrokerLogs> {
  private static final Figure AVAILABLE = Figure.size("availableBytes");
  private static final Figure NEEDED = Figure.size("neededBytes");
  private static final Template WITH_SIZES =
      new Template(
          "{{name}} ran out of disk space: it had {{availableBytes}} free, and needs {{neededBytes}}.{{end}}");

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("out-of-disk", BrokerLogs.ALL)
        .title("A broker's disk is full")
        .requires(BrokerLogs.OF_A_SERVER)
        .explains("processing-paused", Subject.SYSTEM)
        .explains("partition-unhealthy", Subject.SYSTEM)
        .summary("{{name}} ran out of disk space.{{end}}")
        .raisedWhen(
            "It is an error when the log says that the disk is full, and does not say later that it has room again. Otherwise it is a warning.")
        .explanation(
            "Below its minimum of free space a broker refuses commands and pauses processing. The disk fills when the log cannot be compacted, "
                + "most often because an exporter is behind or no snapshot is taken, or when the state itself is large.")
        .remedy(
            "Enlarge the volume to get going again, and never delete segments by hand. Then remove what keeps the log from being compacted.{{margin}}")
        .method(
            "There is one finding for each broker. A new start of the broker counts as an end, since a full disk would be reported again.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    logs.gapIn(BrokerMessage.OUT_OF_DISK, BrokerMessage.PAUSED_FOR_DISK, BrokerMessage.NO_SPACE)
        .ifPresent(context::notChecked);
    logs.fullDisks()
        .forEach(
            (node, troubles) -> {
              boolean lasts =
                  troubles.stream().anyMatch(trouble -> logs.endOfFullDisk(trouble).isEmpty());
              RaisedFinding finding =
                  LineEvidence.addTo(
                          context.raise(
                              lasts ? Severity.ERROR : Severity.WARNING,
                              Subjects.ZEEBE.with(Subject.NODE, node)),
                          troubles)
                      .figure(
                          Figure.COUNT,
                          troubles.stream().mapToLong(Series::count).max().orElseThrow())
                      .figure("goesOn", new Value.Flag(lasts))
                      .text("name", Subjects.startOfSentence(node))
                      .text("end", lasts ? "" : " It had room again later.")
                      .text("margin", marginOf(ClusterConfiguration.of(context.opened())));
              troubles.stream()
                  .filter(one -> one.message() == BrokerMessage.OUT_OF_DISK)
                  .map(Series::last)
                  .findFirst()
                  .ifPresent(
                      last ->
                          finding
                              .figure(AVAILABLE, last.number(0))
                              .figure(NEEDED, last.number(1))
                              .summary(WITH_SIZES));
            });
  }

  /** A watermark that is set beats the free space. */
  private static String marginOf(ClusterConfiguration configuration) {
    return configuration
        .inForce(KnownSetting.COMMAND_WATERMARK)
        .or(() -> configuration.inForce(KnownSetting.FREE_FOR_PROCESSING))
        .map(
            one ->
                " The minimum comes from "
                    + one.name()
                    + ", which is "
                    + one.text()
                    + " in "
                    + one.fileName()
                    + ". A smaller margin only buys time.")
        .orElse("");
  }
}
