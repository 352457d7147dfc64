package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.BarChart;
import dev.batchscope.core.result.Chart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.spi.ToolProvider;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL, a comparison, a plugin and a Kafka broker in the window. */
class QuestionsTest {
  private static final Path ROOT = Path.of(System.getProperty("batchscope.root"));

  @TempDir Path folder;

  @Test
  void aQueryLeadsToItsRecordIsChartedAndIsKept() {
    try (var window = Window.demo()) {
      window.mouse.enter(
          "search",
          "select log, position, bytes from records where record_type = 'COMMAND_REJECTION' order by bytes desc");
      window.awaitText("sql.status", "rows in");
      window.mouse.enter("sql.name", "Refused");
      window.awaitRows("sql.queries", "Refused");
      window.mouse.doubleClick("sql.result", "partition-");
      window.awaitSelected("records", "rejection");
      window.mouse.show("SQL");
      window.mouse.select("sql.queries", "How much is written each minute?");
      window.awaitText("sql.status", "2 rows");
      window.mouse.showTab("Chart");
      assertEquals(
          2, window.awaitPicture("sql.chart", Chart.class).series().get(0).points().size());
      window.mouse.showTab("History");
      window.awaitRows("sql.history", "select log, position");
      window.mouse.enter("search", "select nothing_here from records");
      window.awaitText("sql.problem", "line 1, column 8");
      window.mouse.enter("search", "select max(hash(range)) from range(1000000000000000)");
      window.mouse.click("sql.stop");
      window.awaitText("sql.problem", "stopped");
      window.mouse.enter("sql.name", "Refused");
      window.act("sql.editor", Text.class, editor -> editor.setText(""));
      window.mouse.click("sql.keep");
    }
  }

  @Test
  void aLongResultIsExportedWholeWhateverWasTypedSince() throws IOException {
    try (var window = Window.demo()) {
      window.mouse.enter("search", "select range as n from range(12345)");
      window.awaitText("sql.status", "The first 10,000 of 12,345");
      window.act("sql.editor", Text.class, editor -> editor.setText("select 1"));
      assertEquals(
          12_346,
          Files.readAllLines(
                  window.mouse.export(
                      folder, () -> window.mouse.contextMenu("sql.result", "CSV"), "result.csv"))
              .size());
    }
  }

  @Test
  void aTicketIsResolvedInItsLookAlikeAndNewTheOtherWayRound()
      throws IOException, InterruptedException {
    Path both =
        FirstScreenTest.unpacked("tickets/jobs-time-out.tar.xz", folder).resolve("jobs-time-out");
    try (var window = Window.open(both.resolve("faulty"))) {
      window.mouse.show("Compare");
      window.mouse.enter("compare.other", both.resolve("healthy").toString());
      window.awaitText("compare.headline", "2 are resolved");
      window.awaitPicture("compare.chart", BarChart.class);
      window.mouse.choose("compare.order", "is after");
      window.awaitText("compare.headline", "2 are new");
      window.mouse.doubleClick("compare.findings", "job-timeouts");
      window.awaitText("finding.text", "timed out");
    }
  }

  @Test
  void aBrokerReadsAsTopicsAndGroups() throws IOException, InterruptedException {
    try (var window =
        Window.open(
            FirstScreenTest.unpacked("kafka-broker/logdir.tar.xz", folder).resolve("logdir"))) {
      window.mouse.show("Topics");
      window.awaitRows("tables.table", "scan-events");
      window.mouse.show("Consumer groups");
      window.mouse.doubleClick("tables.table", "billing");
      window.awaitRows("records", "OFFSET_COMMIT");
    }
  }

  @Test
  void theGuidesRuleInAJarShowsItsFinding() throws IOException {
    String example =
        Files.readString(ROOT.resolve("docs/plugins.md"))
            .split("```java\n", -1)[1]
            .split("```", 2)[0];
    Path classes = folder.resolve("classes");
    Files.writeString(
        Files.createDirectories(classes.resolve("META-INF/services"))
            .resolve("dev.batchscope.core.rule.Rule"),
        "com.example.LongBatchRule");
    Path jar =
        Files.createDirectories(Path.of(System.getenv("BATCHSCOPE_CONFIG"), "plugins"))
            .resolve("long-batch.jar");
    BiConsumer<String, List<String>> tool =
        (name, arguments) ->
            assertEquals(
                0,
                ToolProvider.findFirst(name)
                    .orElseThrow()
                    .run(System.out, System.err, arguments.toArray(String[]::new)));
    tool.accept(
        "javac",
        List.of(
            "-proc:none",
            "-cp",
            ExtensionsTest.classPathWith(classes.toString()),
            "-d",
            classes.toString(),
            Files.writeString(folder.resolve("LongBatchRule.java"), example).toString()));
    tool.accept("jar", List.of("cf", jar.toString(), "-C", classes.toString(), "."));
    try (var window = Window.demo()) {
      window.awaitRows("summary.findings", "A batch has very many records");
      window.mouse.menu("Plugins");
      window.awaitRows("plugins", "long-batch|loaded");
    } finally {
      Files.delete(jar);
    }
  }
}
