package dev.batchscope.kafka.read;

import static dev.batchscope.support.Reports.alarms;
import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.where;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Partitions and stores that Kafka wrote, against Kafka's own figures. */
class RealPartitionsTest {
  private static JsonNode expected(String set, String file) throws IOException {
    return Product.parse(Files.readString(RealData.path("kafka/" + set + "/expected/" + file)));
  }

  private static Path logs(String set) {
    return RealData.path("kafka/" + set + "/logdir");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "codecs",
        "mixed-codecs",
        "compacted",
        "transactions",
        "near-limit",
        "duplicates",
        "live-copy",
        "streams",
        "internal-topics",
        "fluid-boxcars"
      })
  void totalsEqualThoseOfDumpLogSegments(String set) throws IOException {
    JsonNode report = Product.json("analyze", logs(set));
    JsonNode summary = expected(set, "summary.json");
    assertEquals(
        summary.size(),
        items(report.get("logs"))
            .filter(log -> log.get("system").asText().equals("kafka"))
            .count());
    for (Map.Entry<String, JsonNode> partition : summary.properties()) {
      JsonNode want = partition.getValue();
      JsonNode log = where(report.get("logs"), "name", partition.getKey());
      Stream.of("batches", "records", "bytes")
          .forEach(name -> assertEquals(want.get(name), log.get(name), name));
      assertEquals(want.at("/largestBatch/bytes"), log.get("largestBatchBytes"));
      JsonNode contents = where(report.at("/tables/partitionContents"), "log", partition.getKey());
      Stream.of("keyBytes", "valueBytes", "headers", "controlRecords", "emptyBatches")
          .forEach(name -> assertEquals(want.get(name), contents.get(name), name));
      assertEquals(want.get("nullValues"), contents.get("tombstones"));

      JsonNode replay =
          Product.json("simulate", logs(set), "--log", partition.getKey()).at("/runs/0");
      Stream.of("batches", "bytes")
          .forEach(name -> assertEquals(want.get(name), replay.get(name), name));
    }
    assertEquals(
        Map.of(
                "near-limit",
                List.of("batch-near-limit"),
                "duplicates",
                List.of("duplicate-payload"),
                "fluid-boxcars",
                List.of("reconnect-loop", "abandoned-chunks", "duplicate-payload"))
            .getOrDefault(set, List.of()),
        alarms(report));
    // Only the checks that need the broker's settings, its groups or a user's topic may be left
    // open.
    assertEquals(
        List.of(),
        items(report.get("notChecked"))
            .filter(
                gap ->
                    !gap.get("reason")
                        .asText()
                        .matches(".*Ask for the (broker's|__consumer_offsets|log directories).*"))
            .toList());
  }

  @Test
  void storesHaveTheKeysAndBytesOfEveryFamily() throws IOException {
    JsonNode stores = Product.json("analyze", RealData.path("kafka/streams/state")).get("stores");
    JsonNode expected = expected("streams", "rocksdb.json");
    assertEquals(expected.size(), stores.size());
    for (Map.Entry<String, JsonNode> store : expected.properties()) {
      JsonNode found = where(stores, "name", "state/" + store.getKey());
      assertEquals("store", found.get("kind").asText());
      for (Map.Entry<String, JsonNode> family : store.getValue().properties()) {
        JsonNode figures = where(found.get("families"), "name", family.getKey());
        assertEquals(family.getValue().get("liveKeys"), figures.get("keys"));
        assertEquals(family.getValue().get("keyBytes"), figures.get("keyBytes"));
        assertEquals(family.getValue().get("valueBytes"), figures.get("valueBytes"));
      }
    }
  }

  @Test
  void theLargestRowIsListedAndEveryRowCanBeRead() throws IOException {
    Path store = RealData.path("kafka/streams/state/parcels-app/0_0/rocksdb/history");
    JsonNode family =
        expected("streams", "rocksdb.json")
            .get("parcels-app/0_0/rocksdb/history")
            .get("keyValueWithTimestamp");
    assertEquals(
        family.get("largestValueBytes"),
        Product.json("analyze", store).at("/tables/largestRows/0/valueBytes"));
    assertEquals(663, Product.lines("state", store, "--family", "keyValueWithTimestamp").size());
  }

  @Test
  void plantedDuplicatesAreFoundAndNearMissesAreNot() {
    assertEquals(
        List.of("20000x24", "8000x30", "3000x60", "400x7"),
        items(Product.json("analyze", logs("duplicates")).get("duplicates"))
            .map(group -> group.get("payloadBytes") + "x" + group.get("copies"))
            .toList());
  }

  @Test
  void leftoversAreListedAndALoneSegmentOpens() {
    assertMentions(
        where(
            Product.json("analyze", logs("compacted")).get("skipped"),
            "input",
            "logdir/parcels-compacted-0/00000000000000000239.log.deleted"),
        "leftover");
    JsonNode lone =
        Product.json(
            "analyze",
            logs("transactions").resolve("parcels-transactions-0/00000000000000000000.log"));
    assertEquals(
        123, where(lone.get("logs"), "name", "parcels-transactions-0").get("records").asInt());
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "snappy", "lz4", "zstd"})
  void encodingAgainWithTheSameCodecGivesWhatTheProducerStored(String codec) {
    try (Case opened = Product.open(logs("codecs"))) {
      Log log =
          opened.logs().stream()
              .filter(one -> one.name().contains(codec))
              .findFirst()
              .orElseThrow();
      Batches batches = log.batches();
      long stored = 0;
      long again = 0;
      for (long batch = 0; batch < batches.count(); batch++) {
        var records = new ByteArrayOutputStream();
        LongStream.range(batches.firstRow(batch), batches.endRow(batch))
            .forEach(row -> records.writeBytes(log.bytesOf(row)));
        stored += batches.bytes(batch);
        again +=
            BatchHeader.BYTES
                + Codec.valueOf(codec.toUpperCase(Locale.ROOT))
                    .compressedBytes(records.toByteArray());
      }
      assertEquals(stored, again, stored * 0.002);
    }
  }

  @Test
  void aStandbyCopyOfAStoreCountsOnce() throws IOException {
    Map<String, byte[]> files = Packs.filesOf(RealData.path("kafka/streams/state"), "a/");
    files.putAll(Packs.filesOf(RealData.path("kafka/streams/state"), "b/"));
    assertEquals(
        4,
        Collections.frequency(
            Product.json("analyze", Packs.folder(files)).get("stores").findValuesAsText("newest"),
            "true"));
  }
}
