package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ContradictedLimitRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.limit("1MB"), Samples.of("near-limit"));
  }

  @Override
  protected Result quiet() {
    return check(Configs.limit("4MB"), Samples.of("rejected-deployment"));
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @Test
  void dataOrAMessageMayContradictTheConfiguration() {
    Reports.assertMentions(
        only(Configs.limit("12MB"), Samples.of("rejected-deployment")).summary(),
        "under a lower one");
    Reports.assertMentions(
        only(Configs.limit("1MB"), Samples.of("near-limit")).summary(), "under a higher one");
    assertEquals(
        Optional.of("data"),
        only(
                Configs.limit("12MB"),
                new AppLog(0)
                    .add(AppLog.overflow(AppLog.START, "", 2_200_000, 1, 2_200_000))
                    .file())
            .reason());
  }
}
