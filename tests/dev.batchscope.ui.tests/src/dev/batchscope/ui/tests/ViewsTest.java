package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.FlowChart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each view, on real data where there is some. */
class ViewsTest {
  @TempDir Path folder;

  @Test
  void aRealZipLeadsFromItsFindingToARecordItsStateAndAWhatIf() {
    try (var window = Window.open(Window.realData("zeebe/directories/v8.2.zip"))) {
      window.mouse.show("Findings");
      window.mouse.select("findings", "By design, the system repeats 3 payloads");
      window.mouse.doubleClick("finding.evidence", "position 36");
      window.awaitSelected("records", "|977 KiB|MESSAGE PUBLISHED|msg|");
      window.awaitText("record.heading", "1,000,192 bytes");
      window.awaitText("record", "timeToLive  1.0 s");
      window.mouse.showTab("Hex");
      window.awaitText("record.hex", "41 41 41");
      assertTrue(window.awaitRows("records", "error|31|").get(61).startsWith("warning|62|"));
      window.mouse.click("inspector.State here");
      window.awaitText("query.answer", "at position 36,");
      window.awaitRows("query.incidents", "IO_MAPPING_ERROR|failed to evaluate");
      window.awaitRows("query.jobs", "|ACTIVATABLE|");
      window.mouse.show("Batches");
      window.mouse.select("batches", "4|7|");
      assertEquals(28, window.awaitRows("batch.records", "INCIDENT CREATED").size());
      assertEquals(
          28, window.awaitPicture("batches.anatomy", Anatomy.class).bars().get(0).blocks().size());
      window.mouse.show("State");
      window.mouse.select("state.families", "INCIDENTS|");
      window.awaitText("record", "errorType  \"IO_MAPPING_ERROR\"");
      window.mouse.doubleClick("state.rows", "incidentRecord");
      window.awaitText("explain.story", "is open");
      window.mouse.show("What-if");
      window.mouse.enter("setting.chunk-bytes", "4KiB");
      assertTrue(
          window
              .awaitRows("whatIf.outcomes", "A|Design")
              .get(2)
              .startsWith("A|Design|proposal|20|1.95 MiB"));
    }
  }

  @Test
  void kafkaAndFluidShowTheirOwnColumnsAndNoViewOfZeebes() {
    try (var window = Window.open(Window.realData("kafka/fluid-boxcars/logdir"))) {
      assertEquals("fluid-boxcars/logdir – Batchscope", window.title());
      assertFalse(
          window.awaitRows("outline", "Records").toString().matches(".*(Job|Instances|State).*"));
      window.mouse.show("Batches");
      window.awaitRows("batches", "|none|");
      window.mouse.show("Findings");
      window.mouse.select("findings", "characters");
      window.mouse.click("finding.follow");
      window.awaitSelected("batches", "Kafka producer");
      window.mouse.show("What-if");
      window.mouse.enter("setting.compress-from", "off");
      window.awaitRows("whatIf.outcomes", "A|Design");
    }
  }

  /** Their libraries are native or optional imports, which only OSGi can get wrong. */
  @Test
  void everyCodecAndATarXzOpenInsideOsgi() throws IOException, InterruptedException {
    try (var window = Window.open(Window.realData("kafka/codecs/logdir"))) {
      window.awaitRows("outline", "Records|3,266");
      Path archive = folder.resolve("a.tar.xz");
      assertEquals(
          0,
          new ProcessBuilder(
                  "tar",
                  "-cJf",
                  archive.toString(),
                  "-C",
                  Window.realData("").toString(),
                  "fluid/whatif-6-defaults")
              .start()
              .waitFor());
      window.answers.paths.add(archive);
      window.mouse.click("openFile");
      window.awaitRows("outline", "Records|456");
    }
  }

  @Test
  void aLongListingScrollsSortsAndHidesColumnsAsAWhole() {
    try (var window = Window.demo()) {
      window.mouse.show("Records");
      window.awaitSelected("records", "partition-1|1|");
      window.keyboard.press(SWT.END);
      window.awaitSelected("records", "partition-3|10136|");
      window.mouse.contextMenu("records", "Sort By", "Summary");
      window.awaitText("problem", "cannot be sorted");
      window.mouse.show("Batches");
      window.awaitRows("batches", "|");
      window.mouse.contextMenu("batches", "Sort By", "Charged");
      window.awaitSelected("batches", "|90.6%|");
      window.mouse.contextMenu("batches", "Columns", "Of limit");
      assertFalse(window.awaitRows("batches", "3.63 MiB").get(0).contains("90.6%"));
      window.mouse.contextMenu("batches", "Columns", "Of limit");
      window.mouse.contextMenu("batches", "Copy");
      window.awaitIdle();
      assertTrue(window.clipboard().contains("\t3,801,410 B\t90.6%"), window.clipboard());
      window.mouse.enter("batches.filter", "TIMER TRIGGER COMMAND");
      window.awaitText("batches.caption", "(5 of");
      window.mouse.enter("limit", "2MB, zeebe=10MB");
      window.awaitText("caseLine", "limit 10 MiB (given)");
      assertEquals(
          List.of("2MiB, zeebe=10MiB", "TIMER TRIGGER COMMAND"),
          List.of(window.text("limit"), window.text("batches.filter")));
      window.mouse.enter("limit", "zebe=10MB");
      window.awaitText("problem", "'zebe' is not a system");
    }
  }

  @Test
  void sizesCountTheBatchesAboveALineAndDuplicatesOfferTheirWhatIf() {
    try (var window = Window.demo()) {
      window.mouse.show("Sizes");
      window.mouse.showTab("Distribution");
      window.mouse.link("sizes.above", "80%");
      window.awaitText("sizes.above", "1 of 18,491 batches lies above 3.2 MiB");
      window.awaitPicture("sizes.byCount", Chart.class);
      window.mouse.drag("sizes.byCount", 0.9, 0.01);
      window.awaitText("sizes.above", "18,491 of 18,491 batches");
      window.mouse.link("sizes.above", "80%");
      window.awaitText("sizes.above", "1 of 18,491 batches lies");
      window.mouse.link("sizes.above", "List these batches");
      window.awaitText("batches.caption", "(1 of");
      window.mouse.show("Duplicates");
      window.awaitSelected("duplicates", "'underwriting.bpmn' (refused)");
      window.mouse.select("duplicates", "variable 'catalogue'");
      window.awaitText(
          "duplicates.story", "It was sent 16 times and copied 32 times by the system");
      assertEquals(48, window.awaitRows("duplicates.copies", "catalogue").size());
      window.mouse.link("duplicates.by", "Process, topic or document");
      window.mouse.select("duplicates", "quote|");
      window.mouse.link("duplicates.story", "What if these were references?");
      window.awaitRows("whatIf.designs", "A  Suggested fix|proposal|");
    }
  }

  @Test
  void selectingAGatewayShowsItsStreamsAndThePictureOfItsJobType()
      throws IOException, InterruptedException {
    try (var window =
        Window.open(
            FirstScreenTest.unpacked("faults/zeebe.tar.xz", folder)
                .resolve("zeebe/three-gateways"))) {
      window.mouse.click("inspector.view");
      window.mouse.select("streams.nodes", "charge-card|gateway-1|gateway|7|4|1|");
      List<String> streams =
          window.awaitRows("streams.streamWorkers", "gateway-1|charge-card|2|» <default> x3 «");
      assertEquals(4, streams.size());
      FlowChart picture = window.awaitPicture("streams.picture", FlowChart.class);
      assertEquals(
          List.of("The streams of 'charge-card'", 2),
          List.of(picture.title(), picture.panels().size()));
    }
  }

  @Test
  void aModelOrASavedErrorOpensWillItFit() throws IOException {
    Path model =
        Files.writeString(
            folder.resolve("claims.bpmn"),
            """
        <definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"><process id="claims" isExecutable="true"/><!-- %s --></definitions>"""
                .formatted("x".repeat(2_500_000)));
    try (var window = new Window("open", model.toString())) {
      window.awaitText("fit.answer", "It depends on the partition count");
      window.awaitText("fit.answer", "the field 'Partitions' sets it");
      window.mouse.enter("fit.partitions", "3");
      window.awaitText("fit.answer", "It does not fit");
      window.mouse.enter("fit.limit", "6MB");
      window.awaitText("fit.answer", "It fits");
      window.answers.paths.add(
          Files.writeString(
              folder.resolve("error.txt"),
              "RESOURCE_EXHAUSTED: gRPC message exceeds maximum size 4194304: 5000000"));
      window.mouse.click("openFile");
      window.awaitText("fit.answer", "5,000,000 bytes");
    }
  }

  @Test
  void theDemoSuggestsAFix() {
    try (var window = Window.demo()) {
      window.mouse.select("summary.findings", "resource 'claims.bpmn', a batch");
      window.mouse.click("inspector.simulate");
      window.awaitRows("whatIf.designs", "A  Suggested fix|proposal|yes");
      window.awaitRows("whatIf.recommendations", "setting|limit=6MB");
      window.mouse.showTab("Batch");
      List<Anatomy.Bar> bars = window.awaitPicture("whatIf.chart", Anatomy.class).bars();
      assertEquals(5_001_452, bars.get(0).chargedBytes());
      assertTrue(
          bars.size() > 2 && bars.stream().skip(1).allMatch(bar -> bar.chargedBytes() < 2_600_000));
      window.mouse.enter("setting.chunk-bytes", "1MiB,2MiB");
      assertEquals(3, window.awaitRows("whatIf.designs", "B  chunk-bytes=2MiB").size());
      window.mouse.cancelAtOnce("whatIf.run", "whatIf.cancel");
      window.awaitText("whatIf.problem", "Cancelled");
      window.mouse.enter("setting.chunk-records", "none");
      window.awaitText("whatIf.problem", "'none' is not a whole number");
    }
  }
}
