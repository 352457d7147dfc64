package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class SegmentLimitRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.limit("200MB"));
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
  void aLargerSegmentMakesRoom() {
    assertEquals(
        List.of(),
        check(Configs.limit("200MB"), Configs.variables("ZEEBE_BROKER_DATA_LOGSEGMENTSIZE=1GB"))
            .findings());
  }
}
