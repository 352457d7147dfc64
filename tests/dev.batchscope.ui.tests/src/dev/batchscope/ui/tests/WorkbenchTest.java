package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.batchscope.core.result.Chart;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbenchTest {
  private static final Path REAL_DATA =
      Path.of(System.getProperty("batchscope.root"), "../shared/data");

  @Test
  void aRealZipLeadsFromItsFindingToARecordAndOnToAWhatIf() {
    assumeTrue(
        Files.isDirectory(REAL_DATA), "Real data is absent: there is no ../shared/data folder.");
    try (var window =
        new Window("open", REAL_DATA.resolve("zeebe/directories/v8.2.zip").toString())) {
      window.awaitText("headline", "62 records in 14 batches");
      window.awaitRows("findings", "variable 'foo' (1,000,005 bytes)");
      window.doubleClick("finding.evidence", "position 36");
      window.awaitRows("records", "36|EVENT|MESSAGE|PUBLISHED|1,000,192 B|1,000,171 B");
      window.awaitRows("record", "variables|1,000,025 B|{foo: \"AAAA");
      assertEquals(14, window.awaitRows("batches", "1,000,179 B|23.8%").size());
      assertEquals(4_194_304, ((Chart) window.data("batches.chart")).markers().get(0).y());

      window.select("batches", "9,288 B");
      assertEquals(28, window.awaitRows("records", "INCIDENT|CREATED").size());
      window.awaitRows("record", "name|10 B|\"var1\"");

      window.click("record.replay");
      window.awaitText("result.headline", "at position 7,");
      assertEquals(1, window.awaitRows("result.variables", "var1").size());
      window.click("result.close");

      window.showTab("What-if");
      window.enter("setting.chunk-bytes", "4KiB");
      List<String> outcomes = window.awaitRows("whatIf.outcomes", "chunk-bytes=4KiB");
      assertTrue(outcomes.get(0).startsWith("Observed|14|2,042,992 B"), outcomes.get(0));
      assertTrue(outcomes.get(1).startsWith("chunk-bytes=4KiB|20|2,044,048 B"), outcomes.get(1));
      assertEquals(
          List.of("Observed", "chunk-bytes=4KiB"),
          ((Chart) window.data("whatIf.chart")).series().stream().map(Chart.Series::name).toList());
    }
  }

  @Test
  void theDemoSuggestsAFixAndFollowsTheLimit() {
    try (var window = new Window("demo")) {
      window.awaitText("caseTitle", "synthetic");
      window.awaitRows("findings", "Deploying 'underwriting.bpmn'");
      window.awaitRows("finding.records", "COMMAND_DISTRIBUTION STARTED (event)");
      window.select("findings", "batch-near-limit");
      window.awaitText("finding.text", "came close");
      window.click("finding.simulate");
      window.awaitRows("whatIf.outcomes", "chunk-bytes=2MiB");
      window.awaitRows("whatIf.recommendations", "setting|limit=6MiB");
      window.enter("setting.chunk-bytes", "1MiB");
      assertEquals(3, window.awaitRows("whatIf.outcomes", "chunk-bytes=1MiB").size());
      window.cancelAtOnce("whatIf.run", "whatIf.cancel");
      window.awaitText("whatIf.problem", "Cancelled");
      window.enter("setting.chunk-records", "none");
      window.awaitText("whatIf.problem", "'none' is not a whole number");

      window.enter("limit", "10MB");
      window.awaitText("headline", "limit of 10 MiB");
      window.showTab("Figures");
      window.select("figures.contents", "Duplicated payloads");
      window.awaitRows("figures", "variable 'catalogue'");
    }
  }

  @Test
  void anInputThatCannotBeOpenedIsExplainedInTheWindow(@TempDir Path empty) {
    try (var window = new Window("open", empty.toString())) {
      window.awaitText("findings.problem", "Looked for Zeebe log segments");
    }
  }
}
