package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.SizeSettings;
import org.osgi.service.component.annotations.Component;

/** Finds a limit that is above the size of a log segment. */
@Component
public final class SegmentLimitRule implements Rule<ClusterConfiguration> {
  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return LimitFindings.rule("segment")
        .title("The limit is above the segment size")
        .summary(
            "The broker's limit of {{brokerLimitBytes}} is above its segment size of {{segmentBytes}}.")
        .raisedWhen("It is a warning when the limit is above the segment size.")
        .explanation(
            "A batch must fit into one segment, so a broker does not start with these values.")
        .remedy("Raise {{segmentSetting}}, or lower the limit.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    long segment =
        configuration.number(KnownSetting.SEGMENT_SIZE).orElse(SizeSettings.DEFAULT_SEGMENT_BYTES);
    if (configuration.limitOrDefault().bytes() > segment) {
      LimitFindings.raise(
              Severity.WARNING,
              configuration.inForce(KnownSetting.SEGMENT_SIZE),
              configuration,
              context)
          .figure(Figure.size("segmentBytes"), segment)
          .text("segmentSetting", KnownSetting.SEGMENT_SIZE.nameIn(configuration.release()));
    }
  }
}
