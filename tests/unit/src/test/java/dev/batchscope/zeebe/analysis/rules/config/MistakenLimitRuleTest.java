package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class MistakenLimitRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.variables(APPEND + "12MB"));
  }

  @Override
  protected Result quiet() {
    return check(Configs.limit("12MB"));
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  private static final String APPEND = "ZEEBE_BROKER_EXPERIMENTAL_MAXAPPENDBATCHSIZE=";

  @Test
  void besideARaisedLimitItIsMeantAsItself() {
    assertEquals(
        List.of(), check(Configs.limit("12MB"), Configs.variables(APPEND + "1MB")).findings());
  }
}
