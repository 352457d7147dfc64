package dev.batchscope.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.MemoryRecordsBuilder;
import org.apache.kafka.common.record.internal.SimpleRecord;

/** Synthetic segments, written by Kafka's own client library. */
public final class KafkaSegments {
  public static final List<String> CODECS = List.of("none", "gzip", "snappy", "lz4", "zstd");

  private KafkaSegments() {}

  public static byte[] batch(int magic, long offset, String codec, List<byte[]> values) {
    ByteBuffer stored =
        MemoryRecords.withRecords(
                (byte) magic,
                offset,
                Compression.of(codec).build(),
                values.stream()
                    .map(value -> new SimpleRecord(1_767_225_600_000L, null, value))
                    .toArray(SimpleRecord[]::new))
            .buffer();
    return Arrays.copyOf(stored.array(), stored.limit());
  }

  /** One batch in which each record is known by its offset. It has keys, as a compacted topic's. */
  private static byte[] keyed(String writer, long... offsets) {
    try (MemoryRecordsBuilder builder =
        MemoryRecords.builder(
            ByteBuffer.allocate(1024),
            Compression.NONE,
            TimestampType.CREATE_TIME,
            offsets[0] / 10 * 10)) {
      for (long offset : offsets) {
        builder.appendWithOffset(
            offset,
            1_767_225_600_000L + 100 * offset,
            ("k" + offset).getBytes(UTF_8),
            (writer + " " + offset).getBytes(UTF_8));
      }
      // Compaction leaves a batch's range of offsets as it was.
      builder.overrideLastOffset(offsets[0] / 10 * 10 + 9);
      ByteBuffer stored = builder.build().buffer();
      return Arrays.copyOf(stored.array(), stored.limit());
    }
  }

  /**
   * Keyed batches of ten offsets each, from one offset to before another, with the kept records.
   */
  public static byte[] run(String writer, long from, long to, LongPredicate kept) {
    var bytes = new ByteArrayOutputStream();
    for (long base = from; base < to; base += 10) {
      long[] offsets = LongStream.range(base, base + 10).filter(kept).toArray();
      bytes.writeBytes(offsets.length == 0 ? new byte[0] : keyed(writer, offsets));
    }
    return bytes.toByteArray();
  }

  public static byte[] run(long from, long to) {
    return run("shop", from, to, offset -> true);
  }

  public static List<byte[]> values(Random random, int count, int maxBytes) {
    return Stream.generate(
            () ->
                ("{\"note\":\""
                        + random
                            .ints(random.nextInt(maxBytes), 'a', 'g')
                            .mapToObj(Character::toString)
                            .collect(joining())
                        + "\"}")
                    .getBytes(UTF_8))
        .limit(count)
        .toList();
  }

  /** A new partition folder with one segment. */
  public static Path partition(List<byte[]> pieces) throws IOException {
    Path folder = Files.createDirectory(Product.temporaryFolder("kafka").resolve("orders-0"));
    try (OutputStream out = Files.newOutputStream(segment(folder, 0))) {
      for (byte[] piece : pieces) {
        out.write(piece);
      }
    }
    return folder;
  }

  public static Path segment(Path partition, long offset) {
    return partition.resolve(name(offset, "log"));
  }

  public static String name(long offset, String suffix) {
    return String.format(Locale.ROOT, "%020d.%s", offset, suffix);
  }
}
