package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a finding to its proof, and on to the message for the customer. */
class ReplyTest {
  @Test
  void aFindingIsProvenAndItsRunOpensInTheLab() {
    try (var window = Window.demo()) {
      window.mouse.select("summary.findings", "Jobs time out");
      window.mouse.click("inspector.prove");
      window.awaitText("inspector.text", "lowers the number of time-outs from 30 to 0");
      window.mouse.link("inspector.text", "the YAML");
      assertTrue(
          window.clipboard().contains("\"[render-pdf]\":\n          timeout: 15000"),
          window.clipboard());
      window.mouse.click("inspector.simulate");
      window.awaitText("whatIf.verdict", "time-outs from 30 to 0");

      window.mouse.show("Findings");
      window.mouse.menu("Prove All Fixes");
      window.mouse.select("findings", "Equal job streams");
      window.awaitText("finding.text", "from 30 to 5");
      window.mouse.select("findings", "An exporter is behind");
      window.awaitText("finding.text", "Not proven. No what-if replays this remedy.");

      window.mouse.enter("limit", "3MB");
      window.awaitText("caseLine", "limit 3 MiB");
      window.mouse.select("findings", "Jobs time out");
      window.await("the proof to be offered again", () -> window.shows("finding.prove"));
    }
  }

  @Test
  void theReplyHoldsWhatIsTickedAndTheReportTheTickedDesigns(@TempDir Path folder)
      throws IOException {
    try (var window = Window.demo()) {
      window.mouse.show("What-if");
      window.mouse.choose("whatIf.questions", "refused deployment");
      window.awaitText("whatIf.verdict", "is best");
      window.mouse.tick("whatIf.designs", 2, false);

      window.mouse.click("reply");
      window.awaitText("reply.preview", "maxMessageSize: 6MB");
      window.act("reply.note", Text.class, note -> note.setText("Hello <Team>,"));
      window.mouse.tick("reply.choices", 3, true);
      window.awaitText("reply.preview", "Spread the timers that come due together");
      List<String> choices = window.awaitRows("reply.choices", "Design A");
      assertFalse(choices.toString().contains("Design B"));
      window.mouse.tick("reply.choices", choices.indexOf("Design A  References"), true);
      window.awaitText("reply.preview", "The designs that we compared");
      window.mouse.click("reply.copy");
      assertTrue(
          window.clipboard().contains("Hello &lt;Team&gt;,") && !window.clipboard().contains("!["),
          window.clipboard());

      String reply =
          Files.readString(
              window.mouse.export(folder, () -> window.mouse.click("reply.html"), "reply.html"));
      assertEquals(4, reply.split("<img", -1).length);
      assertTrue(reply.contains("synthetic") && !reply.contains("render-pdf"));
      String report =
          Files.readString(
              window.mouse.export(
                  folder, () -> window.mouse.click("report"), "batchscope-report.html"));
      assertTrue(
          report.contains("<td>No inner limit")
              && !report.contains("<td>Chunks")
              && report.contains("maxMessageSize: 6MB"));
      window.act("reply.note", Text.class, note -> note.setText(""));
    }
  }
}
