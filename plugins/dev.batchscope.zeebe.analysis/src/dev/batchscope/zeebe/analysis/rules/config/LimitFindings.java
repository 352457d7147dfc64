package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import java.util.Optional;
import java.util.stream.Stream;

/** What the rules on size limits that do not fit each other share. */
final class LimitFindings {
  private static final Requirement<ClusterConfiguration> KNOWN =
      Requirement.of("broker's limit", LimitFindings::gapOf);

  private LimitFindings() {}

  static RuleInfo.Builder<ClusterConfiguration> rule(String reason) {
    return RuleInfo.of("limit-mismatch", Configurations.WHOLE)
        .reason(reason)
        .topic(Topic.SIZES)
        .requires(Configurations.OPENED, KNOWN);
  }

  private static Optional<String> gapOf(ClusterConfiguration configuration) {
    if (Stream.of(KnownSetting.values())
        .filter(KnownSetting::isSizeLimit)
        .flatMap(limit -> configuration.onEachNode(limit).stream())
        .anyMatch(Statement::isUnresolved)) {
      return Optional.of(
          "A size limit refers to a variable that no input has. Ask for /actuator/configprops of a broker.");
    }
    return Optional.of("No broker's configuration was opened. " + Configurations.ASK)
        .filter(unused -> configuration.limit().isEmpty() && !configuration.covers(Program.BROKER));
  }

  /**
   * Raises a finding about the broker's limit and one other setting, of which at least one must be
   * stated.
   */
  static RaisedFinding raise(
      Severity severity,
      Optional<Statement> other,
      ClusterConfiguration configuration,
      RuleContext context) {
    Limit limit = configuration.limitOrDefault();
    return SettingEvidence.raise(
            severity,
            Stream.concat(configuration.inForce(KnownSetting.BROKER_LIMIT).stream(), other.stream())
                .toList(),
            configuration,
            context)
        .figure(Figure.size("brokerLimitBytes"), limit.bytes())
        .text("assumed", limit.assumed() ? " (the default)" : "")
        .text("brokerSetting", limit.setting());
  }
}
