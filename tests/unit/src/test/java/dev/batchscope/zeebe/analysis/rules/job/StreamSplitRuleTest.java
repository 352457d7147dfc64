package dev.batchscope.zeebe.analysis.rules.job;

import static dev.batchscope.support.StreamDumps.client;
import static dev.batchscope.support.StreamDumps.gateway;
import static dev.batchscope.support.StreamDumps.metadata;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamSplitRuleTest extends RuleTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Override
  protected Result raised() {
    return check(gateway(6, true));
  }

  @Override
  protected Result quiet() {
    return check(gateway(1, true));
  }

  @Override
  protected Result notChecked() {
    return check(Samples.of("healthy"));
  }

  @Test
  void case22RepeatedTenantIdsSplitFiveStreamsIntoThirty() throws IOException {
    Path dump = gateway(6, true);
    JsonNode report = Product.json("analyze", dump);
    assertEquals(
        List.of(30L, 5L),
        List.of(
            Reports.sum(report.get("jobStreams"), "observed"),
            Reports.sum(report.get("jobStreams"), "expected")));
    assertEquals("[\"repeated-tenant-ids\"]", report.at("/jobStreams/0/causes").toString());
    JsonNode finding = Reports.onlyFinding(report, "job-stream-split");
    Reports.assertMentions(
        finding.get("remedy"), "Upgrade the Java client to 8.3.11, 8.4.7 or 8.5.1");
    assertEquals(
        List.of("w", "» <default> x2 «"),
        List.of(
            finding.at("/tables/streams/1/worker").asText(),
            finding.at("/tables/streams/1/tenantIds").asText()));
    for (JsonNode merged :
        List.of(
            Product.json("simulate", dump, "--set", "merge-streams=true"),
            Product.json("simulate", dump, Samples.of("healthy"), "--set", "merge-streams=true"))) {
      assertEquals(
          List.of(30, 5),
          List.of(
              merged.at("/observed/jobStreams").asInt(), merged.at("/runs/0/jobStreams").asInt()));
    }
  }

  @Test
  void aDumpWithoutTenantIdsStillShowsTheSplitAndSaysWhatItCannot() throws IOException {
    JsonNode report = Product.json("analyze", gateway(6, false));
    assertEquals("[\"identical-metadata\"]", report.at("/jobStreams/0/causes").toString());
    Reports.assertMentions(
        Reports.onlyFinding(report, "job-stream-split"),
        "30 streams instead of 5",
        "cannot show tenantIds");
  }

  @Test
  void aCorrectDumpReportsNothingAndNamesWhatIsAbsent() throws IOException {
    JsonNode report = Product.json("analyze", gateway(1, true));
    assertEquals(0, report.get("findings").size());
    Reports.assertMentions(
        Reports.where(report.get("notChecked"), "id", "job-stream-missing"), "broker 0, 1, 2");
    Stream.of(
            "exporter-lag",
            "checker-burst",
            "batch-rejected",
            "orphaned-deadline",
            "under-replicated",
            "job-yields",
            "job-backlog",
            "repeated-commands",
            "deep-recursion",
            "runaway-instance",
            "banned-instance",
            "unanswered-command",
            "stuck-subscription",
            "definition-mismatch",
            "foreign-keys",
            "checkpoint-incomplete",
            "cluster-change-pending",
            "sst-partitioning")
        .forEach(
            id ->
                Reports.assertMentions(
                    Reports.where(report.get("notChecked"), "id", id), "Ask for"));
  }

  @Test
  void listOrderIsAFaultAndOtherDifferencesAreConfiguration() throws IOException {
    JsonNode report =
        Product.json(
            "analyze",
            write(
                "client.json",
                "["
                    + String.join(
                        ",",
                        client("order", "1", metadata("w", "1", "\"a\",\"b\"", 1)),
                        client("order", "2", metadata("w", "1", "\"b\",\"a\"", 1)),
                        client("other", "3", metadata("pod-1", "1", "", 1)),
                        client("other", "4", metadata("pod-2", "2", "\"a\"", 1)))
                    + "]"));
    assertEquals(
        "[[\"list-order\"], [\"worker-name\",\"timeout\",\"fetch-variables\"]]",
        report.get("jobStreams").findValues("causes").toString());
    assertEquals(List.of("1", "2"), report.get("jobStreams").findValuesAsText("expected"));
    assertEquals(List.of("job-stream-split"), Reports.alarms(report));
  }

  @Test
  void pastedTextIsReadLikeJson() throws IOException {
    String entry =
        "RemoteJobStream[jobType=ship, metadata=Metadata[worker=w, timeout=PT30S,\r\n fetchVariables=[a, b], tenantIds=[%s]], consumers=[RemoteStreamId[id=%s, receiver=gateway-0]]]";
    JsonNode row =
        Product.json(
                "analyze",
                write(
                    "ticket.txt",
                    "We see this:\n["
                        + entry.formatted("<default>", "1")
                        + ",\n"
                        + entry.formatted("<default>, <default>", "2")
                        + "]\nThanks"))
            .at("/jobStreams/0");
    assertEquals(
        Product.parse(
            "{\"node\":\"ticket\",\"side\":\"remote\",\"jobType\":\"ship\",\"observed\":2,\"expected\":1,\"causes\":[\"repeated-tenant-ids\"]}"),
        row);
  }

  @ParameterizedTest
  @CsvSource({"'', warning", "PROVIDED, info"})
  void identicalStreamsOfARecentGatewayAreNotBlamedOnAnOldOne(String filter, String severity)
      throws IOException {
    String metadata =
        metadata("w", "1", "", 1).replace("}", ",\"tenantFilter\":\"" + filter + "\"}");
    Path dump =
        write(
            "client.json",
            List.of(client("ship", "1", metadata), client("ship", "2", metadata)).toString());
    JsonNode finding = Reports.onlyFinding(Product.json("analyze", dump), "job-stream-split");
    assertEquals(severity, finding.get("severity").asText());
    assertEquals(
        "Let equal workers sign in with the same credentials.", finding.get("remedy").asText());
  }

  @Test
  void aDumpCutShortIsNamed() throws IOException {
    Reports.assertMentions(
        Product.run("analyze", write("gateway.json", "{\"client\":[{\"jobType\":")).err(),
        "gateway.json",
        "not one JSON document");
  }

  @Test
  void streamsThatDifferInOrderAreNotBlamedOnTenantsThatTheDumpLacks() throws IOException {
    Path dump =
        write(
            "client.json",
            List.of(
                    client("order", "1", metadata("w", "1", "\"a\",\"b\"", 0)),
                    client("order", "2", metadata("w", "1", "\"b\",\"a\"", 0)))
                .toString());
    assertEquals(
        "Give all workers their lists in the same order.",
        Reports.onlyFinding(Product.json("analyze", dump), "job-stream-split")
            .get("remedy")
            .asText());
  }
}
