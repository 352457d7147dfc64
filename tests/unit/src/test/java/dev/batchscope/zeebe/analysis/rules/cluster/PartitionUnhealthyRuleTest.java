package dev.batchscope.zeebe.analysis.rules.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionUnhealthyRuleTest extends RuleTest {

  @Override
  protected Result raised() {
    return check(Dumps.status("LEADER", "PROCESSING", "EXPORTING", "9000000", "DEAD"));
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
  @CsvSource({
    "LEADER, PROCESSING, UNHEALTHY, WARNING",
    "LEADER, FAILED, HEALTHY, ERROR",
    "INACTIVE, INITIAL, HEALTHY, WARNING"
  })
  void onlyWhatCannotRecoverIsAnError(String role, String phase, String health, Severity severity) {
    assertEquals(
        Stream.ofNullable(severity).toList(),
        check(Dumps.status(role, phase, "EXPORTING", "null", health)).findings().stream()
            .map(Finding::severity)
            .toList());
  }

  @Test
  void aDeadPartitionNamesItsComponent() {
    JsonNode finding =
        Reports.onlyFinding(
            Product.json("analyze", RealData.fault("zeebe/partition-dead")), "partition-unhealthy");
    assertEquals("error", finding.get("severity").asText());
    Reports.assertMentions(
        finding.get("summary"), "broker-0 reports partition 1 as DEAD (StreamProcessor-1)");
  }

  @Test
  void realHealthyDumpsRaiseNothingAndLeaveTheHealthOpen() {
    JsonNode report = Product.json("analyze", RealData.path("zeebe-context/actuator"));
    assertEquals(0, report.get("findings").size());
    assertEquals(
        722_841,
        Reports.where(report.at("/tables/partitionStatus"), "role", "LEADER")
            .get("exportedPosition")
            .asInt());
    Reports.assertMentions(
        Reports.where(report.get("notChecked"), "id", "partition-unhealthy"), "tells the health");
  }

  @Test
  void everyDumpGetsAHeadline() {
    Reports.assertMentions(
        Product.json("analyze", Dumps.healthyStatus()).get("summary"), "shows 1 replica");
  }

  @Test
  void anEntryCountsOnlyWhileNothingEndsIt() {
    AppLog log = AppLog.healthy(0);
    assertEquals(List.of(), check(log.file()).findings());
    log.add(
        60,
        Level.WARN,
        1,
        "StreamProcessor-1 failed, marking it as unhealthy: actor appears blocked");
    assertEquals(
        "Broker 0 reports partition 1 as UNHEALTHY (StreamProcessor-1).",
        only(log.file()).summary());
    assertEquals(
        List.of(),
        check(
                log.add(70, Level.INFO, 1, "StreamProcessor-1 recovered, marking it as healthy")
                    .file())
            .findings());
    assertEquals(
        Severity.ERROR,
        only(log.add(80, Level.ERROR, 1, "Failed to process. Entering endless error loop").file())
            .severity());
  }

  @Test
  void aGatewaysTopologyTellsTheHealthAndTheMissingLeader() {
    Path status =
        Samples.file(
            "status.txt",
            "Cluster size: 3\nPartitions count: 2\nReplication factor: 1\nBrokers:\n  Broker 2 - a:26501\n    Partition 1 : Leader, Dead\n"
                .replace(' ', '\u00a0'));
    assertEquals("Broker 2 reports partition 1 as DEAD.", only(status).summary());
    Reports.assertMentions(
        Reports.onlyFinding(Product.json("analyze", status), "under-replicated").get("summary"),
        "no leader: partition 2");
  }
}
