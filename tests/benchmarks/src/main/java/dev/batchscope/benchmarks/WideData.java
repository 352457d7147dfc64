package dev.batchscope.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.apache.kafka.common.utils.Utils;

/** Writes brokers with many partitions, topics with many Fluid documents, and one long document. */
final class WideData {
  private static final long START_MILLIS = 1_741_000_000_000L;
  private static final String SEGMENT = "0".repeat(20);
  private static final int PARTITIONS_OF_A_TOPIC = 50;
  private static final int MESSAGES_OF_A_DOCUMENT = 40;
  private static final int CLIENTS = 3;

  private final Random random = new Random(1);

  /**
   * Each partition has 200 records in 10 batches, and the small files that a broker keeps beside
   * them.
   */
  void partitions(Path folder, int count) throws IOException {
    for (int number = 0; number < count; number++) {
      int topic = number / PARTITIONS_OF_A_TOPIC;
      Path partition =
          Files.createDirectories(
              folder.resolve("topic" + topic + "-" + number % PARTITIONS_OF_A_TOPIC));
      Files.writeString(
          partition.resolve("partition.metadata"), "version: 0\ntopic_id: id" + topic);
      Files.writeString(partition.resolve("leader-epoch-checkpoint"), "0\n1\n0 0\n");
      Files.createFile(partition.resolve(SEGMENT + ".index"));
      Files.createFile(partition.resolve(SEGMENT + ".timeindex"));
      try (OutputStream out = Files.newOutputStream(partition.resolve(SEGMENT + ".log"))) {
        for (long offset = 0; offset < 200; offset += 20) {
          long time = START_MILLIS + 1000 * offset;
          out.write(
              batch(
                  offset,
                  IntStream.range(0, 20)
                      .mapToObj(
                          place ->
                              new SimpleRecord(
                                  time + place,
                                  ("k" + random.nextInt()).getBytes(UTF_8),
                                  ("{\"note\":\"" + letters(80) + "\"}").getBytes(UTF_8)))
                      .toArray(SimpleRecord[]::new)));
        }
      }
    }
    Files.writeString(folder.resolve("meta.properties"), "node.id=1\ncluster.id=synthetic\n");
  }

  /** The documents' boxcars take turns in one partition. */
  void documents(Path folder, int count) throws IOException {
    try (OutputStream out =
        Files.newOutputStream(
            Files.createDirectories(folder.resolve("deltas-0")).resolve(SEGMENT + ".log"))) {
      for (long offset = 0; offset < (long) count * MESSAGES_OF_A_DOCUMENT; offset++) {
        String id = "document" + offset % count;
        String names = "\"tenantId\":\"synthetic\",\"documentId\":\"" + id + '"';
        String boxcar =
            "{\"contents\":[{\"type\":\"SequencedOperation\","
                + names
                + ",\"operation\":"
                + message(id, 1 + offset / count)
                + "}],"
                + names
                + ",\"type\":\"boxcar\"}";
        out.write(
            batch(
                offset,
                new SimpleRecord(
                    START_MILLIS + offset, id.getBytes(UTF_8), boxcar.getBytes(UTF_8))));
      }
    }
  }

  /** Messages of about 700 bytes, each an edit of its own, as fetch-tool saves them. */
  void document(Path folder, long bytes) throws IOException {
    try (Writer out =
        Files.newBufferedWriter(Files.createDirectories(folder).resolve("messages.json"))) {
      long written = 0;
      for (long sequence = 1; written < bytes; sequence++) {
        String message = (sequence == 1 ? "[" : ",") + message("one", sequence);
        out.write(message);
        written += message.length();
      }
      out.write("]");
    }
  }

  private String message(String document, long sequence) {
    String client = "5f0c9a52-7e11-4c0b-9d3a-" + document + sequence % CLIENTS;
    String place =
        ",\"minimumSequenceNumber\":"
            + Math.max(0, sequence - 5)
            + ",\"referenceSequenceNumber\":"
            + (sequence - 1)
            + ",\"sequenceNumber\":"
            + sequence
            + ",\"timestamp\":"
            + (START_MILLIS + 50 * sequence)
            + ",\"traces\":[]";
    if (sequence <= CLIENTS) {
      return "{\"clientId\":null,\"clientSequenceNumber\":-1,\"contents\":null"
          + place
          + ",\"type\":\"join\",\"data\":"
          + quoted(
              "{\"clientId\":\""
                  + client
                  + "\",\"detail\":{\"details\":{\"capabilities\":{\"interactive\":true},\"environment\":\"; loaderVersion:2.116.0\"},\"mode\":\"write\"}}")
          + "}";
    }
    return "{\"clientId\":\""
        + client
        + "\",\"clientSequenceNumber\":"
        + (sequence - 1) / CLIENTS
        + ",\"contents\":"
        + quoted(
            "{\"type\":\"component\",\"contents\":{\"address\":\"A\",\"contents\":{\"content\":{\"address\":\"root\",\"contents\":{\"key\":\"k"
                + sequence
                + "\",\"path\":\"/\",\"type\":\"set\",\"value\":{\"type\":\"Plain\",\"value\":\""
                + letters(random.nextInt(400))
                + "\"}}},\"type\":\"op\"}}}")
        + place
        + ",\"type\":\"op\"}";
  }

  private static String quoted(String json) {
    return '"' + json.replace("\"", "\\\"") + '"';
  }

  private static byte[] batch(long offset, SimpleRecord... records) {
    return Utils.toArray(MemoryRecords.withRecords(offset, Compression.NONE, records).buffer());
  }

  private String letters(int count) {
    return SyntheticData.letters(random, count);
  }
}
