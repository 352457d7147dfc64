package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.release.KnownSetting;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds a size of HTTP uploads that is above the broker's limit, and is easily taken for it. */
@Component
public final class UploadLimitRule implements Rule<ClusterConfiguration> {
  @Override
  public RuleInfo<ClusterConfiguration> info() {
    return LimitFindings.rule("upload-higher")
        .title("Uploads may be larger than the broker's limit")
        .summary(
            "HTTP uploads may have {{uploadBytes}}, but the broker's limit is {{brokerLimitBytes}}{{assumed}}.")
        .raisedWhen("It is an info when the size of uploads is above the limit.")
        .explanation(
            "{{upload}} limits only HTTP uploads, and not the batches that the broker writes. Some versions of the Helm chart copy it into the broker's limit, which helm history would show.")
        .remedy("If deployments of that size are wanted, raise {{brokerSetting}} too.")
        .build();
  }

  @Override
  public void check(ClusterConfiguration configuration, RuleContext context) {
    Stream.of(KnownSetting.REST_REQUEST_SIZE, KnownSetting.UPLOAD_SIZE, KnownSetting.REST_FILE_SIZE)
        .flatMap(setting -> configuration.inForce(setting).stream())
        .findFirst()
        .filter(upload -> upload.number().orElseThrow() > configuration.limitOrDefault().bytes())
        .ifPresent(
            upload ->
                LimitFindings.raise(Severity.INFO, Optional.of(upload), configuration, context)
                    .figure(Figure.size("uploadBytes"), upload.number().orElseThrow())
                    .text("upload", upload.name()));
  }
}
