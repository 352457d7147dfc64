package dev.batchscope.ui.tests;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opening, cancelling, exporting, saving and closing. */
class CaseFilesTest {
  @TempDir Path folder;

  private Path stream(String name, String value) throws IOException {
    return Files.writeString(
        Files.createDirectories(folder.resolve("in")).resolve(name),
        "[{\"clientId\":\"a\",\"sequenceNumber\":1,\"referenceSequenceNumber\":0,\"timestamp\":"
            + value.hashCode()
            + ",\"type\":\"op\",\"contents\":{\"type\":\"component\",\"contents\":\""
            + value
            + "\"}}]");
  }

  @Test
  void anInputThatCannotBeOpenedIsExplainedInTheWindow() {
    try (var window = new Window("open", folder.toString())) {
      window.awaitText("summary.problem", "Looked for Zeebe log segments");
    }
  }

  @Test
  void cancellingAnOpeningKeepsTheOpenCase() throws IOException {
    try (var window = new Window("open", stream("a.json", "x").toString())) {
      window.awaitRows("outline", "Findings");
      window.answers.paths.add(stream("b.json", "y"));
      window.mouse.cancelAtOnce("openFile", "cancel");
      window.awaitText("summary.problem", "Cancelled");
      assertEquals("a.json – Batchscope", window.title());
    }
  }

  @Test
  void aCaseIsSavedAndReopenedThoughAnInputHasMoved() throws IOException {
    Path saved = folder.resolve("ticket.batchscope");
    Path second = stream("b.json", "y");
    try (var window = new Window("open", stream("a.json", "x").toString())) {
      window.awaitText("inspector.prose", "1 record in");
      window.answers.paths.add(second);
      window.mouse.menu("Add File to Case");
      window.awaitText("inspector.prose", "2 logs hold");
      window.mouse.enter("limit", "2MiB");
      window.awaitText("caseLine", "limit 2 MiB (given)");
      window.mouse.menu("Pins and Notes");
      window.mouse.enter("notes", "Ask for the proxy's limit");
      window.mouse.show("What-if");
      window.mouse.enter("setting.compress-from", "1KiB");

      window.mouse.show("Records");
      window.awaitText("record.heading", "op 1");
      window.mouse.menu("Pin or Unpin");
      window.mouse.menu("Close Case");
      assertEquals("a.json, b.json – Batchscope", window.title());
      window.answers.saving.add(true);
      window.answers.paths.add(saved);
      window.mouse.menu("Close Case");
      window.awaitText("welcome.recent0", "ticket.batchscope");
    }
    Path moved = Files.move(second, folder.resolve("elsewhere.json"));
    try (var window = new Window()) {
      window.answers.paths.add(moved);
      window.mouse.click("welcome.recent0");
      window.awaitText("caseLine", "limit 2 MiB");
      assertEquals("ticket.batchscope – a.json, elsewhere.json – Batchscope", window.title());
      window.mouse.menu("Pins and Notes");
      window.awaitRows("pins", "position 1");
      window.awaitText("notes", "Ask for the proxy's limit");
      window.mouse.show("What-if");
      window.awaitText("setting.compress-from", "1KiB");
    }
  }

  @Test
  void aCaseOfVersion1OpensWholeAndAnInputCanBeRemoved() throws IOException {
    Path saved =
        Files.writeString(
            folder.resolve("old.batchscope"),
            """
      {"format": "batchscope-case", "version": 1, "inputs": [{"path": "%s", "relative": "in/a.json"}, {"path": "%s", "relative": "in/b.json"}],
       "limitBytes": 3145728, "notes": "From the first release", "whatIf": {"log": "in/b", "settings": ["compress-from=2KiB"]}}"""
                .formatted(stream("a.json", "x"), stream("b.json", "y")));
    try (var window = Window.open(saved)) {
      window.awaitText("caseLine", "limit 3 MiB (given)");
      window.mouse.menu("Pins and Notes");
      window.awaitText("notes", "From the first release");
      window.mouse.show("What-if");
      window.awaitText("setting.compress-from", "2KiB");
      assertEquals("in/b", window.with("whatIf.log", Combo.class, Combo::getText));
      window.mouse.show("Inputs");
      window.mouse.select("inputs", "a.json");
      window.mouse.click("inputs.remove");
      window.awaitRows("outline", "Inputs|1");
      assertEquals("old.batchscope – b.json – Batchscope", window.title());
      assertTrue(window.shows("summary.findings") && Files.exists(folder.resolve("in/a.json")));
    }
  }

  @Test
  void reportsTablesPicturesAndResourcesAreExported() throws IOException {
    try (var window = Window.demo()) {
      window.mouse.export(folder, () -> window.mouse.click("report"), "batchscope-report.html");
      assertTrue(
          Files.readString(folder.resolve("batchscope-report.html"))
              .contains("alt=\"The refused batch, rebuilt\""));
      Path picture =
          window.mouse.export(
              folder,
              () -> window.mouse.contextMenu("summary.chart", "PNG"),
              "records-Demo-synthetic-data-3-logs-2025-03-03.png");
      assertEquals("PNG", new String(Files.readAllBytes(picture), 1, 3, US_ASCII));
      window.mouse.click("inspector.follow");
      window.awaitText("record", "underwriting.bpmn");
      assertEquals(
          2_500_000,
          Files.size(
              window.mouse.export(
                  folder, () -> window.mouse.click("inspector.Save Value…"), "underwriting.bpmn")));
      window.mouse.enter("records.filter", "TIMER TRIGGERED");
      window.awaitText("records.caption", "(1,000 of");
      assertEquals(
          1001,
          Files.readAllLines(
                  window.mouse.export(
                      folder, () -> window.mouse.contextMenu("records", "CSV"), "records.csv"))
              .size());
      window.mouse.show("Tables");
      window.mouse.choose("tables.contents", "Bytes by variable");
      String trends =
          Files.readString(
              window.mouse.export(
                  folder, () -> window.mouse.contextMenu("tables.table", "CSV"), "byVariable.csv"));
      assertTrue(
          trends.lines().skip(1).allMatch(line -> line.matches("[^,]+,\\d+,\\d+,[\\d ]+")), trends);
    }
  }

  @Test
  void closingACaseReleasesItsFiles() {
    try (var window = Window.demo()) {
      window.mouse.show("State");
      window.awaitRows("state.rows", "claims");
      window.mouse.show("Records");
      window.mouse.enter("records.filter", "JOB");
      window.awaitText("records.caption", " of ");
      window.mouse.show("Jobs");
      window.awaitRows("list", "book-invoice");
      assertTrue(openCacheFiles() > 0);
      window.mouse.menu("Close Case");
      window.await("every file to be closed", () -> openCacheFiles() == 0);
    }
  }

  /** The demo lies in the cache too, and a database that is open holds its files. */
  private static long openCacheFiles() {
    return Stream.of(new File("/proc/self/fd").listFiles())
        .filter(
            descriptor -> {
              try {
                Path file = Files.readSymbolicLink(descriptor.toPath());
                // The lock says that this process lives, and so lasts as long.
                return file.startsWith(System.getenv("BATCHSCOPE_CACHE"))
                    && !file.endsWith("leases/lock");
              } catch (IOException closedMeanwhile) {
                return false;
              }
            })
        .count();
  }

  @Test
  void anAddedFileThatIsNotReadIsNamed() throws IOException {
    try (var window = new Window("open", stream("a.json", "x").toString())) {
      window.awaitRows("outline", "Findings");
      window.mouse.enter("search", "select 'typed before'");
      window.awaitText("sql.status", "1 row");
      window.answers.paths.add(Files.writeString(folder.resolve("junk.bin"), "junk"));
      window.mouse.menu("Add File to Case");
      window.awaitText("problem", "junk.bin was not read");
      window.mouse.show("SQL");
      window.awaitText("sql.editor", "typed before");
    }
  }
}
