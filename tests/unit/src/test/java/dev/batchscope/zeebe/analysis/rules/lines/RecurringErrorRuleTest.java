package dev.batchscope.zeebe.analysis.rules.lines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RecurringErrorRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(errors(Level.ERROR, 3).file());
  }

  @Override
  protected Result quiet() {
    return check(errors(Level.ERROR, 2).exportFails(90, 30, "").file());
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  private static AppLog errors(Level level, int times) {
    AppLog log = AppLog.healthy(0);
    IntStream.range(0, times)
        .forEach(
            number ->
                log.add(
                    10 + number,
                    level,
                    1,
                    "org.example.Store",
                    "Cannot reach node" + number + " for 'Mrs " + (char) ('a' + number) + "'",
                    AppLog.trace(
                        "java.io.UncheckedIOException: x", "java.net.SocketException: reset")));
    return log;
  }

  @Test
  void itNamesTheLoggerAndTheRootCauseButQuotesNoMessage() {
    assertEquals(
        "The same error is logged at least 3 times by 'org.example.Store', with the root cause 'java.net.SocketException'.",
        only(raised()).summary());
    assertEquals(Severity.INFO, only(errors(Level.WARN, 20).file()).severity());
  }

  @Test
  void differentErrorsAreNotOne() {
    assertEquals(
        List.of(),
        check(
                AppLog.healthy(0)
                    .add(9, Level.ERROR, 1, "One thing")
                    .add(9, Level.ERROR, 1, "Another thing")
                    .add(9, Level.ERROR, 1, "A third")
                    .file())
            .findings());
  }
}
