package dev.batchscope.kafka.simulate;

import static dev.batchscope.support.KafkaSegments.batch;
import static dev.batchscope.support.KafkaSegments.partition;
import static dev.batchscope.support.KafkaSegments.values;
import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KafkaSimulatorTest {
  @Test
  void whatIfsChangeTheBatches() {
    JsonNode codecs =
        Product.json(
            "simulate", RealData.path("kafka/near-limit/logdir"), "--set", "codec=none,zstd");
    assertEquals(1, codecs.at("/runs/0/overLimit").asInt());
    assertEquals(5_000_074, codecs.at("/runs/0/largestChargedBytes").asInt(), 16);
    assertEquals(0, codecs.at("/runs/1/overLimit").asInt());
    JsonNode references =
        Product.json(
            "simulate", RealData.path("kafka/duplicates/logdir"), "--set", "references=true");
    assertEquals(
        639_400 + 232_000 - 117 * 18,
        references.at("/observed/bytes").asInt() - references.at("/runs/0/bytes").asInt(),
        400);
  }

  @Test
  void aLargeLogIsEncodedOnAStatedSample() throws IOException {
    List<byte[]> values = values(new Random(1), 500, 2000);
    Path folder =
        partition(
            IntStream.range(0, 160)
                .mapToObj(number -> batch(2, number * 500L, "none", values))
                .toList());
    JsonNode report = Product.json("simulate", folder, "--set", "codec=snappy");
    assertMentions(report.get("notes"), "an even sample of");
    long real = 160L * batch(2, 0, "snappy", values).length;
    assertEquals(real, report.at("/runs/0/bytes").asLong(), real * 0.01);
  }

  @Test
  void eachBatchIsHeldAgainstItsOwnTopicsLimit() throws IOException {
    var broker = new KafkaBroker().properties();
    broker.topic("a").batch(KafkaBroker.record(0, "k", "v".repeat(524_000)));
    broker
        .topic("b", "max.message.bytes=8000000")
        .batch(KafkaBroker.record(0, "k", "v".repeat(2_000_000)));
    JsonNode report = Product.json("simulate", broker.write(), "--set", "codec=gzip");
    JsonNode baseline = report.get("baseline");
    assertEquals(0.5, report.at("/tables/outcomes/1/shareOfLimit").asDouble(), 0.01);
    assertEquals(
        List.of(8_000_000L, 0L),
        List.of(baseline.get("limitBytes").asLong(), baseline.get("overLimit").asLong()));
  }

  @Test
  void aBatchThatACommitSendsGrowsLikeAnyOther() throws IOException {
    Path log =
        KafkaBroker.alone(
            partition ->
                partition
                    .inTransaction(3, KafkaBroker.record(9, "k", "v".repeat(1000)))
                    .end(3, true, KafkaBroker.NOW));
    assertEquals(
        3070,
        Product.json("simulate", log, "--design", "linger-ms=100 payload-scale=3")
            .at("/runs/0/largestChargedBytes")
            .asLong(),
        30);
  }
}
