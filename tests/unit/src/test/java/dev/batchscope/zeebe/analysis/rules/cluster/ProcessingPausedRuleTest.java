package dev.batchscope.zeebe.analysis.rules.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessingPausedRuleTest extends RuleTest {

  @Override
  protected Result raised() {
    return check(Dumps.status("LEADER", "PAUSED", "EXPORTING", "9000000", "HEALTHY"));
  }

  @Override
  protected Result quiet() {
    return check(Dumps.healthyStatus());
  }

  @Override
  protected Result notChecked() {
    return check(Samples.of("healthy"));
  }

  @ParameterizedTest
  @CsvSource({"LEADER, ERROR", "FOLLOWER, WARNING"})
  void aPausedLeaderIsWorseThanAPausedFollower(String role, Severity severity) {
    assertEquals(
        Stream.ofNullable(severity).toList(),
        check(Dumps.status(role, "PAUSED", "EXPORTING", "9000000", "HEALTHY")).findings().stream()
            .map(Finding::severity)
            .toList());
  }

  @Test
  void aLogTellsOfAPauseForTheDiskAndOfItsEnd() {
    assertEquals(Severity.ERROR, only(AppLog.healthy(0).diskFills(9).file()).severity());
    assertEquals(
        Severity.INFO, only(AppLog.healthy(0).diskFills(9).diskEmpties(20).file()).severity());
  }
}
