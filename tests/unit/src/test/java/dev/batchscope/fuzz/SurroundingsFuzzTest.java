package dev.batchscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.support.Packs;
import dev.batchscope.support.RealData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Changes what customers send beside the data: application logs, configuration, topology output and
 * a Kafka broker's small files.
 */
class SurroundingsFuzzTest {
  private static final int TRIES = 4;

  static Stream<Arguments> synthetic() {
    return Stream.of(
        Arguments.of(
            "application.properties",
            "zeebe.broker.network.maxMessageSize=12MB\nzeebe.broker.data.logSegmentSize=${SEGMENT:64MB}\nzeebe.broker.cluster.partitionsCount=3\nzeebe.broker.data.snapshotPeriod=5m\n"),
        Arguments.of(
            "broker.env",
            "export ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE=\"12MB\"\nZEEBE_BROKER_CLUSTER_NODEID=1\nJAVA_OPTS=-Xmx2g -Dzeebe.broker.processing.maxCommandsInBatch=100\n"),
        Arguments.of(
            "zeebe.log",
            "2025-03-03 09:00:00.000 [Broker-0] [zb-actors-1] [HealthCheckService] INFO\n      io.camunda.zeebe.broker.system - Starting broker 0 version 8.5.4\n2025-03-03 09:00:01.000 [Broker-0] [zb-fs-workers-0] [Exporter-1] WARN\n      io.camunda.zeebe.broker.exporter.elasticsearch - Error on exporting record with key 12\njava.io.IOException: 429\n\tat a.B.c(B.java:12) ~[zeebe-broker-8.5.4.jar:8.5.4]\n"),
        Arguments.of(
            "pod.log",
            IntStream.range(0, 3)
                .mapToObj(
                    second ->
                        "2025-03-03T09:00:0%d.1Z stdout F {\"timestampSeconds\":174099240%<d,\"timestampNanos\":5,\"severity\":\"WARNING\",\"message\":\"Out of disk space. Current available 10 bytes. Minimum needed 20 bytes.\",\"serviceContext\":{\"service\":\"zeebe\",\"version\":\"8.5.4\"},\"context\":{\"loggerName\":\"io.camunda.zeebe.broker.system\",\"partitionId\":\"1\",\"actor-name\":\"Broker-0\"}}\n"
                            .formatted(second))
                .collect(Collectors.joining())));
  }

  @ParameterizedTest
  @MethodSource("synthetic")
  void syntheticTexts(String name, String text) throws IOException {
    fuzzText(name, text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"config", "logs", "topology", "actuator"})
  void realTexts(String kind) throws IOException {
    for (Path file : filesIn(RealData.path("zeebe-context/" + kind))) {
      fuzzText(file.getFileName().toString(), Files.readString(file));
    }
  }

  @Test
  void realErrors() throws IOException {
    for (Path file : filesIn(RealData.path("zeebe-context/errors"))) {
      String text = Files.readString(file);
      Fuzzing.countAccepted(
          TRIES,
          (random, folder) ->
              Fuzzing.survives(
                          "fit",
                          "--error",
                          Files.write(
                              folder.resolve("error.txt"), Mutations.changeText(text, random)))
                      .status()
                  == 0);
    }
  }

  /** Kafka's own topics are changed behind their checksums, and the other files as text. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "__cluster_metadata-0/.*[.]log",
        ".*[.]checkpoint",
        "__consumer_offsets-./.*[.]log",
        "__transaction_state-./.*[.]log",
        ".*-checkpoint|.*[.]metadata|.*[.]properties"
      })
  void aRealKafkaBroker(String victims) throws IOException {
    Map<String, byte[]> files =
        new TreeMap<>(
            Packs.filesOf(RealData.extracted("kafka-broker/logdir.tar.xz").resolve("logdir"), ""));
    files
        .keySet()
        .removeIf(
            name ->
                !name.matches(
                    "(__.*|catalog-0|ledger-0|old-promos-0)/.*(log|checkpoint|metadata)|[^/]*"));
    files.put(
        "server.properties", Files.readAllBytes(RealData.path("kafka-broker/server.properties")));
    List<String> names =
        files.keySet().stream()
            .filter(name -> name.matches(victims) && files.get(name).length > 0)
            .toList();
    Fuzzing.repeat(
        TRIES,
        (random, folder) -> {
          String victim = names.get(random.nextInt(names.size()));
          for (Map.Entry<String, byte[]> file : files.entrySet()) {
            FileUtils.writeByteArrayToFile(
                folder.resolve(file.getKey()).toFile(),
                file.getKey().equals(victim)
                    ? change(victim, file.getValue(), random)
                    : file.getValue());
          }
          if (victim.endsWith(".log")) {
            Fuzzing.survives("records", folder.resolve(victim), "--format", "jsonl");
          }
          return Fuzzing.analyze(folder).isPresent();
        });
  }

  private static byte[] change(String name, byte[] bytes, SplittableRandom random) {
    return name.matches(".*[.](log|checkpoint)")
        ? Checksummed.ofKafka(bytes).changed(random)
        : Mutations.changeText(new String(bytes, UTF_8), random);
  }

  /** A short text may be refused after any change, so only the intact one must be read. */
  private static void fuzzText(String name, String text) throws IOException {
    assertTrue(Fuzzing.analyze(Packs.folder(Map.of(name, text.getBytes(UTF_8)))).isPresent(), name);
    Fuzzing.countAccepted(
        TRIES,
        (random, folder) ->
            Fuzzing.analyze(Files.write(folder.resolve(name), Mutations.changeText(text, random)))
                .isPresent());
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
