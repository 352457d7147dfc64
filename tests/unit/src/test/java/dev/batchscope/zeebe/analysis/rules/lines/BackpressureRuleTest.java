package dev.batchscope.zeebe.analysis.rules.lines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.RuleTest;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BackpressureRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        AppLog.healthy(0)
            .add(9, Level.TRACE, 0, REFUSED)
            .add(9, Level.TRACE, 0, REFUSED)
            .add(9, Level.TRACE, 0, REFUSED)
            .file());
  }

  /** No log shows that nothing was refused, so this rule never passes. */
  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).add(9, Level.TRACE, 1, "Fine").file());
  }

  @Test
  @Override
  protected void isQuiet() {
    assertEquals(Set.of(Check.Outcome.NOT_CHECKED), outcomes(quiet()));
  }

  @Override
  protected Result notChecked() {
    return check(AppLog.healthy(0).file());
  }

  private static final String REFUSED =
      "Failed to write client request to partition '2', because the write limit is exhausted";

  @Test
  void itNamesThePartition() {
    assertEquals(
        "Backpressure refused at least 3 requests on partition 2.", only(raised()).summary());
  }
}
