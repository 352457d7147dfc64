package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.release.KnownSetting;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds the size of replication requests where it was raised in place of the limit. */
@Component
public final class MistakenLimitRule implements Rule<ClusterConfiguration> {
  private static final Threshold USUAL = Threshold.size("usualBytes", 32 * Bytes.KIB);

  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return RuleInfo.of("setting-ignored", Configurations.WHOLE)
        .reason("not-the-limit")
        .title("A setting is taken for the size limit")
        .requires(Configurations.OPENED)
        .thresholds(USUAL)
        .summary("{{setting}} is {{value}} in '{{file}}', but that is not the size limit.")
        .raisedWhen(
            "It is a warning when maxAppendBatchSize is above the limit, or was raised from {{usualBytes}} while the limit was left alone.")
        .explanation(
            "It only sizes the requests with which a leader replicates its log. No batch becomes larger through it.")
        .remedy("To allow larger batches, raise {{limit}}.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    Limit limit = configuration.limitOrDefault();
    configuration
        .inForce(KnownSetting.APPEND_BATCH_SIZE)
        .filter(
            one -> one.number().orElseThrow() > (limit.assumed() ? USUAL.whole() : limit.bytes()))
        .ifPresent(
            one ->
                SettingEvidence.raise(Severity.WARNING, List.of(one), configuration, context)
                    .text("limit", limit.setting()));
  }
}
