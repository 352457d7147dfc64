package dev.batchscope.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Chart;
import dev.batchscope.ui.widget.DrawnRows;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;

/** Search, Back and Forward, the range that the views follow, and parts that move. */
class NavigationTest {
  @Test
  void backAndForwardRestoreTheViewItsFilterAndItsRow() {
    try (var window = Window.open(Window.realData("zeebe/directories/v8.2.zip"))) {
      window.mouse.show("Records");
      window.mouse.enter("records.filter", "MESSAGE");
      window.mouse.select("records", "|36|");
      window.mouse.link("record.heading", "Cause");
      window.awaitSelected("records", "|35|");
      window.awaitText("records.caption", "Records (62)");
      window.mouse.link("record.heading", "Batch 5");
      window.awaitText("batch.records.caption", "Records of batch 5");
      window.keyboard.press(SWT.ALT | SWT.ARROW_LEFT);
      window.awaitSelected("records", "|35|");
      window.mouse.click("back");
      window.awaitText("records.caption", "Records (4 of 62)");
      window.awaitSelected("records", "|36|");
      window.keyboard.press(SWT.ALT | SWT.ARROW_RIGHT);
      window.mouse.click("forward");
      window.awaitSelected("outline", "Batches");
      window.awaitSelected("batches", "5|35|");
      assertFalse(window.with("forward", Button.class, Button::isEnabled));
    }
  }

  @Test
  void theSearchBoxTakesANameAPositionAFilterAndAnError() {
    try (var window = Window.demo()) {
      window.mouse.enter("search", "Book-Inv");
      window.awaitRows("search.hits", "open-incidents");
      window.mouse.select("search.hits", "book-invoice|");
      window.awaitText("records.filter", "element:book-invoice");
      window.mouse.enter("search", "4242");
      window.mouse.select("search.hits", "Position 4242 of partition-2");
      window.awaitSelected("records", "partition-2|4242|");
      window.mouse.enter("search", "TIMER TRIGGERED");
      window.mouse.select("search.hits", "match this filter");
      window.awaitText("records.caption", "(1,000 of");
      window.mouse.enter("search", "no such & <thing>");
      window.awaitText(
          "search.caption",
          "No key, position or name in these inputs matches 'no such && <thing>'");
      window.act(
          "search",
          Text.class,
          box ->
              box.insert(
                  "Sending failed:\norg.apache.kafka.common.errors.RecordTooLargeException: The message is 2000088 bytes when serialized which is larger than 1048576, which is the value of the max.request.size configuration."));
      window.awaitText("fit.answer", "max.request.size");
      window.awaitText("fit.error", "Sending failed");
    }
  }

  @Test
  void everyViewFollowsTheRangeAndTheLog() {
    try (var window = Window.demo()) {
      window.mouse.show("Timeline");
      window.awaitPicture("timeline.lane0", Chart.class);
      window.mouse.drag("timeline.lane0", 0.5, 0.8);
      window.awaitText("range", "09:00:4");
      window.mouse.enter("timeline.to", "2025-03-03 09:01:00");
      window.mouse.enter("timeline.from", "2025-03-03 09:00:30");
      window.awaitText("range", "09:00:30 + 30.0 s");
      window.mouse.show("Records");
      window.awaitText("records.caption", " of 79,555");
      String records = window.text("records.caption").replaceAll("Records \\(| of .*", "");
      assertTrue(
          window.awaitRows("records", "|").stream().allMatch(row -> row.contains("|09:00:3")));
      window.mouse.show("Batches");
      window.awaitText("batches.caption", " of 18,491");
      window.mouse.show("Incidents");
      window.awaitText("list.caption", " of 45");
      window.mouse.show("Findings");
      window.awaitText("findings.hidden", "hide");
      assertFalse(
          window
              .awaitRows("findings", "Instances stand still")
              .toString()
              .contains("underwriting"));
      window.mouse.show("Duplicates");
      window.awaitIdle();
      assertEquals(
          Long.valueOf(0),
          window.with("duplicates", Canvas.class, table -> ((DrawnRows) table.getData()).count()));
      window.mouse.show("Sizes");
      assertEquals(
          records,
          Words.number(
              window.awaitRows("sizes.groups", "MESSAGE").stream()
                  .mapToLong(row -> Long.parseLong(row.split("\\|")[3].replace(",", "")))
                  .sum()));
      window.mouse.show("Summary");
      window.awaitText("summary.checks", "hide");
      window.mouse.show("What-if");
      assertTrue(window.shows("whatIf.range"));
      window.mouse.click("range");
      window.mouse.choose("log", "partition-2");
      window.mouse.show("Records");
      window.awaitText("records.caption", "Records (13,136)");
      window.mouse.show("State");
      assertTrue(
          window.awaitRows("state.families", "partition-2").stream()
              .allMatch(row -> row.contains("|partition-2/")));
    }
  }

  @Test
  void aMovedPartIsWhereItWasAfterARestart() {
    Rectangle moved;
    try (var window = Window.demo()) {
      window.mouse.show("Records");
      window.mouse.menu("Move the View Down");
      window.await("both views", () -> window.shows("summary.findings") && window.shows("records"));
      window.awaitIdle();
      moved = window.boundsOf("records.filter");
      assertTrue(moved.y > window.boundsOf("summary.findings").y);
    }
    try (var window = Window.demo()) {
      window.awaitText("records.caption", "Records (79,555)");
      assertEquals(moved.y, window.boundsOf("records.filter").y, 3);
      window.mouse.show("Records");
      window.keyboard.press(SWT.CTRL | 'm');
      window.await(
          "one view alone",
          () ->
              !window.shows("outline")
                  && !window.shows("summary.findings")
                  && window.shows("records"));
      window.keyboard.press(SWT.CTRL | 'm');
      window.await("all views", () -> window.shows("outline") && window.shows("summary.findings"));
      window.mouse.menu("Reset Layout");
      window.await(
          "one stack",
          () ->
              window.shows("outline")
                  && !window.shows("summary.findings")
                  && window.shows("records")
                  && window.shows("record"));
    }
    try (var window = Window.demo()) {
      assertFalse(window.shows("records"));
    }
  }
}
