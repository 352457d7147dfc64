package dev.batchscope.zeebe.analysis.rules.lines;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RestartLoopRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(AppLog.healthy(0).start(100).start(300).file());
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).start(4_000).start(8_000).file());
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @Test
  void startsAreCountedOverTheLogsOfOneNodeOnly() {
    assertEquals(
        3,
        figure(
            only(AppLog.healthy(0).start(100).file(), new AppLog(0).start(300).file()), "count"));
    assertEquals(
        List.of(),
        check(
                AppLog.healthy(0).file(),
                new AppLog(1).start(9).file(),
                new AppLog(2).start(30).file())
            .findings());
  }

  @ParameterizedTest
  @CsvSource({
    "2, CrashLoopBackOff, ERROR",
    "7, ContainerCreating, WARNING",
    "1, ContainerCreating,"
  })
  void aPodsDescriptionTellsItsRestartsAndItsLastEnd(
      int restarts, String state, Severity severity) {
    List<Finding> findings =
        check(
                Samples.file(
                    "describe-zeebe-0.log",
                    Configs.described("zeebe-0", "camunda/zeebe:8.5.4", restarts, state)))
            .findings();
    assertEquals(
        Stream.ofNullable(severity).toList(), findings.stream().map(Finding::severity).toList());
    findings.forEach(
        finding -> Reports.assertMentions(finding.summary(), restarts + " times", "OOMKilled"));
  }

  @Test
  void rotatedFilesCountInAnyOrder() {
    assertEquals(
        3,
        figure(
            only(
                Configs.folder(
                    "logs",
                    "zeebe-1.log",
                    textOf(0),
                    "zeebe-2.log",
                    textOf(300),
                    "zeebe-3.log",
                    textOf(100))),
            "count"));
  }

  private static String textOf(long start) {
    return new AppLog(0).start(start).text(AppLog.Layout.SCHEDULER, AppLog.Collector.NONE, 0);
  }

  @Test
  void aLogOfWarningsCouldShowNoStart() {
    assertEquals(
        Set.of(Check.Outcome.NOT_CHECKED), outcomes(check(new AppLog(0).diskFills(5).file())));
  }
}
