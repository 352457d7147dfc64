package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.engine.refusal.LoggedOverflow;
import dev.batchscope.zeebe.engine.refusal.Refusals;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.release.Release;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds a configured limit that the accepted or the refused batches contradict. */
@Component
public final class ContradictedLimitRule implements Rule<ClusterConfiguration> {
  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return LimitFindings.rule("data")
        .title("The data contradicts the configured limit")
        .summary(
            "The configuration gives a limit of {{brokerLimitBytes}}, but the data was written under a {{direction}} one.")
        .raisedWhen(
            "It is a warning when a batch above the configured limit was accepted, or one below it was refused.")
        .explanation(
            "The batches show a limit of {{bounds}}. Either the setting was changed since, or these brokers do not run with this configuration.")
        .remedy(
            "Check the value in force in /actuator/configprops, and whether the brokers were restarted after the change.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    if (configuration.limit().isPresent()
        && Partition.all(context.opened(), context.progress()).stream()
            .allMatch(one -> one.log().isEmpty())) {
      context.notChecked("No log was opened. Ask for the log segments.");
    }
    configuration
        .limit()
        .ifPresent(
            limit ->
                provenBy(context, configuration.release())
                    .filter(proven -> proven.isAbove(limit) || proven.isBelow(limit))
                    .limit(1)
                    .forEach(
                        proven ->
                            LimitFindings.raise(
                                    Severity.WARNING, Optional.empty(), configuration, context)
                                .text("direction", proven.isAbove(limit) ? "higher" : "lower")
                                .text("bounds", proven.describe())));
  }

  private static Stream<ProvenLimit> provenBy(RuleContext context, Release release) {
    return Stream.concat(
        PartitionGroup.all(context.opened(), context.progress()).stream()
            .map(
                group ->
                    SizeLimits.accepted(group).and(Refusals.provenIn(group, context.options()))),
        LoggedOverflow.in(BrokerLogs.of(context.opened(), context.progress())).stream()
            .map(logged -> logged.report(release.orAssumed()).bounds()));
  }
}
