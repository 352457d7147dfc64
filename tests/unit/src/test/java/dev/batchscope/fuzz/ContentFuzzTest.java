package dev.batchscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Changes what lies behind the checksums and the syntax, and mends those. So odd values reach the
 * decoders, the analyzers and the replay, as those of an unknown release would.
 */
class ContentFuzzTest {
  private static final int TRIES = 6;

  @ParameterizedTest
  @ValueSource(strings = {"healthy", "near-limit", "rejected-instance"})
  void oddZeebeRecords(String scenario) throws IOException {
    fuzzZeebe(Samples.partition(Samples.of(scenario), 1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"v8.1", "v8.8"})
  void oddRecordsInARealZeebeLog(String name, @TempDir Path folder) throws IOException {
    fuzzZeebe(RealData.unpack(name, folder));
  }

  @Test
  void aTableWhoseRecordsLackAPropertyIsNotChecked(@TempDir Path folder) throws IOException {
    Path segment = Samples.segment(RealData.unpack("v8.8", folder), 1);
    byte[] changed =
        Checksummed.ofZeebe(Files.readAllBytes(segment)).changed(new SplittableRandom(5149));
    JsonNode report =
        Product.json("analyze", Packs.folder(Map.of(segment.getFileName().toString(), changed)));
    Reports.assertMentions(
        report.get("notChecked").toString(), "\"jobs\"", "JOB_BATCH lacks its property jobKeys");
  }

  @ParameterizedTest
  @MethodSource("codecs")
  void oddKafkaRecords(String codec) throws IOException {
    fuzzKafka(KafkaSegments.batch(2, 0, codec, KafkaSegments.values(new Random(1), 9, 400)));
  }

  @Test
  void oddRecordsInRealKafkaTransactions() throws IOException {
    Path partition = RealData.path("kafka/transactions/logdir/parcels-transactions-0");
    fuzzKafka(Files.readAllBytes(KafkaSegments.segment(partition, 0)));
  }

  @Test
  void oddBoxcars() throws IOException {
    Fuzzing.repeat(
        TRIES,
        (random, folder) -> {
          List<byte[]> boxcars = new ArrayList<>();
          for (JsonNode message :
              Product.parse(Mutations.changeValues(Texts.OP_STREAM.json, random))) {
            byte[] boxcar =
                """
                {"type":"boxcar","documentId":"d","contents":[{"type":"SequencedOperation","operation":%s}]}"""
                    .formatted(message)
                    .getBytes(UTF_8);
            boxcars.add(random.nextInt(8) == 0 ? Mutations.damage(boxcar, random) : boxcar);
          }
          Files.write(KafkaSegments.segment(folder, 0), KafkaSegments.batch(2, 0, "none", boxcars));
          return Fuzzing.readEveryWay(folder)
              .filter(report -> report.get("logs").size() > 1)
              .isPresent();
        });
  }

  @ParameterizedTest
  @EnumSource(Texts.class)
  void oddJsonValues(Texts text) throws IOException {
    fuzzJson(text.json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zeebe/exports/zdb-log-print-1.2.json",
        "fluid/leave-mid-chunks/deltas.json",
        "fluid/v1-chunked-16k/messages.json"
      })
  void oddValuesInRealJson(String name) throws IOException {
    fuzzJson(Files.readString(RealData.path(name)));
  }

  static List<String> codecs() {
    return KafkaSegments.CODECS;
  }

  private static void fuzzJson(String json) throws IOException {
    Fuzzing.repeat(
        2 * TRIES,
        (random, folder) ->
            Fuzzing.readEveryWay(
                    Files.writeString(
                        folder.resolve("a.json"), Mutations.changeValues(json, random)))
                .isPresent());
  }

  private static void fuzzZeebe(Path partition) throws IOException {
    Path segment = Samples.segment(partition, 1);
    fuzz(segment.getFileName().toString(), Checksummed.ofZeebe(Files.readAllBytes(segment)));
  }

  private static void fuzzKafka(byte[] segment) throws IOException {
    fuzz("00000000000000000000.log", Checksummed.ofKafka(segment));
  }

  private static void fuzz(String name, Checksummed file) throws IOException {
    JsonNode control = Product.json("analyze", Packs.folder(Map.of(name, file.intact().array())));
    assertTrue(
        control.get("complete").asBoolean() && Reports.sum(control.get("logs"), "records") > 0);
    Fuzzing.repeat(
        TRIES,
        (random, folder) ->
            Fuzzing.readEveryWay(Files.write(folder.resolve(name), file.changed(random)))
                .isPresent());
  }
}
