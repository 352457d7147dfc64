package dev.batchscope.core.app;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.service.Design;
import dev.batchscope.core.service.GivenLimits;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedCaseFileTest {
  @TempDir Path folder;

  /** Never change this text: it is what format 1 looks like. */
  private static final String FORMAT_1 =
      """
      {"format": "batchscope-case", "version": 1,
       "inputs": [{"path": "/gone/data.zip", "relative": "data.zip"}],
       "limitBytes": 10485760, "notes": "Größe\\nzwei",
       "whatIf": {"log": "partition-2", "settings": ["chunk-bytes=64KiB,1MiB"]}}
      """;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16"})
  void format1OpensWholeAndFindsAnInputThatMovedWithIt(String encoding) throws IOException {
    Path input = Files.createFile(folder.resolve("data.zip"));
    Path file =
        Files.writeString(folder.resolve("a.batchscope"), FORMAT_1, Charset.forName(encoding));
    var expected =
        new SavedCase(
            List.of(input),
            new GivenLimits(OptionalLong.of(10 << 20), new TreeMap<>()),
            "Größe\nzwei",
            "partition-2",
            List.of(Design.parse("Design: chunk-bytes=64KiB,1MiB")),
            List.of(),
            "",
            List.of());
    assertEquals(expected, new SavedCaseFile(file).read());
    new SavedCaseFile(file).write(expected);
    assertEquals(expected, new SavedCaseFile(file).read());
    assertEquals(2, folder.toFile().list().length);
  }

  @Test
  void aNewerFileIsRefusedAndLeftAlone() throws IOException {
    String newer = FORMAT_1.replace("\"version\": 1", "\"version\": 99, \"more\": []");
    Path file = Files.writeString(folder.resolve("a.batchscope"), newer);
    assertMentions(
        assertThrows(InputException.class, () -> new SavedCaseFile(file).read()).getMessage(),
        "newer Batchscope");
    assertThrows(InputException.class, () -> new SavedCaseFile(file).write(SavedCase.BLANK));
    assertEquals(newer, Files.readString(file));
  }

  @Test
  void everyCutOfAFileIsRefusedInWords() throws IOException {
    for (int length = 0; length < FORMAT_1.strip().length(); length++) {
      Path file = Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.substring(0, length));
      assertMentions(
          assertThrows(InputException.class, () -> new SavedCaseFile(file).read()).getMessage(),
          "not a saved case");
    }
  }

  @Test
  void aCaseIsNotSavedAmongItsInputs() {
    assertThrows(
        InputException.class,
        () ->
            new SavedCaseFile(folder.resolve("a.batchscope"))
                .write(SavedCase.BLANK.withInputs(List.of(folder))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "10485760|\"10MB\"|\"limitBytes\" must be a whole number",
        "10485760|NaN|in line 3",
        "\"Größe\\nzwei\"|[\"a\"]|\"notes\" must be text",
        "[\"chunk-bytes=64KiB,1MiB\"]|\"codec=lz4\"|\"settings\" must be a list",
        "\"path\"|\"file\"|\"file\" is none of path, relative",
        "\"path\": \"/gone/data.zip\",|''|\"inputs\" must be",
        "10485760|1.5|\"limitBytes\" must be a whole number",
        "10485760|1, \"notes\": \"\"|a member twice",
        "10485760|1, \"systemLimitBytes\": {\"a\": \"1MB\"}|\"systemLimitBytes\" must be",
        "10485760|1, \"systemLimitBytes\": {\"a\": null}|\"systemLimitBytes\" must be",
        "\"partition-2\"|\"\", \"designs\": [{\"name\": \"A\"}, {\"name\": \"A\"}]|\"designs\" must be",
        "\"partition-2\"|\"\", \"designs\": [null]|\"designs\" must be",
        "\"partition-2\"|2|\"log\" must be text"
      })
  void aWrongEditIsNamedRatherThanDropped(String right, String wrong, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.replace(right, wrong));
    assertMentions(
        assertThrows(InputException.class, () -> new SavedCaseFile(file).read()).getMessage(),
        message);
  }

  @Test
  void aRelativePathStartsAtTheFile() throws IOException {
    Path file =
        Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.replace("/gone/", "in/"));
    assertEquals(List.of(folder.resolve("in/data.zip")), new SavedCaseFile(file).read().inputs());
  }

  @Test
  void pinsAreKeptAndAWrongOneIsRefused() throws IOException {
    Path file = folder.resolve("a.batchscope");
    SavedCase pinned =
        SavedCase.BLANK.withPins(
            List.of(
                new Ref.ToRecord("p 1", 35),
                new Ref.ToBatch("p", 0),
                new Ref.ToFamily("s", "JOBS"),
                new Ref.ToEntity(1L << 62),
                new Ref.ToFinding("job-held-1")));
    new SavedCaseFile(file).write(pinned);
    assertEquals(pinned, new SavedCaseFile(file).read());
    Files.writeString(file, Files.readString(file).replace("\"35\"", "\"last\""));
    Reports.assertMentions(
        assertThrows(InputException.class, new SavedCaseFile(file)::read).getMessage(),
        "\"pins\" must be");
  }

  @Test
  void theDesignsAndTheLimitOfEachSystemAreKept() {
    SavedCase saved =
        SavedCase.BLANK
            .withWhatIf(
                "",
                List.of(
                    new Design("Größe: a=b", List.of("limit=5MB,6MB")),
                    new Design("Empty", List.of())))
            .withLimits(GivenLimits.parseLine("8MB, kafka=2MB", Product.SERVICES::systems));
    var file = new SavedCaseFile(folder.resolve("a.batchscope"));
    file.write(saved);
    assertEquals(saved, file.read());
  }
}
