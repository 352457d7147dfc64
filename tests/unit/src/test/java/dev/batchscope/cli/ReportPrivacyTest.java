package dev.batchscope.cli;

import static dev.batchscope.support.Reports.assertMentions;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.report.ReportFormat;
import dev.batchscope.report.text.Cells;
import dev.batchscope.support.FluidStream;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Product;
import dev.batchscope.support.Script;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import dev.batchscope.zeebe.read.pack.PackEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A customer must be able to send a default report without reading it first. */
class ReportPrivacyTest {
  private static final String MARKER = "planted-marker-7f3a";
  private static final String LONG = MARKER.repeat(400);
  private static final String HOSTILE = "=1+1<script>alert(1)</script>\033[31m";

  private static final String OVERFLOW =
      "Can't append entry: 'RecordBatchEntry["
          + MARKER
          + "]' with size: 5000000 this would exceed the maximum batch size. [ currentBatchEntryCount: 1, currentBatchSize: 100]";

  private static void plantEvents(Script script) {
    Value packed = new Value.Binary(ByteBuffer.wrap(PackEncoder.encode(new Value.Text(LONG))));
    for (int copy = 1; copy <= 4; copy++) {
      long instance = Script.key(copy);
      script.at(
          copy * 70_000,
          1,
          script.event(
              "VARIABLE",
              "CREATED",
              Script.key(10 + copy),
              "name",
              HOSTILE,
              "value",
              packed,
              "scopeKey",
              instance,
              "processInstanceKey",
              instance),
          script.event(
              "MESSAGE",
              "PUBLISHED",
              Script.key(20 + copy),
              "name",
              "paid",
              "correlationKey",
              LONG,
              "messageId",
              MARKER),
          script.event(
              "MESSAGE", "EXPIRED", Script.key(20 + copy), "name", "paid", "correlationKey", LONG),
          script.event(
              "MESSAGE_SUBSCRIPTION",
              "CREATED",
              Script.key(30 + copy),
              "messageName",
              "paid",
              "correlationKey",
              LONG),
          script.event(
              "JOB", "FAILED", Script.key(40 + copy), "worker", HOSTILE, "errorMessage", MARKER),
          script.event(
              "INCIDENT",
              "CREATED",
              Script.key(50 + copy),
              "errorType",
              "MESSAGE_SIZE_EXCEEDED",
              "errorMessage",
              MARKER),
          script.event(
              "ERROR",
              "CREATED",
              Script.key(60 + copy),
              "exceptionMessage",
              copy == 1 ? MARKER : OVERFLOW,
              "stacktrace",
              MARKER,
              "processInstanceKey",
              instance));
    }
  }

  private static Path zeebe() {
    return Script.data(
        "8.5.4",
        1,
        script -> {
          plantEvents(script);
          for (String type :
              List.of("EXCEEDED_BATCH_RECORD_SIZE", "PROCESSING_ERROR", "INVALID_ARGUMENT")) {
            Value message = script.value("MESSAGE", "name", "paid", "correlationKey", MARKER);
            script
                .cluster()
                .partition(1)
                .request(
                    PlannedRecord.command("MESSAGE", "PUBLISH", -1, message),
                    step -> step.reject(type, OVERFLOW, message));
          }
        });
  }

  static Stream<Path> inputs() throws IOException {
    return Stream.of(
        zeebe(),
        KafkaSegments.partition(
            List.of(
                KafkaSegments.batch(
                    2,
                    0,
                    "none",
                    Collections.nCopies(
                        4, ("{\"" + MARKER + "\":\"" + LONG + "\"}").getBytes(UTF_8))))),
        new FluidStream().op("A", LONG).op("A", LONG).op("A", LONG).write());
  }

  @ParameterizedTest
  @MethodSource("inputs")
  void noDefaultReportHoldsAPlantedMarker(Path input) {
    assertMentions(Product.run("records", input, "--format", "jsonl").out(), MARKER);
    assertMentions(Product.run("analyze", input, "--include-payloads").out(), MARKER);
    for (String command : List.of("analyze", "simulate")) {
      for (String format : List.of("text", "json", "html")) {
        Product.Output report = Product.run(command, input, "--format", format);
        assertEquals(0, report.status(), report.err());
        for (String form : forms()) {
          assertFalse(report.out().contains(form), command + " " + format + " holds " + form);
        }
        assertFalse(
            report.out().contains("\033")
                || (format.equals("html") && report.out().contains("<script")));
      }
    }
  }

  /** Plain, and in Base64 at each of its three alignments. */
  private static List<String> forms() {
    return Stream.concat(
            Stream.of(MARKER),
            IntStream.range(0, 3)
                .mapToObj(
                    shift ->
                        Base64.getEncoder()
                            .encodeToString(MARKER.substring(shift, shift + 15).getBytes(UTF_8))))
        .toList();
  }

  @Test
  void aFormulaStaysTextOnTheClipboard() {
    Table table =
        new TableOf<String>("t", "")
            .text("name", "", name -> name)
            .count("n", "", name -> -1)
            .of(List.of(HOSTILE));
    assertEquals(
        "'=1+1<script>alert(1)</script>\\u001b[31m\t-1",
        Cells.forPasting(table.headings(), table.rows().get(0)));
  }

  @Test
  void titlesAndNotesCannotActOnATerminal() {
    Table table = new TableOf<String>("t", HOSTILE).of(List.of()).withNote(HOSTILE);
    for (ReportFormat format : EnumSet.complementOf(EnumSet.of(ReportFormat.MARKDOWN))) {
      assertFalse(
          format.text(HOSTILE, Result.builder().add(table).build()).contains("\033"),
          format.name());
    }
  }
}
