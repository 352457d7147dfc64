package dev.batchscope.kafka.read;

import static dev.batchscope.support.KafkaSegments.CODECS;
import static dev.batchscope.support.KafkaSegments.batch;
import static dev.batchscope.support.KafkaSegments.partition;
import static dev.batchscope.support.KafkaSegments.segment;
import static dev.batchscope.support.KafkaSegments.values;
import static dev.batchscope.support.Reports.alarms;
import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.numbers;
import static dev.batchscope.support.Reports.onlyFinding;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SegmentTest {
  private static List<byte[]> batches(int count) {
    var random = new Random(1);
    return new ArrayList<>(
        IntStream.range(0, count)
            .mapToObj(number -> batch(2, number * 5L, "none", values(random, 5, 200)))
            .toList());
  }

  @Property(tries = 25, seed = "61")
  void whatKafkaWritesIsReadBackAndCutWithinTheBound(
      @ForAll long seed, @ForAll @IntRange(min = 700, max = 4000) int bound) throws IOException {
    var random = new Random(seed);
    List<byte[]> values = values(random, 1 + random.nextInt(40), 600);
    byte[] stored = batch(2, 0, CODECS.get(random.nextInt(5)), values);
    Path folder = partition(List.of(stored));
    try (Case opened = Product.open(folder)) {
      Log log = opened.logs().get(0);
      assertEquals(stored.length, log.batches().bytes(0));
      IntStream.range(0, values.size())
          .forEach(row -> assertArrayEquals(values.get(row), log.carried(row).orElseThrow()));
    }
    String other = CODECS.get(random.nextInt(5));
    JsonNode run =
        Product.json(
                "simulate",
                folder,
                "--set",
                "codec=" + other,
                "--set",
                "chunk-bytes=" + bound,
                "--batch-records")
            .at("/runs/0");
    assertTrue(run.get("largestChargedBytes").asInt() <= bound);
    int from = 0;
    long bytes = 0;
    for (long records : numbers(run.get("batchRecords"))) {
      bytes += batch(2, from, other, values.subList(from, from + (int) records)).length;
      from += (int) records;
    }
    assertEquals(values.size(), from);
    assertEquals(bytes, run.get("bytes").asLong(), bytes * 0.02);
  }

  @Test
  void aCorruptBatchIsLeftOutAndTheNextIsRead() throws IOException {
    List<byte[]> batches = batches(3);
    batches.get(1)[100] ^= 1;
    JsonNode report = Product.json("analyze", partition(batches));
    assertEquals(
        batches.get(0).length,
        onlyFinding(report, "corrupt-entry").at("/evidence/0/offset").asInt());
    assertEquals(10, report.at("/logs/0/records").asInt());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 4096})
  void aTornTailIsToldFromPreallocation(int zeros) throws IOException {
    List<byte[]> batches = batches(3);
    batches.add(new byte[zeros]);
    assertEquals(List.of(), alarms(Product.json("analyze", partition(batches))));
    batches.set(2, Arrays.copyOf(batches.get(2), 90));
    assertEquals(List.of("torn-tail"), alarms(Product.json("analyze", partition(batches))));
  }

  @Test
  void aMissingSegmentIsAGap() throws IOException {
    List<byte[]> batches = batches(3);
    Path folder = partition(batches.subList(0, 1));
    Files.write(segment(folder, 10), batches.get(2));
    assertMentions(onlyFinding(Product.json("analyze", folder), "log-gap"), "Offsets 5 to 9");
  }

  @Test
  void theFormatBeforeKafka011IsNamed() throws IOException {
    List<byte[]> values = values(new Random(1), 2, 50);
    JsonNode report =
        Product.json(
            "analyze",
            partition(List.of(batch(1, 0, "none", values), batch(2, 2, "none", values))));
    assertMentions(onlyFinding(report, "input-unreadable"), "before 0.11");
    assertFalse(report.get("complete").asBoolean());
    assertEquals(2, report.at("/logs/0/records").asInt());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aDirectoryFromBeforeKafka011IsRefusedDespiteItsEmptyPartitions(int magic)
      throws IOException {
    Path folder = partition(List.of(batch(magic, 0, "gzip", values(new Random(1), 2, 50))));
    Files.createFile(
        segment(Files.createDirectory(folder.resolveSibling("__consumer_offsets-0")), 0));
    Product.Output refused = Product.run("analyze", folder.getParent());
    assertEquals(2, refused.status());
    assertMentions(refused.err(), "before 0.11");
  }

  @Property(tries = 40, seed = "62")
  void aFlippedBitCostsItsOwnBatchAndIsReported(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    List<byte[]> batches = batches(4);
    byte[] hit = batches.get(random.nextInt(3));
    // The checksum covers neither the base offset nor the leader's epoch.
    hit[16 + random.nextInt(hit.length - 16)] ^= (byte) (1 << random.nextInt(8));
    JsonNode report = Product.json("analyze", partition(batches));
    assertEquals(15, report.at("/logs/0/records").asInt());
    assertEquals(List.of("corrupt-entry"), alarms(report));
  }

  @Test
  void aClosedSegmentThatWasCutIsNoTornTail() throws IOException {
    List<byte[]> batches = batches(3);
    Path folder = partition(List.of(batches.get(0), Arrays.copyOf(batches.get(1), 90)));
    Files.write(segment(folder, 10), batches.get(2));
    assertEquals(List.of("corrupt-entry"), alarms(Product.json("analyze", folder)));
  }

  @Test
  void anEmptyPartitionIsALogWithNoRecords() throws IOException {
    JsonNode report = Product.json("analyze", partition(List.of()));
    assertEquals(0, report.at("/logs/0/records").asInt());
    assertEquals(List.of(), alarms(report));
    assertTrue(report.get("complete").asBoolean());
  }

  @Test
  void aSegmentThatWasReplacedSinceItWasOpenedIsNotMisread() throws IOException {
    Path folder =
        KafkaBroker.alone(log -> log.each(2, number -> KafkaBroker.record(0, "k", "old")));
    Path other = KafkaBroker.alone(log -> log.batch(KafkaBroker.record(0, "k", "longer")));
    try (Case opened = Product.open(folder)) {
      opened.logs().get(0).decode(1);
      Files.write(
          KafkaSegments.segment(folder.resolve("t-0"), 0),
          Files.readAllBytes(KafkaSegments.segment(other.resolve("t-0"), 0)));
      Reports.assertMentions(
          assertThrows(InputException.class, () -> opened.logs().get(0).decode(0)).getMessage(),
          "has changed");
    }
  }
}
