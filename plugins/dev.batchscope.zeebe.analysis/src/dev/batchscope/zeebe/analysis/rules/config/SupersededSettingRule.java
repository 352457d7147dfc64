package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Form;
import dev.batchscope.zeebe.model.Configurations;
import dev.batchscope.zeebe.release.KnownSetting;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds settings that another one switches off. */
@Component
public final class SupersededSettingRule implements Rule<ClusterConfiguration> {
  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return RuleInfo.of("setting-ignored", Configurations.WHOLE)
        .reason("superseded")
        .title("Another setting decides instead")
        .requires(Configurations.OPENED)
        .summary("{{setting}} is {{value}} in '{{file}}', but {{stronger}} decides instead.")
        .raisedWhen(
            "It is an info when free disk space is set beside a watermark, or a checker's own thread while all scheduled tasks have one.")
        .explanation("While {{stronger}} holds, the broker does not look at this setting.")
        .remedy("Remove one of the two.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    Stream.of(KnownSetting.values())
        .forEach(
            setting ->
                configuration
                    .superseding(setting)
                    .ifPresent(
                        stronger ->
                            configuration
                                .inForce(setting, one -> one.form() != Form.EFFECTIVE)
                                .ifPresent(
                                    one ->
                                        SettingEvidence.raise(
                                                Severity.INFO, List.of(one), configuration, context)
                                            .text(
                                                "stronger",
                                                stronger.nameIn(configuration.release())))));
  }
}
