package dev.batchscope.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.SavedCaseFile;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages the files that users bring themselves: what {@code fit} takes, and saved cases. */
class OwnFilesFuzzTest {
  private static final int TRIES = 40;

  static Stream<Arguments> fitInputs() {
    return Stream.of(
        Arguments.of(
            "--deploy",
            "p.bpmn",
            "<definitions><process id='p' isExecutable='true'><startEvent id='s'><messageEventDefinition messageRef='m'/></startEvent></process><message id='m' name='go'/></definitions>"),
        Arguments.of(
            "--deploy",
            "d.dmn",
            "<definitions id='g' name='G' namespace='n'><decision id='a' name='A'/></definitions>"),
        Arguments.of("--deploy", "ask.form", "{\"id\": \"ask\", \"components\": [{\"key\": 1}]}"),
        Arguments.of(
            "--variables",
            "v.json",
            "{\"a\": [1, 2.5, null], \"é\": {\"b\": \"text\", \"c\": -7}}"),
        Arguments.of(
            "--error",
            "error.txt",
            "Can't append entry: 'RecordBatchEntry[recordMetadata=RecordMetadata{recordType=COMMAND, valueType=PROCESS_INSTANCE, intent=TERMINATE_ELEMENT}]' with size: 335 this would exceed the maximum batch size. [ currentBatchEntryCount: 11814, currentBatchSize: 3957709]"),
        Arguments.of("--system kafka --payload", "p.json", "{\"a\": [1, \"é\"], \"b\": 2}"),
        Arguments.of("--system fluid --payload", "p.json", "{\"a\": [1, \"é\"], \"b\": 2}"));
  }

  @ParameterizedTest
  @MethodSource("fitInputs")
  void fitAnswersOrRefuses(String options, String name, String text, @TempDir Path clean)
      throws IOException {
    assertEquals(0, fit(options, Files.writeString(clean.resolve(name), text)).status());
    Fuzzing.repeat(
        TRIES,
        (random, folder) ->
            fit(options, Files.write(folder.resolve(name), change(text, random))).status() == 0);
  }

  @Test
  void aSavedCaseOpensOrIsRefusedByName(@TempDir Path clean) throws IOException {
    Path saved = clean.resolve("a.batchscope");
    new SavedCaseFile(saved)
        .write(
            new SavedCase(
                List.of(clean.resolve("data.zip")),
                GivenLimits.parseLine("1MiB, kafka=2MiB", Product.SERVICES::systems),
                "Größe",
                "partition-1",
                List.of(Design.parse("A: references=true")),
                List.of(new Ref.ToRecord("partition-1", 35)),
                "Hello",
                List.of(new SavedQuery("All", "FROM records"))));
    String text = Files.readString(saved);
    Fuzzing.repeat(
        TRIES,
        (random, folder) -> {
          Path file = Files.write(folder.resolve("b.batchscope"), change(text, random));
          try {
            return !new SavedCaseFile(file).read().inputs().isEmpty();
          } catch (InputException refusal) {
            Reports.assertMentions(refusal.getMessage(), "b.batchscope");
            return false;
          }
        });
  }

  private static Product.Output fit(String options, Path file) {
    return Fuzzing.survives(
        Stream.concat(Stream.of(("fit " + options).split(" ")), Stream.of(file)).toArray());
  }

  private static byte[] change(String text, SplittableRandom random) {
    return random.nextBoolean()
        ? Mutations.damage(text.getBytes(UTF_8), random)
        : Mutations.changeValues(text, random).getBytes(UTF_8);
  }
}
