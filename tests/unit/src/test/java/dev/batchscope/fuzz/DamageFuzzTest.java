package dev.batchscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Cuts, flips and splices the bytes of every format that a case can hold. */
class DamageFuzzTest {
  private static final int TRIES = 20;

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
                new Subject("Kafka segment", kafka, ".*", Silent.END_EARLY)));
    for (Texts text : Texts.values()) {
      all.add(
          new Subject(
              text.name(), Map.of("a.json", text.json.getBytes(UTF_8)), ".*", Silent.CHANGE_TEXT));
    }
    for (String form : List.of("zip", "tar", "gz", "xz")) {
      all.add(
          new Subject(
              form + " archive", Map.of("a", Packs.pack(form, kafka)), ".*", Silent.NOTHING));
    }
    return all.stream();
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void changedBytesNeverCrashOrChangeATotalSilently(Subject subject) throws IOException {
    JsonNode clean = Product.json("analyze", Packs.folder(subject.files()));
    List<String> victims =
        subject.files().keySet().stream()
            .filter(name -> name.matches(subject.victims()) && subject.files().get(name).length > 0)
            .toList();
    assertTrue(clean.get("complete").asBoolean());
    int accepted =
        Fuzzing.countAccepted(
            TRIES,
            (random, folder) -> {
              String victim = victims.get(random.nextInt(victims.size()));
              byte[] original = subject.files().get(victim);
              byte[] changed = Mutations.damage(original, random);
              for (Map.Entry<String, byte[]> file : subject.files().entrySet()) {
                FileUtils.writeByteArrayToFile(
                    folder.resolve(file.getKey()).toFile(),
                    file.getKey().equals(victim) ? changed : file.getValue());
              }
              boolean mayDiffer =
                  switch (subject.silent()) {
                    case NOTHING -> false;
                    case END_EARLY -> Arrays.mismatch(original, changed) == changed.length;
                    case CHANGE_TEXT ->
                        isJson(changed)
                            || new String(changed, UTF_8)
                                .lines()
                                .allMatch(DamageFuzzTest::startsWithObject);
                  };
              Optional<JsonNode> read = Fuzzing.readEveryWay(folder);
              read.filter(report -> !mayDiffer && !tellsMore(report, clean))
                  .ifPresent(report -> assertEquals(totals(clean), totals(report)));
              return read.isPresent();
            });
    // A log is read around its damage. An archive or a dump may be refused whole.
    assertTrue(
        accepted > 0 || subject.name().matches(".*(archive|DUMP)"),
        "Every changed input was refused.");
  }

  private static boolean tellsMore(JsonNode report, JsonNode clean) {
    return !clean
            .get("findings")
            .findValuesAsText("id")
            .containsAll(report.get("findings").findValuesAsText("id"))
        || !report.get("complete").asBoolean()
        || report.get("notChecked").size() > clean.get("notChecked").size();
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

  /** Text behind a whole object may be that of a wrapper, such as a log's layout. */
  private static boolean startsWithObject(String line) {
    try (JsonParser json = new JsonFactory().createParser(line)) {
      return json.nextToken() == JsonToken.START_OBJECT
          && json.skipChildren().currentToken() == JsonToken.END_OBJECT;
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
}
