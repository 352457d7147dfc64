package dev.batchscope.zeebe.analysis.rules.lines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutOfDiskRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(AppLog.healthy(1).diskFills(60).file());
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).file());
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @Test
  void aDiskThatHasRoomAgainIsOnlyAWarningUntilItFillsAgain() {
    AppLog log = AppLog.healthy(1).diskFills(60).diskEmpties(90);
    assertEquals(Severity.WARNING, only(log.file()).severity());
    Finding again = only(log.diskFills(120).file());
    assertEquals(
        List.of(Severity.ERROR, 2L, 3 * Bytes.GIB),
        List.of(again.severity(), figure(again, "count"), figure(again, "neededBytes")));
  }

  @Test
  void aMessageThatOnlyQuotesTheWordsIsNone() {
    assertEquals(
        List.of(),
        check(
                AppLog.healthy(1)
                    .add(
                        AppLog.overflow(
                            AppLog.START, "Out of disk space. Current available 0 bytes", 1, 1, 1))
                    .file())
            .findings());
  }
}
