package dev.batchscope.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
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

  public static List<byte[]> values(Random random, int count, int mostBytes) {
    return Stream.generate(
            () ->
                ("{\"note\":\""
                        + random
                            .ints(random.nextInt(mostBytes), 'a', 'g')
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
    return partition.resolve(String.format(Locale.ROOT, "%020d.log", offset));
  }
}
