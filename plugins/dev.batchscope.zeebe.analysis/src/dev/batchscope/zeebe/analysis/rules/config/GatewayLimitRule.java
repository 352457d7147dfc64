package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.release.Release;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeSettings;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Finds a gateway whose limit is not the broker's. */
@Component
public final class GatewayLimitRule implements Rule<ClusterConfiguration> {
  private static final String HIGHER = "gateway-higher";

  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return LimitFindings.rule("gateway-lower")
        .title("The gateway's limit is not the broker's")
        .mayGiveReason(HIGHER, "The gateway accepts requests that the broker refuses.")
        .summary(
            "The broker's limit is {{brokerLimitBytes}}{{assumed}}, but the gateway's is {{gatewayLimitBytes}}{{unset}}.")
        .raisedWhen(
            "It is a warning when the two limits differ, unless the gateway has its default and that is the higher one.")
        .explanation(
            "Neither setting sets the other, and a request must pass both. When the gateway refuses one, the client only sees its stream reset. A lower limit at the gateway does no harm if the broker's was raised only to make room for results.")
        .remedy(
            "Give {{brokerSetting}} and {{gatewaySetting}} the same value, and restart the nodes.")
        .method(
            "A standalone gateway's limit counts where its configuration was opened, and otherwise the embedded one's. Where nodes differ, the lowest value counts.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    Optional<Statement> stated = configuration.gatewayLimit();
    long broker = configuration.limitOrDefault().bytes();
    long gateway = stated.map(one -> one.number().orElseThrow()).orElse(SizeSettings.DEFAULT_BYTES);
    Release release = configuration.release();
    if (stated.isEmpty() && configuration.lacksGateway()) {
      context.notChecked(
          "The brokers' own gateway is switched off, and no other's configuration was opened. "
              + Configurations.ASK);
    } else if (gateway < broker || (gateway > broker && stated.isPresent())) {
      RaisedFinding finding =
          LimitFindings.raise(Severity.WARNING, stated, configuration, context)
              .figure(Figure.size("gatewayLimitBytes"), gateway)
              .text(
                  "unset", stated.isPresent() ? "" : " (the default, since no opened file sets it)")
              .text(
                  "gatewaySetting",
                  stated.map(Statement::name).orElse(SizeSettings.gatewayLimit(release)));
      if (gateway > broker) {
        finding.reason(HIGHER);
      }
      if (release.lacks(SizeChanges.GATEWAY_LIMIT)) {
        finding.remedy(RequestLimits.raiseGateway(release));
      }
    }
  }
}
