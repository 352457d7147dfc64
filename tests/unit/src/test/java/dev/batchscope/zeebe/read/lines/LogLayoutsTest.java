package dev.batchscope.zeebe.read.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One log reads the same in every layout and behind every collector. */
class LogLayoutsTest {
  private static final AppLog STORY =
      AppLog.healthy(2)
          .exportFails(60, 3, "java.net.ConnectException: Connection refused")
          .add(95, Level.DEBUG, 3, "Größe {\"a\": [1]} ERROR 😀")
          .diskFills(100);

  static Stream<Arguments> forms() {
    return Stream.of(AppLog.Layout.values())
        .flatMap(
            layout ->
                Stream.of(AppLog.Collector.values())
                    .map(collector -> Arguments.of(layout, collector)));
  }

  private static List<AppLog.Line> read(TextLog log) {
    Lines lines = log.lines();
    return LongStream.range(0, lines.count())
        .mapToObj(
            row ->
                new AppLog.Line(
                    lines.time(row),
                    lines.level(row),
                    lines.partition(row),
                    lines.logger(row),
                    StringUtils.substringBefore(log.text(row), "\n"),
                    StringUtils.substringAfter(log.text(row), "\n")))
        .toList();
  }

  private static void assertReads(
      AppLog written, AppLog.Layout layout, AppLog.Collector collector) {
    boolean tellsZone =
        layout.compareTo(AppLog.Layout.ISO) >= 0
            || collector.compareTo(AppLog.Collector.TIMESTAMPS) >= 0;
    try (Case opened =
        Product.open(
            Samples.file("saved.txt", written.text(layout, collector, tellsZone ? -7 : 0)))) {
      TextLog log = opened.textLogs().get(0);
      List<AppLog.Line> entries = new ArrayList<>(read(log));
      if (collector == AppLog.Collector.GCP_NEWEST_FIRST) {
        Collections.reverse(entries);
      }
      assertEquals(
          written.lines().stream()
              .map(
                  line ->
                      !line.message().startsWith("Partition-1")
                          ? line
                          : new AppLog.Line(
                              line.time(),
                              line.level(),
                              1,
                              line.logger(),
                              line.message(),
                              line.trace()))
              .toList(),
          entries);
      assertEquals(
          List.of(
              "2",
              List.of("8.5.4"),
              tellsZone ? TextLog.Clock.STATED : TextLog.Clock.ASSUMED,
              List.of()),
          List.of(log.node(), log.releases(), log.clock(), opened.damage()));
    }
  }

  @ParameterizedTest
  @MethodSource("forms")
  void everyEntryComesBackWithItsWholeTrace(AppLog.Layout layout, AppLog.Collector collector) {
    assertReads(STORY, layout, collector);
  }

  @Property(seed = "19", tries = 60)
  void anyMessagesComeBack(
      @ForAll AppLog.Layout layout,
      @ForAll AppLog.Collector collector,
      @ForAll @Size(max = 30) List<@From("messages") String> messages) {
    AppLog log = AppLog.healthy(2);
    messages.forEach(
        message ->
            log.add(
                new AppLog.Line(
                    AppLog.START + 10_007L * log.lines().size(),
                    Level.values()[1 + message.length() % 4],
                    message.length() % 5,
                    "org.example.Some",
                    message,
                    message.length() % 3 == 0
                        ? AppLog.trace("java.lang.IllegalStateException: " + message, "")
                        : "")));
    assertReads(log, layout, collector);
  }

  @Provide
  Arbitrary<String> messages() {
    return Arbitraries.strings()
        .withChars("ab 12:-[]{}|\"'\\\\é€")
        .ofMaxLength(60)
        .map(text -> "m" + text + ".");
  }

  @Property(seed = "19", tries = 150)
  void aDamagedLogIsReadOrRefusedAndEachEntryCanBeShown(
      @ForAll AppLog.Layout layout, @ForAll AppLog.Collector collector, @ForAll long seed)
      throws IOException {
    byte[] bytes = STORY.text(layout, collector, 0).getBytes(UTF_8);
    var random = new Random(seed);
    IntStream.range(0, 12)
        .forEach(
            change ->
                bytes[random.nextInt(bytes.length)] =
                    (byte) "\n\r {}[]\"0:\0\u00ff".charAt(random.nextInt(12)));
    Path file =
        Files.write(
            Product.temporaryFolder("damaged").resolve("a.log"),
            Arrays.copyOf(bytes, 1 + random.nextInt(bytes.length)));
    try (Case opened = Product.open(file)) {
      opened
          .textLogs()
          .forEach(
              log ->
                  assertEquals(
                      log.byLevel().values().stream().mapToLong(count -> count).sum(),
                      read(log).size()));
    } catch (InputException refused) {
      Reports.assertMentions(refused.getMessage(), "Nothing readable");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
  void anotherEncodingGivesTheSameEntries(String charset) throws IOException {
    Path file =
        Files.write(
            Product.temporaryFolder("encoded").resolve("a.log"),
            STORY.text(AppLog.Layout.MDC, AppLog.Collector.CRLF, 0).getBytes(charset));
    try (Case opened = Product.open(file)) {
      assertEquals(
          STORY.lines().stream().map(AppLog.Line::trace).toList(),
          read(opened.textLogs().get(0)).stream().map(AppLog.Line::trace).toList());
    }
  }

  @Test
  void theMixedLinesOfTwoPodsKeepTheirTracesAndTheirNodes() {
    List<List<String>> pods =
        IntStream.range(0, 2)
            .mapToObj(
                node ->
                    AppLog.healthy(node)
                        .exportFails(9, 1, "a.b.Cause" + node + "Exception")
                        .text(AppLog.Layout.SCHEDULER, AppLog.Collector.POD_PREFIX, 0)
                        .lines()
                        .toList())
            .toList();
    String mixed =
        IntStream.range(0, pods.get(0).size())
            .mapToObj(at -> pods.get(0).get(at) + "\n" + pods.get(1).get(at) + "\n")
            .collect(joining());
    try (Case opened = Product.open(Samples.file("all.log", mixed))) {
      TextLog log = opened.textLogs().get(0);
      assertEquals("", log.node());
      for (int node = 0; node < 2; node++) {
        assertEquals(Integer.toString(node), log.nodes().apply(8 + node));
        assertEquals("a.b.Cause" + node + "Exception", log.lines().rootCause(8 + node));
        assertEquals(24, log.text(8 + node).lines().count());
      }
    }
  }

  @Test
  void theContentBeatsTheNameOfThePodAndTheNameStandsInForIt() {
    Path folder =
        Configs.folder(
            "logs",
            "camunda-zeebe-1.log",
            AppLog.healthy(3).text(AppLog.Layout.MDC, AppLog.Collector.NONE, 0),
            "camunda-zeebe-2-previous.log",
            "2026-03-03 09:00:00.000 [] [main] INFO io.camunda.zeebe.broker.system - Hello\n");
    assertEquals(
        List.of("3", "2"),
        Product.json("analyze", folder).get("textLogs").findValuesAsText("node"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2026-03-03 09:01:00.000 [Broker-2] [zb-act|starts with a time but has no level",
        "{\"severity\":\"ERROR\",\"message\":\"Out of|is cut or broken",
      })
  void aCutEntryIsSaidAndCostsNoOther(String cut, String reason) {
    JsonNode report =
        Product.json(
            "analyze",
            Samples.file("a.log", STORY.text(AppLog.Layout.MDC, AppLog.Collector.NONE, 0) + cut));
    assertFalse(report.get("complete").asBoolean());
    Reports.assertMentions(report.get("unread"), reason);
    assertEquals(STORY.lines().size(), report.at("/textLogs/0/entries").asInt());
  }

  @Test
  void aTableOfEntriesAndAnotherProgramsLogAreRefusedWithTheirCauses() {
    Product.Output table =
        Product.run(
            "analyze",
            Samples.file(
                "a.csv",
                "time,message\n1772528400000,\"2026-03-03 09:00:00.000 [] [main] INFO io.camunda.zeebe.broker - Hi\"\n"));
    Product.Output other =
        Product.run(
            "analyze", Samples.file("b.log", "2026-03-03 09:00:00,000 INFO [org.example] Hello\n"));
    assertEquals(List.of(2, 2), List.of(table.status(), other.status()));
    Reports.assertMentions(
        table.err() + other.err(), "a table such as CSV", "the log of another program");
  }

  @Test
  void aLineBeyondTheLimitCostsOnlyItself() {
    String text = STORY.text(AppLog.Layout.ONE_LINE, AppLog.Collector.NONE, 0);
    JsonNode report =
        Product.json("analyze", Samples.file("a.log", text + "x".repeat(17 << 20) + "\n" + text));
    assertEquals(2 * STORY.lines().size(), report.at("/textLogs/0/entries").asInt());
    Reports.assertMentions(report.get("unread"), "longer than 16 MiB");
  }
}
