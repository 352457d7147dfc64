package dev.batchscope.kafka.read;

import static dev.batchscope.support.KafkaSegments.batch;
import static dev.batchscope.support.KafkaSegments.partition;
import static dev.batchscope.support.KafkaSegments.segment;
import static dev.batchscope.support.KafkaSegments.values;
import static dev.batchscope.support.Reports.alarms;
import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.onlyFinding;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import dev.batchscope.support.Product;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import net.jpountz.lz4.LZ4FrameOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream.BLOCKSIZE;
import net.jpountz.lz4.LZ4FrameOutputStream.FLG;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

/** Synthetic partitions as other clients, the cleaner and a busy broker leave them. */
class OtherWritersTest {
  private static final List<byte[]> FIVE = values(new Random(1), 5, 200);

  private static byte[] recordsOf(byte[] plain) {
    return Arrays.copyOfRange(plain, BatchHeader.BYTES, plain.length);
  }

  /** The header of an uncompressed batch, before other stored records. */
  private static Path stored(byte[] plain, Codec codec, byte[] body) throws IOException {
    ByteBuffer batch =
        ByteBuffer.allocate(BatchHeader.BYTES + body.length)
            .put(plain, 0, BatchHeader.BYTES)
            .put(body);
    batch.putInt(8, batch.capacity() - 12).putShort(21, (short) codec.id);
    var crc = new CRC32C();
    crc.update(batch.array(), 21, batch.capacity() - 21);
    return partition(List.of(batch.putInt(17, (int) crc.getValue()).array()));
  }

  private static void assertHolds(List<byte[]> values, Path partition) {
    try (Case opened = Product.open(partition)) {
      Log log = opened.logs().get(0);
      assertEquals(values.size(), log.records().count());
      IntStream.range(0, values.size())
          .forEach(row -> assertArrayEquals(values.get(row), log.carried(row).orElseThrow()));
    }
  }

  private static byte[] lz4(byte[] records, BLOCKSIZE blocks) throws IOException {
    var frame = new ByteArrayOutputStream();
    try (var out =
        new LZ4FrameOutputStream(
            frame,
            blocks,
            records.length,
            FLG.Bits.BLOCK_INDEPENDENCE,
            FLG.Bits.BLOCK_CHECKSUM,
            FLG.Bits.CONTENT_SIZE,
            FLG.Bits.CONTENT_CHECKSUM)) {
      out.write(records);
    }
    return frame.toByteArray();
  }

  @ParameterizedTest
  @EnumSource(BLOCKSIZE.class)
  void lz4IsReadWithAnyBlockSizeAndEveryOptionalField(BLOCKSIZE blocks) throws IOException {
    var random = new Random(1);
    var incompressible = new byte[200_000];
    random.nextBytes(incompressible);
    List<byte[]> values = new ArrayList<>(values(random, 200, 2000));
    values.add(incompressible);
    byte[] plain = batch(2, 0, "none", values);
    assertHolds(values, stored(plain, Codec.LZ4, lz4(recordsOf(plain), blocks)));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 17, 60})
  void anLz4FrameThatIsCutOffIsDamage(int kept) throws IOException {
    byte[] plain = batch(2, 0, "none", FIVE);
    byte[] frame = Arrays.copyOf(lz4(recordsOf(plain), BLOCKSIZE.SIZE_64KB), kept);
    assertMentions(
        onlyFinding(Product.json("analyze", stored(plain, Codec.LZ4, frame)), "corrupt-entry"),
        "cannot be decompressed as lz4");
  }

  @Test
  void snappyIsReadWithoutTheFramingOfTheJavaClient() throws IOException {
    byte[] plain = batch(2, 0, "none", FIVE);
    assertHolds(FIVE, stored(plain, Codec.SNAPPY, Snappy.compress(recordsOf(plain))));
  }

  @Test
  void aSegmentWhoseFirstRecordsWereCompactedAwayIsNoGap() throws IOException {
    Path folder = partition(List.of(batch(2, 0, "none", FIVE)));
    Files.write(segment(folder, 5), batch(2, 40, "none", FIVE.subList(0, 1)));
    assertEquals(List.of(), alarms(Product.json("analyze", folder)));
  }

  @Test
  void damageElsewhereDoesNotHideAMissingSegment() throws IOException {
    Path folder = partition(List.of(batch(2, 0, "none", FIVE)));
    Files.write(segment(folder, 10), batch(2, 10, "none", FIVE));
    Files.write(segment(folder, 15), Arrays.copyOf(batch(2, 15, "none", FIVE), 90));
    Files.write(segment(folder, 20), batch(2, 20, "none", FIVE));
    JsonNode gaps = onlyFinding(Product.json("analyze", folder), "log-gap").get("evidence");
    assertEquals(1, gaps.size());
    assertMentions(gaps, "Offsets 5 to 9");
  }

  @ParameterizedTest
  @ValueSource(strings = {"future", "delete", "stray"})
  void aFolderThatTheBrokerRenamedIsACopyOfItsPartition(String suffix) throws IOException {
    Path folder = partition(List.of(batch(2, 0, "none", FIVE)));
    Path renamed =
        Files.createDirectory(folder.resolveSibling("orders-0." + "5f".repeat(16) + "-" + suffix));
    Files.write(segment(renamed, 0), batch(2, 0, "none", FIVE.subList(0, 3)));
    try (Case opened = Product.open(folder.getParent())) {
      assertEquals(List.of("orders-0"), opened.logs().stream().map(Log::name).toList());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"deleted", "part"})
  void aMetadataSnapshotInTransitIsNoSegment(String suffix) throws IOException {
    Path folder = Product.temporaryFolder("metadata");
    Files.write(segment(folder, 900), batch(2, 900, "none", FIVE));
    Files.write(
        folder.resolve("00000000000000000900-0000000001.checkpoint." + suffix),
        batch(2, 0, "none", FIVE));
    assertEquals(5, Product.json("analyze", folder).at("/logs/0/records").asInt());
  }
}
