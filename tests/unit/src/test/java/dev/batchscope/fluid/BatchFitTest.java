package dev.batchscope.fluid;

import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.fluid.wire.Js;
import dev.batchscope.support.FluidStream;
import dev.batchscope.support.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchFitTest {
  @TempDir Path folder;

  private JsonNode fit(String text, String... options) throws IOException {
    Path payload = Files.writeString(folder.resolve("payload"), text);
    return Product.json(
        Stream.concat(
                Stream.of("fit", "--system", "fluid", "--payload", payload), Stream.of(options))
            .toArray());
  }

  @ParameterizedTest
  @CsvSource({"x, 1", "x, 100000", "漢, 10", "漢, 400000"})
  void theLargestFittingSizeIsTheSameFromASmallSample(String letter, int count) throws IOException {
    int letters =
        fit(letter.repeat(count), "--compress-from", "off").get("largestFittingBytes").asInt()
            / Js.utf8Bytes(letter);
    assertTrue(fit(letter.repeat(letters), "--compress-from", "off").get("fits").asBoolean());
    assertFalse(fit(letter.repeat(letters + 2), "--compress-from", "off").get("fits").asBoolean());
  }

  @Test
  void theEmptyLastChunkDependsOnTheClientsLimit() throws IOException {
    var noise = new byte[600_000];
    new Random(1).nextBytes(noise);
    String text = Base64.getEncoder().encodeToString(noise);
    assertEquals(
        fit(text).get("records").size() - 1,
        fit(text, "--max-batch-size", "4MiB").get("records").size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"```json\n%s\n```", "// the edit\n%s"})
  void aJsonFileWithTextAroundItIsNotSizedAsText(String form) throws IOException {
    Path payload =
        Files.writeString(folder.resolve("op.json"), form.formatted(FluidStream.edit("1")));
    assertMentions(
        Product.run("fit", "--system", "fluid", "--payload", payload).err(), "JSON", "line 1");
  }
}
