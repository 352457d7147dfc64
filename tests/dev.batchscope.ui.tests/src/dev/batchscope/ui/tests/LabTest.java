package dev.batchscope.ui.tests;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.result.BarChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The what-if lab in the window. Each question takes three clicks: the tab, the list and its item.
 */
class LabTest {
  @TempDir Path folder;

  private Path sample(String... options) throws IOException, InterruptedException {
    Path data = folder.resolve("data");
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(
                        System.getProperty("batchscope.root"),
                        "product/target/products/batchscope/linux/gtk/x86_64/batchscope")
                    .toString(),
                "sample",
                data.toString()));
    command.addAll(List.of(options));
    assertEquals(
        0,
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start()
            .waitFor());
    return data;
  }

  private static BarChart awaitBars(Window window, int rows) {
    window.await(
        rows + " rows of bars",
        () -> window.data("whatIf.chart") instanceof BarChart bars && bars.rows().size() == rows);
    return (BarChart) window.data("whatIf.chart");
  }

  private static void ask(Window window, String question) {
    window.mouse.show("What-if");
    window.mouse.choose("whatIf.questions", question);
  }

  @Test
  void theQuestionOfARefusedDeploymentIsSettled() throws IOException, InterruptedException {
    settle("rejected-deployment", "refused deployment", "A (References) is best");
  }

  @Test
  void theQuestionOfAMultiInstanceIsSettled() throws IOException, InterruptedException {
    settle("multi-instance", "multi-instance", "A (Chunks) is best");
  }

  @Test
  void theQuestionOfTimersIsSettled() throws IOException, InterruptedException {
    settle("timer-storm", "timers", "A (Bounded batches) is best");
  }

  private void settle(String scenario, String question, String verdict)
      throws IOException, InterruptedException {
    try (var window = new Window("open", sample("--scenario", scenario).toString())) {
      ask(window, question);
      window.awaitText("whatIf.verdict", verdict);
      awaitBars(window, 4);
    }
  }

  @Test
  void theFluidQuestionTakesTheRefusedBatch() throws IOException, InterruptedException {
    Path data = sample("--system", "fluid", "--scenario", "large-batch");
    try (var window = new Window("open", data.resolve("document").toString())) {
      ask(window, "large batch");
      window.answers.paths.add(data.resolve("refused-batch.json"));
      window.mouse.click("whatIf.payload");
      window.awaitRows("whatIf.designs", "A  Larger socket|setting|no, 1 over");
      window.awaitText("whatIf.verdict", "C (Blobs) is best");
      awaitBars(window, 4);
    }
  }

  @Test
  void theQuestionOfStreamsNeedsNoLog() throws IOException {
    String stream =
        """
        {"jobType":"ship","id":{"serverStreamId":"s%d","localId":0},"connectedTo":[0],
         "metadata":{"worker":"w","timeout":30000,"fetchVariables":[],"tenantIds":[%s]}}""";
    Path dump =
        Files.writeString(
            folder.resolve("gateway-0.json"),
            IntStream.rangeClosed(1, 4)
                .mapToObj(
                    copies ->
                        stream.formatted(
                            copies, String.join(",", Collections.nCopies(copies, "\"<default>\""))))
                .collect(joining(",", "{\"remote\":[],\"client\":[", "]}")));
    try (var window = new Window("open", dump.toString())) {
      ask(window, "merging");
      window.awaitText("whatIf.verdict", "the workers that a job can reach from 1 to 4");
      awaitBars(window, 2);
    }
  }

  @Test
  void designsAreFoundCopiedTickedExportedAndOutliveAChangeOfLog() throws IOException {
    try (var window = Window.demo()) {
      window.mouse.show("What-if");
      window.mouse.click("whatIf.search");
      window.awaitRows("whatIf.designs", "A  Smallest setting|setting|yes");
      int found = window.awaitRows("whatIf.designs", "Smallest proposal").size();
      window.mouse.click("whatIf.copy");
      window.mouse.enter("whatIf.name", "Mine & <yours>");
      window.awaitRows("whatIf.designs", "Mine & <yours>|proposal|yes");
      awaitBars(window, found + 1);
      window.mouse.tick("whatIf.designs", 1, false);
      assertFalse(awaitBars(window, found).toString().contains("A  Smallest setting"));
      window.answers.paths.add(folder.resolve("chart.svg"));
      window.mouse.click("whatIf.export");
      window.awaitText("confirmation", "chart.svg");
      assertTrue(
          Files.readString(folder.resolve("chart.svg")).contains("Mine &amp; &lt;yours&gt;"));

      window.mouse.choose("whatIf.log", "partition-2");
      window.await(
          "the other log",
          () ->
              window.data("whatIf.chart") instanceof BarChart bars
                  && bars.title().contains("on partition-2,"));
      window.mouse.click("whatIf.delete");
      assertEquals(found, window.awaitRows("whatIf.designs", "Smallest proposal").size());
      window.mouse.click("whatIf.forecast.payload");
      window.awaitRows("whatIf.designs", "Breaking payload|assumption|no");
    }
  }
}
