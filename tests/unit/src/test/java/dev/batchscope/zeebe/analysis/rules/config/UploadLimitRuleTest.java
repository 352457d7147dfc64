package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import org.junit.jupiter.api.Test;

class UploadLimitRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        Samples.file(
            "values.yaml",
            "global:\n  config:\n    requestBodySize: 20MB\nzeebe:\n  clusterSize: 1\n"));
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
  void theUploadsSizeIsNotTakenForTheLimit() {
    assertEquals(4 * Bytes.MIB, figure(only(raised()), "brokerLimitBytes"));
  }
}
