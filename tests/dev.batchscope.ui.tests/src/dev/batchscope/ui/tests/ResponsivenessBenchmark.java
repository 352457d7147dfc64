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
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.Test;

/** Measures how long the UI thread is busy at a stretch. Only tests/benchmarks/run starts it. */
class ResponsivenessBenchmark {
  private static final int ROUNDS = 5;

  @Test
  void whileScrollingSortingAndFiltering() throws IOException {
    List<String> lines = new ArrayList<>();
    try (var window = Window.open(Path.of(System.getProperty("benchmark.input")))) {
      window.mouse.show("Records");
      window.awaitText("records.caption", "Records (");
      window.awaitIdle();
      lines.add(window.text("records.caption"));
      Map<String, IntConsumer> actions = new LinkedHashMap<>();
      actions.put(
          "scrolling",
          round ->
              new Random(round)
                  .doubles(20)
                  .forEach(
                      share -> {
                        window.mouse.scroll("records", share);
                        LockSupport.parkNanos(30_000_000);
                      }));
      actions.put("jumping", round -> window.keyboard.press(round % 2 == 0 ? SWT.END : SWT.HOME));
      actions.put(
          "sorting",
          round ->
              window.mouse.contextMenu(
                  "records",
                  "Sort By",
                  List.of("Stored", "Record", "Key", "Time (UTC)", "Position").get(round)));
      actions.put(
          "filtering",
          round ->
              window.mouse.enter(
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
