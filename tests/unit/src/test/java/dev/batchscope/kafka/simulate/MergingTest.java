package dev.batchscope.kafka.simulate;

import static dev.batchscope.support.KafkaBroker.record;
import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

/** The producer's what-if, against batches that Kafka's own library builds. */
class MergingTest {
  private static JsonNode run(Path input, String design) {
    return Product.json("simulate", input, "--design", design).at("/runs/0");
  }

  @Property(seed = "20", tries = 25)
  void mergedBatchesTakeWhatKafkaWouldWrite(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 400) int linger,
      @ForAll @IntRange(min = 100, max = 5000) int size)
      throws IOException {
    var random = new Random(seed);
    List<SimpleRecord> records =
        IntStream.range(0, 150)
            .mapToObj(
                number -> record(1000 - 6L * number, "k" + number, "x".repeat(random.nextInt(300))))
            .toList();
    List<List<SimpleRecord>> batches = new ArrayList<>();
    ToLongFunction<List<SimpleRecord>> bytes =
        batch ->
            MemoryRecords.withRecords(Compression.NONE, batch.toArray(SimpleRecord[]::new))
                .sizeInBytes();
    for (SimpleRecord next : records) {
      List<SimpleRecord> open = batches.isEmpty() ? List.of() : batches.get(batches.size() - 1);
      if (open.isEmpty()
          || next.timestamp() - open.get(0).timestamp() >= linger
          || bytes.applyAsLong(Stream.concat(open.stream(), Stream.of(next)).toList()) > size) {
        batches.add(new ArrayList<>());
      }
      batches.get(batches.size() - 1).add(next);
    }
    JsonNode outcome =
        run(
            KafkaBroker.alone(log -> log.each(records.size(), records::get)),
            "linger-ms=" + linger + " batch-size=" + size);
    assertEquals(
        List.of((long) batches.size(), batches.stream().mapToLong(bytes).sum()),
        List.of(outcome.get("batches").asLong(), outcome.get("bytes").asLong()));
  }

  @Test
  void nothingMergesAcrossProducersOrAMarker() throws IOException {
    SimpleRecord one = record(0, "k", "v");
    Path input =
        KafkaBroker.alone(
            log ->
                log.from(1, one)
                    .from(2, one)
                    .from(1, one)
                    .inTransaction(3, one)
                    .inTransaction(3, one)
                    .end(3, true, KafkaBroker.NOW)
                    .inTransaction(3, one));
    assertEquals(5, run(input, "linger-ms=100ms").get("batches").asInt());
  }

  @Test
  void twoNamesForTheBatchSizeAreRefused() throws IOException {
    assertMentions(
        Product.run(
                "simulate",
                KafkaBroker.alone(log -> log.batch(record(0, "k", "v"))),
                "--design",
                "linger-ms=5 chunk-bytes=1KiB")
            .err(),
        "Use batch-size");
  }
}
