package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Measures how long the UI thread is busy at a stretch. Only tests/benchmarks/run starts it. */
class ResponsivenessBenchmark {
  private static final int ROUNDS = 5;

  @Test
  void whileScrollingSortingAndFiltering() throws IOException {
    List<String> lines = new ArrayList<>();
    try (var window = new Window("open", System.getProperty("benchmark.input"))) {
      window.awaitText("headline", "records");
      lines.add(window.text("headline").split("\\. ", 2)[0]);
      window.showTab("Records");
      window.awaitText("records.caption", "1–250");
      Map<String, IntConsumer> actions = new LinkedHashMap<>();
      actions.put(
          "scrolling",
          round -> IntStream.range(0, 20).forEach(step -> window.scroll("records", step * 24)));
      actions.put(
          "paging", round -> window.click(round % 2 == 0 ? "records.last" : "records.first"));
      actions.put(
          "sorting",
          round ->
              window.sortBy(
                  "records",
                  List.of("Stored", "Type", "Key", "Time (UTC)", "Position").get(round)));
      actions.put(
          "filtering",
          round ->
              window.enter(
                  "records.filter",
                  List.of("JOB", "size:400..", "VARIABLE CREATED", "cause:7", "").get(round)));
      actions.forEach(
          (name, action) -> {
            List<Long> longest =
                IntStream.range(0, ROUNDS)
                    .mapToObj(round -> window.longestPauseMillis(() -> action.accept(round)))
                    .toList();
            lines.add(
                "UI thread, longest pause while "
                    + name
                    + ": "
                    + Collections.max(longest)
                    + " ms "
                    + longest);
          });
      assertTrue(window.text("records.caption").startsWith("Records"));
    }
    Files.write(Path.of(System.getProperty("benchmark.output")), lines);
  }
}
