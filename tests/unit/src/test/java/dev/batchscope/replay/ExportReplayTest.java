package dev.batchscope.replay;

import static dev.batchscope.replay.EngineReplayTest.run;
import static dev.batchscope.replay.EngineReplayTest.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Script;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What-ifs on exported records, whose batches and sizes are put together again. */
class ExportReplayTest {
  private static final String MESSAGE = "{\"name\":\"m\",\"timeToLive\":1000,\"variables\":{}}";

  /** A minute of publishing, and a checker run of 500 commands that the last client waits for. */
  private static Path expiryRun() throws IOException {
    var export = new Exported("8.2.16");
    for (int number = 0; number < 500; number++) {
      long command = export.after(120).add("COMMAND MESSAGE PUBLISH", -1, -1, MESSAGE);
      export.add("EVENT MESSAGE PUBLISHED", Script.key(number), command, MESSAGE);
    }
    export.after(120);
    long[] expiries =
        IntStream.range(0, 500)
            .mapToLong(
                number -> export.add("COMMAND MESSAGE EXPIRE", Script.key(number), -1, MESSAGE))
            .toArray();
    long late = export.after(5).add("COMMAND MESSAGE PUBLISH", -1, -1, MESSAGE);
    for (int number = 0; number < 500; number++) {
      export.after(1).add("EVENT MESSAGE EXPIRED", Script.key(number), expiries[number], MESSAGE);
    }
    export.after(1).add("EVENT MESSAGE PUBLISHED", Script.key(500), late, MESSAGE);
    return export.write();
  }

  @Test
  void aCheckersSeparateCommandsAreOneRun() throws IOException {
    Path export = expiryRun();
    JsonNode unchanged = simulate(export);
    double observed = unchanged.at("/observed/waitMillis/max").asDouble();
    assertEquals(unchanged.at("/observed/batchRecords"), unchanged.at("/runs/0/batchRecords"));
    assertEquals(observed, unchanged.at("/runs/0/waitMillis/max").asDouble(), observed / 10);
    assertTrue(run(export, "ttl-interval=6s").at("/waitMillis/max").asDouble() < observed / 5);
  }

  @Test
  void sizesFromAnExportAreCalledEstimates() throws IOException {
    Reports.assertMentions(simulate(expiryRun()).get("summary"), "sizes are estimates");
    assertFalse(simulate(RealData.zip("v8.2")).toString().contains("sizes are estimates"));
  }

  @Test
  void whatMissingCommandsKeepOutOfTheRunsIsSaid() throws IOException {
    var export = new Exported("8.5.4");
    export.add("EVENT MESSAGE PUBLISHED", Script.key(1), export.skip(), MESSAGE);
    export.add(
        "COMMAND_REJECTION MESSAGE PUBLISH EXCEEDED_BATCH_RECORD_SIZE", -1, export.skip(), MESSAGE);
    String notes = simulate(export.write()).get("notes").toString();
    Reports.assertMentions(notes, "leaves records out");
    Reports.assertMentions(notes, "leave out 1 refused batch");
  }

  @Test
  void aCommandAnsweredAfterAnUpgradeIsChargedByTheNewRule() throws IOException {
    var export = new Exported("8.1.18");
    long command = export.add("COMMAND MESSAGE PUBLISH", -1, -1, MESSAGE);
    export.upgradeTo("8.2.16").add("EVENT MESSAGE PUBLISHED", Script.key(1), command, MESSAGE);
    export.add("EVENT MESSAGE EXPIRED", Script.key(1), command, MESSAGE);
    JsonNode result = simulate(export.write());
    assertEquals(
        result.at("/observed/largestChargedBytes"), result.at("/runs/0/largestChargedBytes"));
  }

  @Test
  void aHigherLimitKeepsTheCommandLimitThatTheLogShows() throws IOException {
    var export = new Exported("8.5.4");
    String element = "{\"elementId\":\"a\"}";
    long create = export.add("COMMAND PROCESS_INSTANCE_CREATION CREATE", -1, -1, "{}");
    export.add("COMMAND PROCESS_INSTANCE ACTIVATE_ELEMENT", Script.key(1), create, element);
    export.add("EVENT PROCESS_INSTANCE ELEMENT_ACTIVATING", Script.key(1), create, element);
    long third =
        export.add("COMMAND PROCESS_INSTANCE ACTIVATE_ELEMENT", Script.key(2), create, element);
    export.add("EVENT PROCESS_INSTANCE ELEMENT_ACTIVATING", Script.key(2), third, element);
    Path file = export.write();
    assertEquals(List.of(1L, 3L, 1L), Reports.numbers(run(file, "limit=8MiB").get("batchRecords")));
    assertEquals(List.of(1L, 4L), Reports.numbers(run(file, "max-commands=3").get("batchRecords")));
  }

  @Test
  void aClockThatWentBackCausesNoBurst() throws IOException {
    var export = new Exported("8.5.4");
    for (int number = 0; number < 600; number++) {
      long command =
          export.after(number == 100 ? -5000 : 10).add("COMMAND MESSAGE PUBLISH", -1, -1, MESSAGE);
      export.after(1).add("EVENT MESSAGE PUBLISHED", Script.key(number), command, MESSAGE);
    }
    assertEquals(1, run(export.write()).at("/waitMillis/max").asDouble(), 1);
  }
}
