package dev.batchscope.cli;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.batchscope.core.InputException;
import dev.batchscope.report.SavedCase;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedCaseTest {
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
            OptionalLong.of(10 << 20),
            "Größe\nzwei",
            "partition-2",
            List.of("chunk-bytes=64KiB,1MiB"));
    assertEquals(expected, SavedCase.read(file));
    expected.write(file);
    assertEquals(expected, SavedCase.read(file));
    assertEquals(2, folder.toFile().list().length);
  }

  @Test
  void aNewerFileIsRefusedAndLeftAlone() throws IOException {
    String newer = FORMAT_1.replace("\"version\": 1", "\"version\": 2");
    Path file = Files.writeString(folder.resolve("a.batchscope"), newer);
    assertMentions(
        assertThrows(InputException.class, () -> SavedCase.read(file)).getMessage(),
        "newer Batchscope");
    assertThrows(
        InputException.class,
        () -> new SavedCase(List.of(), OptionalLong.empty(), "", "", List.of()).write(file));
    assertEquals(newer, Files.readString(file));
  }

  @Test
  void everyCutOfAFileIsRefusedInWords() throws IOException {
    for (int length = 0; length < FORMAT_1.strip().length(); length++) {
      Path file = Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.substring(0, length));
      assertMentions(
          assertThrows(InputException.class, () -> SavedCase.read(file)).getMessage(),
          "not a saved case");
    }
  }

  @Test
  void aCaseIsNotSavedAmongItsInputs() {
    assertThrows(
        InputException.class,
        () ->
            new SavedCase(List.of(folder), OptionalLong.empty(), "", "", List.of())
                .write(folder.resolve("a.batchscope")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "10485760|\"10MB\"|\"limitBytes\" must be a whole number",
        "10485760|NaN|in line 3",
        "\"Größe\\nzwei\"|[\"a\"]|\"notes\" must be text",
        "[\"chunk-bytes=64KiB,1MiB\"]|\"codec=lz4\"|\"settings\" must be a list",
        "\"path\"|\"file\"|\"inputs\" must be"
      })
  void aWrongEditIsNamedRatherThanDropped(String right, String wrong, String message)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.replace(right, wrong));
    assertMentions(
        assertThrows(InputException.class, () -> SavedCase.read(file)).getMessage(), message);
  }

  @Test
  void aRelativePathStartsAtTheFile() throws IOException {
    Path file =
        Files.writeString(folder.resolve("a.batchscope"), FORMAT_1.replace("/gone/", "in/"));
    assertEquals(List.of(folder.resolve("in/data.zip")), SavedCase.read(file).inputs());
  }

  @Test
  void aCommandSaysWhatASavedCaseIsAndNamesItsInputs() throws IOException {
    Product.Output output =
        Product.run("analyze", Files.writeString(folder.resolve("a.batchscope"), FORMAT_1));
    assertEquals(2, output.status());
    assertMentions(output.err(), "is a saved case", "/gone/data.zip");
  }
}
