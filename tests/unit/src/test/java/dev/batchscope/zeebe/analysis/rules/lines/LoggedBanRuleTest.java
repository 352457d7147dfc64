package dev.batchscope.zeebe.analysis.rules.lines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import org.junit.jupiter.api.Test;

class LoggedBanRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        AppLog.healthy(0)
            .add(9, Level.WARN, 0, "Ban process instance 4503599627370761, due to previous errors.")
            .file());
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).file());
  }

  @Override
  protected Result notChecked() {
    return check(
        Samples.file(
            "client.log", "2026-03-03 09:00:00.000 [main] INFO io.camunda.zeebe.client - Hello"));
  }

  @Test
  void theKeyTellsThePartition() {
    assertEquals(
        "zeebe / partition 2 / instance 4503599627370761",
        only(raised()).subjects().get(0).describe());
  }
}
