package dev.batchscope.kafka.read.cluster;

import static dev.batchscope.support.KafkaBroker.record;
import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.where;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.io.SmallFiles;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Log;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.metadata.AbortTransactionRecord;
import org.apache.kafka.common.metadata.BeginTransactionRecord;
import org.apache.kafka.common.metadata.RemoveTopicRecord;
import org.apache.kafka.common.metadata.UserScramCredentialRecord;
import org.junit.jupiter.api.Test;

/** Where a topic's limit comes from, and that no secret comes with it. */
class ClusterSettingsTest {
  private final KafkaBroker broker =
      new KafkaBroker().file("meta.properties", "node.id=3\ncluster.id=c\n");

  private String limit() throws IOException {
    JsonNode log = where(Product.json("analyze", broker.write()).get("logs"), "name", "t-0");
    return log.get("limitBytes") + " " + log.get("limitOrigin").asText();
  }

  @Test
  void eachPlaceBeatsThoseBeforeIt() throws IOException {
    broker.topic("t").batch(record(0, "k", "v"));
    assertEquals("1048588 default", limit());
    broker.properties("message.max.bytes = 5001");
    assertEquals("5001 configuration", limit());
    broker.config(4, "", "message.max.bytes=5002").config(4, "8", "message.max.bytes=77");
    assertEquals("5002 metadata", limit());
    broker.config(4, "3", "message.max.bytes=5003");
    assertEquals("5003 metadata", limit());
    broker.config(2, "t", "max.message.bytes=5004");
    assertEquals("5004 metadata", limit());
    broker.config(2, "t", "max.message.bytes");
    assertEquals("5003 metadata", limit());
  }

  @Test
  void whatIsAbortedOrRemovedDoesNotCount() throws IOException {
    broker.topic("t", "max.message.bytes=4000").batch(record(0, "k", "v"));
    broker
        .metadata(new BeginTransactionRecord())
        .config(2, "t", "max.message.bytes=9000")
        .metadata(new AbortTransactionRecord());
    assertEquals("4000 metadata", limit());
    broker.metadata(new RemoveTopicRecord().setTopicId(KafkaBroker.idOf("t"))).topic("t");
    assertEquals("1048588 default", limit());
  }

  @Test
  void theFolderOfAnEarlierTopicDoesNotGetItsNamesakesLimit() throws IOException {
    broker.topic("t", "max.message.bytes=4000").batch(record(0, "k", "v"));
    broker.file("t-0/partition.metadata", "version: 0\ntopic_id: " + KafkaBroker.idOf("earlier"));
    assertEquals("1048588 default", limit());
  }

  @Test
  void aValueThatKafkaWouldRefuseIsListedAsInvalid() throws IOException {
    assertEquals(
        "invalid",
        Product.json("analyze", broker.properties("message.max.bytes=10MB").write())
            .at("/settings/0/standing")
            .asText());
  }

  @Test
  void noPasswordIsShownOrCached() throws IOException {
    broker.topic("t").batch(record(0, "k", "v"));
    Path folder =
        broker
            .config(4, "3", "ssl.key.password=Zq7" + "x".repeat(400))
            .metadata(new UserScramCredentialRecord().setName("Zq7").setSalt("Zq7".getBytes(UTF_8)))
            .properties("ssl.keystore.password=Yp8", "message.max.bytes=5001")
            .write();
    String shown =
        Product.run("records", folder, "--format", "jsonl").out()
            + Product.run("records", folder).out()
            + Product.run("analyze", folder, "--include-payloads", "--format", "json").out();
    assertMentions(shown, "ssl.key.password", "(masked)");
    assertFalse(shown.contains("Zq7") || shown.contains("Yp8"));
    try (Case opened = Product.open(folder)) {
      Log log = opened.log("__cluster_metadata-0");
      assertTrue(
          LongStream.range(0, log.records().count())
              .noneMatch(row -> new String(log.maskedBytesOf(row), UTF_8).contains("Zq7")));
    }
    Path archive =
        Packs.folder(Map.of("b.zip", Packs.pack("zip", Packs.filesOf(folder, ""))))
            .resolve("b.zip");
    for (int opening = 0; opening < 2; opening++) {
      try (Case opened = Product.open(archive)) {
        assertEquals(5001, opened.log("t-0").defaultLimit().bytes());
        assertEquals(3, opened.sources(Configured.class).get(0).settings().get(0).line());
        assertTrue(
            opened.files().stream()
                .filter(file -> file.endsWith("server.properties"))
                .allMatch(file -> SmallFiles.readText(file).isBlank()));
      }
    }
  }
}
