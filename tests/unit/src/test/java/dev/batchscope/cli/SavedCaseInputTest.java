package dev.batchscope.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every command takes a saved case in place of its inputs. */
class SavedCaseInputTest {
  @TempDir Path folder;

  /** As the first release wrote it. */
  private Path saved(Path input) throws IOException {
    return Files.writeString(
        folder.resolve("ticket.batchscope"),
        """
        {"format": "batchscope-case", "version": 1, "inputs": [{"path": "%s", "relative": ""}], "limitBytes": 10485760,
         "notes": "PRIVATE", "whatIf": {"log": "partition-1", "settings": ["chunk-bytes=1MiB"]}}"""
            .formatted(input));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "analyze --limit 10MiB",
        "batches --limit 10MiB",
        "records",
        "state",
        "replay",
        "explain 2251799813685249"
      })
  void aCommandAnswersAsForTheInputsAndTheLimit(String line) throws IOException {
    Path data = Samples.of("near-limit");
    Product.Output direct =
        Product.run(Stream.concat(Stream.of(line.split(" ")), Stream.of(data)).toArray());
    assertEquals(0, direct.status());
    assertEquals(
        direct,
        Product.run(
            Stream.concat(
                    Stream.of(line.replace(" --limit 10MiB", "").split(" ")),
                    Stream.of(saved(data)))
                .toArray()));
  }

  @Test
  void simulateRunsTheSavedDesignsUnlessItIsGivenOthers() throws IOException {
    Path file = saved(Samples.of("near-limit"));
    JsonNode stored = Product.json("simulate", file);
    assertEquals("partition-1", stored.get("log").asText());
    Reports.assertMentions(stored.get("runs"), "chunk-bytes");
    assertFalse(
        Product.json("simulate", file, "--set", "references=true")
            .get("runs")
            .toString()
            .contains("chunk-bytes"));
    assertEquals(
        2 << 20,
        Product.json("analyze", file, "--limit", "2MiB").at("/logs/0/limitBytes").asLong());
  }

  @Test
  void nothingIsWrittenAmongItsInputsAndAMissingOneIsNamed() throws IOException {
    Path data = Samples.of("near-limit");
    assertEquals(
        2, Product.run("analyze", saved(data), "--output", data.resolve("report.html")).status());
    assertFalse(Files.exists(data.resolve("report.html")));
    Reports.assertMentions(
        Product.run("analyze", saved(folder.resolve("gone.zip"))).err(),
        "gone.zip",
        "no longer there");
  }

  @Test
  void aFileOfADeploymentIsSentOnToFit() throws IOException {
    Reports.assertMentions(
        Product.run("analyze", Samples.bpmn(folder, 2000, "loan")).err(),
        "batchscope fit --deploy");
  }
}
