package dev.batchscope.zeebe.read.lines;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Case;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One writer's layout, or one cut entry, costs no other entry. */
class MixedLogsTest {
  private static long entriesIn(String text) {
    try (Case opened = Product.open(Samples.file("saved.log", text))) {
      return opened.textLogs().get(0).lines().count();
    }
  }

  @Test
  void eachContainerHasItsOwnLayout() {
    assertEquals(
        3,
        entriesIn(
            """
    zeebe-1   | 2026-03-03 09:00:00.000 [] [main] INFO  io.camunda.zeebe.broker.system - Starting broker 0 version 8.5.4
    worker-1  | 2026-03-03T09:00:01.000Z ERROR 1 --- [main] org.example.Worker : It failed
    zeebe-1   | 2026-03-03 09:00:02.000 [] [main] INFO  io.camunda.zeebe.broker.system - Fine
    """));
  }

  @Test
  void aCutObjectLeavesTheNextWhole() {
    List<String> objects =
        AppLog.healthy(0)
            .text(AppLog.Layout.STACKDRIVER, AppLog.Collector.NONE, 0)
            .lines()
            .map(line -> Product.parse(line).toPrettyString() + "\n")
            .toList();
    String cut = objects.get(1).lines().limit(3).collect(joining("\n", "", "\n"));
    assertEquals(3, entriesIn(objects.get(0) + cut + objects.get(2) + objects.get(3)));
  }
}
