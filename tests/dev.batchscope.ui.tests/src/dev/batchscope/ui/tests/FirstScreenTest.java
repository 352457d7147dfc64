package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Treemap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a user sees first, and the shortest ways on from it, by mouse and by keyboard. */
class FirstScreenTest {
  /** For each ticket, the finding that names its cause. */
  private static final Map<String, String> CAUSES =
      Map.ofEntries(
          Map.entry("incidents-pile-up", "open-incidents"),
          Map.entry("jobs-time-out", "job-timeouts"),
          Map.entry("no-worker", "job-backlog"),
          Map.entry("push-passes-backlog", "job-backlog"),
          Map.entry("instances-accumulate", "job-backlog"),
          Map.entry("message-too-early", "stuck-subscription"),
          Map.entry("messages-fill-state", "state-growth"),
          Map.entry("migration-leftovers", "dead-state"),
          Map.entry("hot-partition", "hot-partition"),
          Map.entry("leader-flapping", "leader-flapping"),
          Map.entry("exporter-bulk-too-large", "exporter-lag"),
          Map.entry("call-ring", "deep-recursion"),
          Map.entry("no-summary", "summary-overdue"),
          Map.entry("ghost-client", "stalled-client"));

  static Path unpacked(String archive, Path folder) throws IOException, InterruptedException {
    assertEquals(
        0,
        new ProcessBuilder(
                "tar", "-xf", Window.realData(archive).toString(), "-C", folder.toString())
            .start()
            .waitFor());
    return folder;
  }

  @Test
  void theCauseOfEachTicketIsOnTheFirstScreen(@TempDir Path folder)
      throws IOException, InterruptedException {
    Window.realData("tickets");
    try (var window = new Window()) {
      for (boolean byKeyboard : List.of(false, true)) {
        for (Map.Entry<String, String> ticket : new TreeMap<>(CAUSES).entrySet()) {
          window.answers.paths.add(
              unpacked(
                      "tickets/" + ticket.getKey() + ".tar.xz",
                      Files.createDirectories(folder.resolve(byKeyboard + "")))
                  .resolve(ticket.getKey() + "/faulty"));
          if (byKeyboard) {
            window.keyboard.press(SWT.CTRL | 'o');
          } else {
            window.mouse.click("openFolder");
          }
          window.await("the title", () -> window.title().startsWith(ticket.getKey() + "/faulty"));
          window.awaitText("inspector.text", "How " + ticket.getValue() + " is checked");
          window.awaitText("inspector.text", "Cause. ");
          window.await(
              "the finding and its cause in view",
              () -> window.shows("inspector.text") && window.shows("summary.findings"));
        }
      }
    }
  }

  @Test
  void theSummaryHasTheReleaseTheFiguresTheFindingsAndTheRequest() {
    try (var window = Window.demo()) {
      window.awaitText(
          "caseLine",
          "Zeebe 8.5.4  ·  3 logs, 3 states, 1 dump  ·  2025-03-03 09:00:00 to 09:01:40 UTC (100.0 s)  ·  limit 4 MiB (assumed)");
      window.awaitRows("summary.figures", "Incidents|45|open|warning");
      List<String> findings = window.awaitRows("summary.findings", "notes…");
      int cause =
          findings.stream()
              .map(row -> row.startsWith("Clients wait behind a checker"))
              .toList()
              .indexOf(true);
      assertTrue(findings.get(cause + 1).startsWith("↳ A checker repeats"), findings::toString);
      assertTrue(
          window.awaitPicture("summary.chart", Chart.class).flags().stream()
              .anyMatch(flag -> flag.label().equals("1") && flag.severity() == Severity.ERROR));
      window.keyboard.press(SWT.CTRL | 'c');
      assertTrue(
          window.clipboard().startsWith("Deploying 'underwriting.bpmn'")
              && window.clipboard().contains("\nRemedy: "),
          window.clipboard());
      window.mouse.select("summary.findings", "notes…");
      window.awaitRows("summary.findings", "By design, the system repeats");
      window.mouse.link("summary.checks", "Copy the request for the customer");
      assertTrue(
          window.clipboard().contains("- /actuator/partitions (port 9600) of every broker"),
          window.clipboard());
      window.mouse.link("summary.checks", "15 not checked");
      window.awaitRows("checks.notChecked", "processing-paused");
      window.mouse.click("back");
      window.mouse.select("summary.findings", "Instances stand still");
      window.mouse.click("inspector.incidents");
      window.awaitText("list.caption", "Incidents (45)");
      assertEquals("process:invoice element:book-invoice", window.text("list.filter"));
    }
  }

  @Test
  void aPastedKeyShowsWhatItWaitsForInOneStep() {
    try (var window = Window.open(Window.realData("zeebe/directories/v8.3.zip"))) {
      window.mouse.enter("search", "\"2251799813685252\"");
      window.awaitText(
          "explain.story",
          "At 'task' it waits for the job 'type', which is with the worker 'default'");
      window.awaitIdle();
      window.mouse.doubleClick("explain.waits", "incident|");
      window.awaitText(
          "explain.story", "Incident 2251799813685265 of 'process' is open: EXTRACT_VALUE_ERROR (");
      window.keyboard.press(SWT.CTRL | 'g');
      window.keyboard.type("2251799813685266");
      assertEquals("2251799813685266", window.text("search"));
      window.keyboard.press(SWT.CR);
      window.awaitText(
          "explain.story", "Job 2251799813685266 ('type') of 'process' is with the worker");
      window.awaitSelected("explain.history", "JOB_BATCH|ACTIVATED");
    }
  }

  @Test
  void theLargestRecordOfTheLargestVariableIsThreeClicksAway() {
    String largest = "120,";
    try (var window = Window.demo()) {
      window.mouse.show("Sizes");
      window.mouse.link("sizes.by", "Variable");
      window.awaitSelected("sizes.groups", "catalogue");
      window.awaitPicture("sizes.treemap", Treemap.class);
      window.mouse.click("sizes.treemap", 0.1, 0.3);
      window.awaitText("sizes.by", "All records  ›  catalogue");
      window.awaitSelected("sizes.groups", " at ");
      window.awaitText("record.heading", largest);
      largest = window.text("record.heading");
    }
    try (var window = Window.demo()) {
      window.keyboard.press(SWT.CTRL | '5');
      window.awaitSelected("sizes.groups", "PROCESS_INSTANCE");
      IntStream.of(
              SWT.SHIFT | SWT.TAB, SWT.SHIFT | SWT.TAB, SWT.ARROW_RIGHT, SWT.ARROW_RIGHT, SWT.CR)
          .forEach(window.keyboard::press);
      window.awaitSelected("sizes.groups", "catalogue");
      window.keyboard.press(SWT.CR);
      window.awaitSelected("sizes.groups", " at ");
      window.awaitText("record.heading", largest);
    }
  }

  @Test
  void theWelcomeNamesTheSystemsAndF1ExplainsAFinding() {
    try (var window = new Window()) {
      window.awaitText("welcome.text", "Zeebe, Kafka and Fluid");
      window.mouse.click("welcome.ask");
      window.awaitText("manual.text", "Getting the data");
      window.mouse.select("manual.contents", "Workbench");
      window.mouse.link("manual.text", "usual questions");
      window.awaitSelected("manual.contents", "What-if");
      window.keyboard.press(SWT.CTRL | 'd');
      window.awaitText("inspector.text", "A batch was refused");
      window.keyboard.press(SWT.ARROW_DOWN);
      window.awaitSelected("summary.findings", "A variable is rewritten");
      window.keyboard.press(SWT.F1);
      window.awaitSelected("manual.contents", "growing-variable");
      window.awaitText("manual.text", "Threshold. ");
    }
  }
}
