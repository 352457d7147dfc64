package dev.batchscope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.fluid.wire.Js;
import dev.batchscope.fluid.wire.Packing;
import dev.batchscope.support.FluidStream;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.ExportsTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Cuts, flips and splices the bytes of every format. {@code tests/fuzz} runs it for longer, and a
 * failure names the format and the seed that repeat it.
 */
class FuzzTest {
  private static final int TRIES = Integer.getInteger("fuzz.tries", 20);
  private static final long FIRST_SEED = Long.getLong("fuzz.seed", 1);

  /** What changing the bytes may do to the totals with no word of it. */
  private enum Silent {
    NOTHING,
    /** A log may end after any whole entry, and a file cannot show that more followed. */
    END_EARLY,
    /** Without checksums, text that is still JSON is simply another document. */
    CHANGE_TEXT
  }

  private record Subject(String name, Map<String, byte[]> files, String victims, Silent silent) {
    @Override
    public String toString() {
      return name;
    }
  }

  static Stream<Subject> subjects() throws IOException {
    Map<String, byte[]> zeebe = Packs.filesOf(Samples.of("healthy"), "");
    var random = new Random(1);
    var segment = new ByteArrayOutputStream();
    IntStream.range(0, 10)
        .forEach(
            number ->
                segment.writeBytes(
                    KafkaSegments.batch(
                        2,
                        number * 4L,
                        KafkaSegments.CODECS.get(number % 5),
                        KafkaSegments.values(random, 4, 500))));
    Map<String, byte[]> kafka = Map.of("t-0/00000000000000000000.log", segment.toByteArray());
    List<Subject> all =
        new ArrayList<>(
            List.of(
                new Subject("Zeebe segment", zeebe, ".*\\.log", Silent.NOTHING),
                new Subject("raft files", zeebe, ".*\\.(meta|conf)", Silent.NOTHING),
                new Subject("snapshot", zeebe, ".*snapshots/.*", Silent.NOTHING),
                new Subject("Kafka segment", kafka, ".*", Silent.END_EARLY),
                text("op stream", opStream()),
                text("export", String.join("\n", ExportsTest.records())),
                text(
                    "streams dump",
                    "{\"remote\":[],\"client\":[{\"jobType\":\"a\",\"id\":{\"serverStreamId\":\"s\"},\"connectedTo\":[0],\"metadata\":{\"worker\":\"w\",\"timeout\":\"PT30S\",\"tenantIds\":[\"t\"]}}]}"),
                text(
                    "cluster dump",
                    "{\"brokers\":[{\"id\":0,\"partitions\":[{\"id\":1,\"state\":\"ACTIVE\"}]}],\"pendingChange\":{\"pending\":[{\"operation\":\"X\",\"brokerId\":0}]}}")));
    for (String form : List.of("zip", "tar", "gz", "xz")) {
      all.add(
          new Subject(
              form + " archive", Map.of("a", Packs.pack(form, kafka)), ".*", Silent.NOTHING));
    }
    return all.stream();
  }

  private static Subject text(String name, String json) {
    return new Subject(name, Map.of("a.json", json.getBytes(UTF_8)), ".*", Silent.CHANGE_TEXT);
  }

  private static String opStream() {
    FluidStream stream =
        new FluidStream()
            .join("A", "containerId:c")
            .op("A", "1", true)
            .op("B", "é")
            .op("A", "3", false);
    String packed = Packing.pack(List.of(FluidStream.edit("x".repeat(400)), FluidStream.edit("y")));
    stream.add("A", "op", packed);
    for (int id = 1; id <= 2; id++) {
      stream.add(
          "A",
          "op",
          "{\"type\":\"chunkedOp\",\"contents\":{\"chunkId\":"
              + id
              + ",\"totalChunks\":2,\"contents\":"
              + Js.quote(id == 1 ? packed.substring(0, 50) : packed.substring(50))
              + "}}");
    }
    return stream.leave("A").json(0, 99);
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void changedBytesNeverCrashOrChangeATotalSilently(Subject subject) throws IOException {
    JsonNode clean = Product.json("analyze", Packs.folder(subject.files()));
    List<String> victims =
        subject.files().keySet().stream()
            .filter(name -> name.matches(subject.victims()) && subject.files().get(name).length > 0)
            .toList();
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIES; seed++) {
      var random = new SplittableRandom(seed);
      String victim = victims.get(random.nextInt(victims.size()));
      byte[] original = subject.files().get(victim);
      byte[] changed = mutate(original, random);
      Map<String, byte[]> files = new HashMap<>(subject.files());
      files.put(victim, changed);
      Path input = Packs.folder(files);
      String which = subject + ", seed " + seed + ", in " + input;
      boolean mayDiffer =
          switch (subject.silent()) {
            case NOTHING -> false;
            case END_EARLY -> Arrays.mismatch(original, changed) == changed.length;
            case CHANGE_TEXT -> isJson(changed);
          };
      assertTimeoutPreemptively(
          Duration.ofMinutes(2), () -> check(input, clean, mayDiffer, which), which);
      FileUtils.deleteDirectory(input.toFile());
    }
  }

  private static void check(Path input, JsonNode clean, boolean mayDiffer, String which) {
    Product.Output output = Product.run("analyze", input, "--format", "json", "--verbose");
    for (Product.Output run :
        List.of(
            output,
            Product.run("records", input, "--verbose"),
            Product.run(
                "simulate",
                input,
                "--set",
                "chunk-records=2",
                "--set",
                "references=true",
                "--verbose"))) {
      assertTrue(run.status() == 0 || run.status() == 2, () -> which + ": " + run.err());
    }
    if (output.status() == 0) {
      JsonNode report = output.json();
      assertFalse(
          report.get("notChecked").toString().contains("failed"),
          () -> which + ": " + report.get("notChecked"));
      boolean told =
          !clean
                  .get("findings")
                  .findValuesAsText("id")
                  .containsAll(report.get("findings").findValuesAsText("id"))
              || Stream.of("skipped", "notChecked")
                  .anyMatch(list -> report.get(list).size() > clean.get(list).size());
      assertTrue(
          told || mayDiffer || totals(clean).equals(totals(report)),
          () -> which + ": " + totals(report) + " instead of " + totals(clean));
    }
  }

  private static boolean isJson(byte[] bytes) {
    try (JsonParser json = new JsonFactory().createParser(bytes)) {
      while (json.nextToken() != null) {
        json.finishToken();
      }
      return true;
    } catch (IOException broken) {
      return false;
    }
  }

  private static List<Long> totals(JsonNode report) {
    return List.of(
        Reports.sum(report.get("logs"), "records"),
        Reports.sum(report.get("logs"), "bytes"),
        Reports.sum(report.get("stores"), "valueBytes"));
  }

  private static byte[] mutate(byte[] original, SplittableRandom random) {
    // Headers are a small part of a file, and deserve half of the attention.
    int at =
        random.nextInt(random.nextBoolean() ? Math.min(original.length, 200) : original.length);
    int from = random.nextInt(original.length);
    int length = Math.min(1 + random.nextInt(300), original.length - Math.max(at, from));
    var out = new ByteArrayOutputStream();
    out.write(original, 0, at);
    int resume =
        switch (random.nextInt(5)) {
          case 0 -> original.length;
          case 1 -> at + length;
          case 2 -> {
            out.write(original, from, length);
            yield at;
          }
          case 3 -> {
            out.write(random.nextBoolean() ? 0 : 0xff);
            yield at + 1;
          }
          default -> {
            out.write(original[at] ^ (1 << random.nextInt(Byte.SIZE)));
            yield at + 1;
          }
        };
    out.write(original, resume, original.length - resume);
    return out.toByteArray();
  }
}
