package dev.batchscope.zeebe.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.LineActivity;
import dev.batchscope.core.browse.LineListing;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.FindingTree;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A synthetic diagnostics bundle tells one story, together with the data. */
class BundleStoryTest {
  private static final List<String> PLANTED =
      List.of("Zq7wordOfPassage", "eyJhbGciOiJub25lIn0.eyJ0ZW5hbnRzIjpbXX0.", "Mrs Quillfeather");
  private static final long KEY = 2_251_799_813_685_300L;

  private static Path bundle(AppLog broker) {
    String paused =
        "{\"1\":{\"role\":\"LEADER\",\"streamProcessorPhase\":\"PAUSED\",\"exporterPhase\":\"EXPORTING\",\"processedPosition\":9000000,\"exportedPosition\":17}}";
    return Configs.folder(
        "camunda-diagnostics-logs-20260303-120000",
        "pods.txt",
        "NAME READY\ncamunda-zeebe-1 1/1\n",
        "camunda-zeebe-1.log",
        broker.text(AppLog.Layout.MDC, AppLog.Collector.NONE, 2),
        "camunda-zeebe-1-previous.log",
        "",
        "camunda-zeebe-1-actuator-partitions.json",
        paused,
        "camunda-zeebe-1-actuator-exporters.json",
        "[{\"exporterId\":\"search\",\"status\":\"ENABLED\"}]",
        "camunda-zeebe-1-actuator-flowControl.json",
        "{\"1\":{\"requestLimiter\":{},\"writeRateLimit\":{\"enabled\":true,\"limit\":700}}}",
        "camunda-zeebe-1-actuator-prometheus.txt",
        "# TYPE zeebe_health gauge\nzeebe_health{partition=\"1\",} 1.0\n",
        "describe-camunda-zeebe-1.log",
        Configs.described(
            "camunda-zeebe-1", "camunda/zeebe:8.5.4", 0, "", "ES_PASSWORD=" + PLANTED.get(0)),
        "camunda-keycloak-0.log",
        "2026-03-03 09:00:00,000 ERROR [org.keycloak] (main) Oh\n".repeat(5),
        "elasticsearch/cluster-health.json",
        "{\"status\":\"green\"}",
        "helm-values.yaml",
        "USER-SUPPLIED VALUES:\nzeebe:\n  clusterSize: 1\n  token: " + PLANTED.get(1) + "\n");
  }

  /** The pod's number is not the node's id, as in a second region. */
  private static AppLog failing() {
    return AppLog.healthy(2)
        .exportFails(
            60,
            40,
            "org.example.ResponseException: host [https://user:"
                + PLANTED.get(0)
                + "@search], URI [/_bulk], status line [HTTP/1.1 413 Request Entity Too Large]")
        .diskFills(470);
  }

  private static List<String> outline(Path... inputs) {
    try (Case opened = Product.open(inputs)) {
      return FindingTree.flatten(
              Product.SERVICES.analyze(opened, Options.DEFAULTS, new Progress()).trees())
          .stream()
          .filter(entry -> entry.finding().severity() != Severity.INFO)
          .map(entry -> entry.depth() + " " + entry.finding().id())
          .toList();
    }
  }

  @Test
  void theExporterLeadsAndTheRestStandsBelowIt() {
    assertEquals(
        List.of("0 exporter-failing", "1 exporter-lag", "2 out-of-disk", "3 processing-paused"),
        outline(bundle(failing())));
    JsonNode report = Product.json("analyze", bundle(failing()));
    assertTrue(report.get("complete").asBoolean());
    Reports.assertMentions(report.get("summary"), "so UTC is assumed");
    assertFalse(
        report.get("summary").toString().contains("No format recognises"),
        report.get("skipped").toString());
    Reports.assertMentions(
        report.get("settings"),
        "flowControl.write.limit\",\"value\":700",
        "exporters.search.status");
  }

  @Test
  void withTheStateTheLagStandsBetweenTheExporterAndTheDisk() {
    assertEquals(
        List.of("0 exporter-failing", "1 exporter-lag", "2 out-of-disk", "3 processing-paused"),
        outline(failing().file(), Samples.of("exporter-lag")));
  }

  @Test
  void aDiskThatFilledFirstOrHasRoomAgainExplainsNothingFalsely() {
    assertTrue(
        outline(AppLog.healthy(2).diskFills(9).exportFails(60, 4, "HTTP/1.1 413").file())
            .contains("0 out-of-disk"));
    assertTrue(outline(bundle(failing().diskEmpties(500))).contains("0 processing-paused"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--format text --tables",
        "--format json",
        "--format html",
        "--format markdown --only exporter-failing",
        "--format html --only batch-rejected"
      })
  void noPlantedTextReachesAReport(String options) {
    AppLog log =
        failing()
            .add(
                AppLog.overflow(
                    AppLog.START,
                    "{\"name\":\"" + PLANTED.get(2) + "\"}, authorization=JWT." + PLANTED.get(1),
                    9,
                    1,
                    4_194_300));
    IntStream.range(0, 4)
        .forEach(
            number ->
                log.add(
                    480,
                    Level.ERROR,
                    1,
                    "org.example.Worker",
                    PLANTED.get(2) + " cannot pay",
                    AppLog.trace("a.b.SomeException: " + PLANTED.get(2), "")));
    Product.Output output =
        Product.run(
            Stream.concat(Stream.of("analyze", bundle(log)), Stream.of(options.split(" ")))
                .toArray());
    assertEquals(0, output.status(), output.err());
    assertEquals(
        List.of(), PLANTED.stream().filter((output.out() + output.err())::contains).toList());
  }

  @Test
  void explainListsTheEntriesThatNameAKeyAndQuotesThemOnlyOnRequest() {
    Path log =
        failing()
            .add(
                480,
                Level.INFO,
                1,
                "Job " + KEY + " of " + PLANTED.get(2) + ", password=" + PLANTED.get(0))
            .file();
    JsonNode quiet = Product.json("explain", KEY, log);
    assertEquals(41, quiet.get("lines").size());
    assertFalse(quiet.toString().contains(PLANTED.get(2)));
    assertEquals(
        "Job " + KEY + " of " + PLANTED.get(2) + ", password=(masked)",
        Product.json("explain", KEY, log, "--include-payloads").at("/lines/40/message").asText());
  }

  @Test
  void theLinesCanBeFilteredAndStandOnTheTimeline() {
    try (Case opened = Product.open(failing().file())) {
      var lines = new LineListing(opened);
      ToLongFunction<String> count =
          filter -> lines.matching(filter, Range.ALL, new Progress()).count();
      assertEquals(
          List.of(43L, 40L, 1L, 0L),
          Stream.of(
                  "level:warning",
                  "key:" + KEY + " step.java:19",
                  "partition:1 \"pausing stream\"",
                  "node:0")
              .map(count::applyAsLong)
              .toList());
      Span span = LineActivity.extent(opened).orElseThrow();
      assertEquals(
          List.of(3.0, 43.0, 0.0),
          LineActivity.chart(opened, new Range(span.from(), span.to()), new Progress())
              .series()
              .stream()
              .map(series -> series.points().stream().mapToDouble(Chart.Point::y).sum())
              .toList());
    }
  }

  @Test
  void theConfigurationSetsTheValuesInForceAndTheFix() {
    Path data = Samples.of("rejected-deployment");
    Path variables =
        Configs.variables(
            Configs.LIMIT + "=4MB",
            Configs.GATEWAY_LIMIT + "=32MB",
            "ZEEBE_BROKER_PROCESSING_MAXCOMMANDSINBATCH=250");
    JsonNode fix =
        Reports.onlyFinding(Product.json("analyze", data, variables, "--prove"), "batch-rejected")
            .get("fix");
    Reports.assertMentions(fix.get("advice"), "It is 4MB now, in broker.env");
    assertFalse(
        fix.get("environment").asText().contains(Configs.GATEWAY_LIMIT),
        "A higher limit is not lowered.");
    Reports.assertMentions(
        Product.run("simulate", data, variables, "--list-settings").out(), "250 (configured)");
    assertEquals(
        32 * Bytes.MIB,
        Reports.where(
                Product.json("simulate", data, variables, "--set", "max-commands=5")
                    .at("/baseline/limits"),
                "place",
                "Gateway")
            .get("limitBytes")
            .asLong());
  }
}
