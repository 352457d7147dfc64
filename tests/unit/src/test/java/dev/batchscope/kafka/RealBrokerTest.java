package dev.batchscope.kafka;

import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.findings;
import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.onlyFinding;
import static dev.batchscope.support.Reports.sum;
import static dev.batchscope.support.Reports.where;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A real broker's whole log directory, against what was staged on it and what its Admin API said.
 */
class RealBrokerTest {
  private static final Map<String, String> FINDINGS =
      Map.of(
          "a",
          "future-timestamps retention-stalled",
          "b",
          "compaction-stalled",
          "c",
          "open-transaction",
          "d",
          "consumer-lag lost-offsets",
          "e",
          "rebalance-storm",
          "f",
          "hot-partition",
          "g",
          "tiny-batches",
          "h",
          "resent-records",
          "i",
          "batch-near-limit");

  private static Path logdir() {
    return RealData.extracted("kafka-broker/logdir.tar.xz").resolve("logdir");
  }

  private static JsonNode truth() throws IOException {
    return Product.parse(Files.readString(RealData.path("kafka-broker/truth.json")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyTicketIsFoundAndNoLookAlikeIs(boolean withProperties) throws IOException {
    JsonNode report =
        withProperties
            ? Product.json("analyze", logdir(), RealData.path("kafka-broker/server.properties"))
            : Product.json("analyze", logdir());
    for (JsonNode ticket : truth().get("tickets")) {
      String name = ticket.get("ticket").asText();
      List<String> found =
          Stream.of(FINDINGS.get(name.substring(0, 1)).split(" ", -1))
              .filter(
                  id ->
                      findings(report, id).stream()
                          .flatMap(finding -> items(finding.get("subjects")))
                          .anyMatch(
                              subject ->
                                  ticket.has("group")
                                      ? subject.path("consumerGroup").equals(ticket.get("group"))
                                      : subject.path("topic").equals(ticket.get("topic"))))
              .toList();
      int expected =
          ticket.get("healthy").asBoolean()
              ? 0
              : List.of("a1", "a2", "d3", "d4").contains(name) ? 2 : 1;
      assertEquals(expected, found.size(), name + " " + found);
    }
    assertEquals(
        List.of(212L, 20L),
        findings(report, "resent-records").stream()
            .map(finding -> finding.at("/figures/count").asLong())
            .toList());
    assertEquals(1663, onlyFinding(report, "hot-partition").at("/figures/topKeyRecords").asLong());
    // Some groups hold partitions for which they have never committed.
    assertEquals(
        withProperties,
        Reports.items(report.get("notChecked"))
            .allMatch(gap -> gap.get("reason").asText().contains("never committed")),
        report.get("notChecked")::toString);
  }

  @Test
  void topicsEqualWhatTheAdminApiSaid() throws IOException {
    JsonNode topics = Product.json("analyze", logdir()).get("topics");
    assertEquals(truth().get("topics").size(), topics.size());
    for (Map.Entry<String, JsonNode> said : truth().get("topics").properties()) {
      JsonNode topic = where(topics, "name", said.getKey());
      assertEquals(said.getValue().get("overrides"), topic.get("overrides"), said.getKey());
      assertEquals(said.getValue().get("topicId"), topic.get("topicId"));
      assertEquals(said.getValue().get("partitions").size(), topic.get("partitions").asInt());
      assertEquals(
          said.getValue().get("overrides").path("max.message.bytes").asLong(1_048_588),
          topic.get("limitBytes").asLong());
      // The groups that rebalance went on writing after the Admin API was asked.
      for (JsonNode partition :
          said.getKey().equals("__consumer_offsets")
              ? List.<JsonNode>of()
              : said.getValue().get("partitions")) {
        JsonNode log = where(topic.get("logs"), "partition", partition.get("partition"));
        assertEquals(
            Stream.of("logStartOffset", "logEndOffset", "lastStableOffset")
                .map(partition::get)
                .toList(),
            Stream.of("logStartOffset", "highWatermark", "lastStableOffset").map(log::get).toList(),
            said.getKey());
        for (String member : List.of("producerId", "epoch", "firstOffset")) {
          assertEquals(
              partition.get("openTransactions").findValues(member),
              log.get("openTransactions").findValues(member));
        }
      }
    }
  }

  @Test
  void groupsAndTransactionsEqualWhatTheAdminApiSaid() throws IOException {
    JsonNode report = Product.json("analyze", logdir());
    assertEquals(truth().get("groups").size(), report.get("consumerGroups").size());
    for (Map.Entry<String, JsonNode> said : truth().get("groups").properties()) {
      JsonNode group = where(report.get("consumerGroups"), "name", said.getKey());
      JsonNode expected = said.getValue();
      assertEquals(
          List.of(
              expected.get("lagOverCommittedPartitions"),
              expected.get("lastGenerationOrEpoch"),
              expected.get("offsets").findValues("committed"),
              expected.get("type").asText().toLowerCase(Locale.ROOT)),
          List.of(
              group.get("lag"),
              group.get("generation"),
              group.get("offsets").findValues("committed"),
              group.get("protocol").asText()),
          said.getKey());
      assertEquals(
          sum(expected.get("offsets"), "lostBeforeLogStart"), group.get("lostRecords").asLong());
      if (!expected.get("offsets").isEmpty()) {
        assertEquals(expected.get("members"), group.get("members"), said.getKey());
      }
    }
    for (Map.Entry<String, JsonNode> said : truth().get("transactions").properties()) {
      JsonNode state = where(report.get("transactionalIds"), "name", said.getKey());
      assertEquals(
          Stream.of("state", "producerId", "epoch", "timeoutMs", "startMs", "partitions")
              .map(said.getValue()::get)
              .toList(),
          Stream.of("state", "producerId", "epoch", "timeoutMillis", "start", "partitions")
              .map(state::get)
              .toList());
    }
  }

  @Test
  void mergingPredictsEachRealRunWithALongLingerTime() throws IOException {
    Path source =
        RealData.extracted("kafka-broker/batching.tar.xz")
            .resolve("batching/stream-sync-size16384-none-0");
    List<JsonNode> runs =
        items(truth().at("/batching/runs"))
            .filter(run -> run.get("linger.ms").asInt() >= 100)
            .toList();
    assertEquals(10, runs.size());
    for (JsonNode run : runs) {
      JsonNode outcome =
          Product.json(
                  "simulate",
                  source,
                  "--design",
                  "linger-ms="
                      + run.get("linger.ms")
                      + " batch-size="
                      + run.get("batch.size")
                      + " codec="
                      + run.get("compression.type").asText())
              .at("/runs/0");
      assertEquals(
          1,
          outcome.get("bytes").asDouble() / run.get("bytes").asDouble(),
          0.05,
          run.get("topic").asText());
    }
  }

  @Test
  void tinyBatchesGetAFixWithItsDelay() {
    JsonNode fix =
        onlyFinding(
                Product.json("analyze", logdir().resolve("click-stream-0"), "--prove"),
                "tiny-batches")
            .get("fix");
    assertTrue(fix.get("resolves").asBoolean());
    assertTrue(4 * fix.get("after").asLong() <= fix.get("before").asLong());
    assertMentions(
        fix.get("advice"), "delays each record by up to " + fix.at("/settings/linger-ms") + " ms");
  }

  @Test
  void aTopicsOwnLimitHoldsInFitAndInAWhatIf(@TempDir Path folder) throws IOException {
    Path value = Files.write(folder.resolve("value.bin"), new byte[70_000]);
    assertFalse(
        Product.json("fit", "--payload", value, "--topic", "manifests", "--input", logdir())
            .get("fits")
            .asBoolean());
    assertTrue(
        Product.json("fit", "--payload", value, "--topic", "manifests-small", "--input", logdir())
            .get("fits")
            .asBoolean());
    assertMentions(Product.run("fit", "--payload", value, "--topic", "manifests").err(), "--input");
    assertEquals(
        65_536,
        where(
                Product.json("simulate", logdir(), "--log", "manifests-0", "--set", "codec=lz4")
                    .at("/baseline/limits"),
                "place",
                "broker")
            .get("limitBytes")
            .asLong());
  }

  @Test
  void internalRecordsAreListedDecoded() {
    JsonNode commit =
        Product.lines("records", logdir(), "--intent", "OFFSET_COMMIT", "--text", "billing").get(0);
    assertEquals(
        List.of("billing", "shipments", "50"),
        Stream.of("/recordKey/group", "/recordKey/topic", "/value/offset")
            .map(path -> commit.at(path).asText())
            .toList());
  }

  @Test
  void aCutSnapshotGivesWayToTheOlderOne() throws IOException {
    Map<String, byte[]> files = new HashMap<>(Packs.filesOf(logdir(), ""));
    files.computeIfPresent(
        "__cluster_metadata-0/00000000000000001141-0000000001.checkpoint",
        (name, bytes) -> Arrays.copyOf(bytes, bytes.length / 2));
    JsonNode report = Product.json("analyze", Packs.folder(files));
    assertFalse(report.get("complete").asBoolean());
    assertEquals(
        65_536, where(report.get("topics"), "name", "manifests").get("limitBytes").asLong());
  }
}
