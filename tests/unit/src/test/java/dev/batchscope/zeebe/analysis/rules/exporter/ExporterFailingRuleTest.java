package dev.batchscope.zeebe.analysis.rules.exporter;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExporterFailingRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(AppLog.healthy(0).exportFails(60, 4, REFUSED).file());
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).file());
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  private static final String REFUSED =
      "org.example.ResponseException: method [POST], URI [/_bulk], status line [HTTP/1.1 413 Request Entity Too Large]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "status line [HTTP/1.1 413 ]|1|0|too-large|ERROR",
        "Failed to flush 3 item(s) of bulk request [type: cluster_block_exception, reason: full]|1|9000|store-blocked|ERROR",
        "[type: mapper_parsing_exception, reason: x]|1|0|unindexable|ERROR",
        "status line [HTTP/1.1 429 Too Many Requests]|2|0|overloaded|INFO",
        "java.net.ConnectException|5|0|unreachable|ERROR",
        "java.net.ConnectException|5|9000|unreachable|WARNING",
        "java.lang.NullPointerException|3|0|unknown|ERROR"
      })
  void theCauseAndItsLastingDecide(
      String cause, int times, long quietUntil, String reason, Severity severity) {
    Finding finding =
        only(
            AppLog.healthy(0)
                .exportFails(60, times, cause)
                .add(Math.max(120, quietUntil), Level.INFO, 0, "Fine")
                .file());
    assertEquals(
        List.of(Optional.of(reason), severity, (long) times),
        List.of(finding.reason(), finding.severity(), figure(finding, "count")));
    assertEquals("zeebe / partition 1 / exporter search", finding.subjects().get(0).describe());
  }

  @Test
  void theRemedyKnowsTheBulkSizeAndACopyOfTheLogCountsOnce() {
    AppLog log = AppLog.healthy(0).exportFails(60, 4, REFUSED);
    Finding finding =
        only(
            log.file(),
            log.file(),
            Configs.variables("ZEEBE_BROKER_EXPORTERS_SEARCH_ARGS_BULK_SIZE=5000"));
    assertEquals(4, figure(finding, "count"));
    Reports.assertMentions(
        finding.remedy(), "zeebe.broker.exporters.search.args.bulk.size (now 5000");
  }

  @Test
  void aCleanLaterFileEndsTheFailure() {
    assertEquals(
        Severity.WARNING,
        only(
                AppLog.healthy(0).exportFails(60, 5, "java.net.ConnectException").file(),
                new AppLog(0).add(9_000, Level.INFO, 0, "Fine").file())
            .severity());
  }
}
