package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import org.junit.jupiter.api.Test;

class SupersededSettingRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        Samples.file(
            "a.yaml",
            "zeebe.broker.data: {diskUsageCommandWatermark: 0.9, disk.freeSpace.processing: 9GB}"));
  }

  @Override
  protected Result quiet() {
    return check(Configs.limit("12MB"));
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @Test
  void itNamesTheSettingThatDecides() {
    Reports.assertMentions(only(raised()).summary(), "diskUsageCommandWatermark decides");
  }
}
