package dev.batchscope.fluid.read;

import static dev.batchscope.support.Reports.alarms;
import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.onlyFinding;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import dev.batchscope.support.FluidStream;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Saving;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Synthetic captures as people save, page and mix them. */
class SavedCapturesTest {
  private static FluidStream ops(String client, int count) {
    FluidStream stream = new FluidStream().join(client, "loaderVersion:2.40.0");
    IntStream.range(0, count).forEach(number -> stream.op(client, "é" + number));
    return stream;
  }

  private static Path folder(String... namesAndTexts) throws IOException {
    return Packs.folder(
        IntStream.range(0, namesAndTexts.length / 2)
            .boxed()
            .collect(
                Collectors.toMap(
                    at -> namesAndTexts[2 * at], at -> namesAndTexts[2 * at + 1].getBytes(UTF_8))));
  }

  /** The ops that every command takes, as their positions, sequence numbers and contents. */
  private static List<String> counted(Path... inputs) {
    try (Case opened = Product.open(inputs)) {
      assertEquals(List.of(), opened.mismatches());
      return opened.logs().stream()
          .filter(log -> log.system().equals("fluid"))
          .flatMap(
              log ->
                  LongStream.range(0, log.records().count())
                      .mapToObj(
                          row ->
                              log.records().position(row)
                                  + " "
                                  + log.records().key(row)
                                  + " "
                                  + Arrays.hashCode(log.bytesOf(row))))
          .toList();
    }
  }

  private static List<String> boxcars(String document, String messages, boolean raw) {
    return items(Product.parse(messages))
        .map(
            message -> {
              var operation = (ObjectNode) message;
              String element =
                  raw
                      ? "\"type\":\"RawOperation\",\"clientId\":"
                          + operation.remove("clientId")
                          + ",\"timestamp\":"
                          + operation.remove("timestamp")
                      : "\"type\":\"SequencedOperation\"";
              String names = "\"documentId\":\"" + document + "\",\"tenantId\":\"t\"";
              return "{\"contents\":[{\"operation\":"
                  + (raw ? operation.without("sequenceNumber") : operation)
                  + ","
                  + element
                  + ","
                  + names
                  + "}],"
                  + names
                  + ",\"type\":\"boxcar\"}";
            })
        .toList();
  }

  private static Path topic(List<String> boxcars) throws IOException {
    Path partition =
        KafkaSegments.partition(
            List.of(
                KafkaSegments.batch(
                    2,
                    0,
                    "none",
                    boxcars.stream().map(boxcar -> boxcar.getBytes(UTF_8)).toList())));
    return Files.move(
        partition, partition.resolveSibling(partition.getParent().getFileName() + "-0"));
  }

  @ParameterizedTest
  @CsvSource({
    "text/fluid-value, 50, ''", "text/fluid-broken-line, 49, input-unreadable",
        "fluid/lone-surrogate, 50, ''",
    "fluid/empty-page, 50, ''", "fluid/two-documents, 39, partial-export",
        "fluid/retried-boxcar, 10, ''",
    "fluid/two-tenants, 10 10, ''", "fluid/same-first-time, 40 11, batch-near-limit"
  })
  void everyOpIsCountedOnceInItsOwnDocument(String name, String ops, String alarms) {
    try (Case opened = Product.open(RealData.fault(name))) {
      assertEquals(
          ops,
          opened.logs().stream()
              .filter(log -> log.system().equals("fluid"))
              .map(log -> "" + log.records().count())
              .collect(joining(" ")));
    }
    assertEquals(alarms, String.join(" ", alarms(Product.json("analyze", RealData.fault(name)))));
  }

  @Test
  void aGapAndAnEmptyPageAreCalledWhatTheyAre() {
    JsonNode gap =
        onlyFinding(
            Product.json("analyze", RealData.fault("fluid/two-documents")), "partial-export");
    assertMentions(gap, "21 to 4999", "A page is missing, or the pages are of two documents");
    assertFalse(gap.toString().contains("replica"));
    assertMentions(
        Product.json("analyze", RealData.fault("fluid/empty-page")).get("skipped"),
        "An empty page");
  }

  @Test
  void aCodePageIsNamed() {
    Product.Output output = Product.run("analyze", RealData.fault("text/cp1252-fluid"));
    assertEquals(2, output.status());
    assertMentions(output.err(), "not valid UTF-8", "Windows-1252");
  }

  @ParameterizedTest
  @EnumSource
  void everyWayOfSavingGivesTheSameOps(Saving saving) throws IOException {
    FluidStream stream = ops("A", 3).op("A", "x", true).op("A", "y", false);
    Path saved = folder("saved.txt", saving.of(JavaScriptJson.items(stream.json(0, 9))));
    assertEquals(5, counted(saved).size());
    assertEquals(counted(stream.write()), counted(saved));
    assertEquals(List.of(), alarms(Product.json("analyze", saved)));
  }

  @Test
  void numbersAsTextAndTimesInSecondsChangeNothing() throws IOException {
    FluidStream stream = ops("A", 3);
    String json =
        stream
            .json(0, 9)
            .replaceAll("(Number\":)(\\d+)", "$1\"$2\"")
            .replaceAll("(\\d{10})(\\d{3})", "$1.$2");
    assertEquals(
        Product.lines("records", stream.write()).toString().replaceAll("\"log\":\"[^\"]*", ""),
        Product.lines("records", folder("messages.json", json))
            .toString()
            .replaceAll("\"log\":\"[^\"]*", ""));
  }

  @Test
  void flattenedContentsAreAPartialExport() throws IOException {
    var stream = new FluidStream();
    stream
        .add("A", "op", null)
        .putObject("contents")
        .put("type", "component")
        .put("contents", "@{address=A; contents=}");
    assertMentions(
        onlyFinding(
            Product.json("analyze", folder("messages.json", stream.json(0, 1))), "partial-export"),
        "-Depth");
  }

  @ParameterizedTest
  @ValueSource(ints = {1_050, 50_000})
  void aMessageThatNestsTooDeeplyIsLeftOutAlone(int depth) throws IOException {
    String json =
        ops("A", 50)
            .json(0, 51)
            .replace(
                JavaScriptJson.quote(FluidStream.edit("é4")),
                "[".repeat(depth) + "]".repeat(depth));
    Path saved = folder("messages.json", json);
    assertEquals(49, counted(saved).size());
    JsonNode report = Product.json("analyze", saved);
    assertEquals(List.of("beyond-limit"), alarms(report));
    assertMentions(onlyFinding(report, "beyond-limit").get("summary"), "1 oversized");
  }

  @Test
  void pagesOutOfOrderInOneFileKeepTheirBatches() throws IOException {
    FluidStream stream = ops("A", 2).op("A", "x", true).op("A", "y").op("A", "z", false);
    Path saved = folder("deltas.json", stream.json(4, 9) + stream.json(0, 4) + stream.json(1, 2));
    assertEquals(counted(stream.write()), counted(saved));
    assertEquals(List.of(), alarms(Product.json("analyze", saved)));
  }

  @Test
  void twoDocumentsInOneFileAreReported() throws IOException {
    Path saved = folder("deltas.json", ops("A", 3).json(0, 9) + ops("B", 3).json(0, 9));
    assertEquals(6, counted(saved).size());
    assertMentions(
        onlyFinding(Product.json("analyze", saved), "mixed-input"), "two documents are mixed");
  }

  @Test
  void documentsThatOnlyStartAlikeAreNoCopies() throws IOException {
    assertEquals(
        9,
        counted(
                folder(
                    "a/x.json",
                    ops("A", 3).op("A", "one").json(0, 9),
                    "b/x.json",
                    ops("A", 3).op("A", "two").op("A", "3").json(0, 9)))
            .size());
  }

  @Property(tries = 25, seed = "13")
  void capturesOfAnyStretchesInAnyFormCountEachOpOnce(@ForAll long seed) throws IOException {
    var random = new Random(seed);
    FluidStream stream = ops("A", 30);
    int cut = 5 + random.nextInt(20);
    int start = random.nextInt(20);
    List<String> stretches =
        new ArrayList<>(
            List.of(
                stream.json(0, cut),
                stream.json(cut - 1 - random.nextInt(4), 31),
                stream.json(start, start + 2 + random.nextInt(9))));
    List<Path> inputs = new ArrayList<>();
    for (String stretch : stretches) {
      int form = random.nextInt(3);
      inputs.add(
          form == 0
              ? folder("deltas.json", stretch)
              : topic(boxcars("doc", stretch, form == 1 && inputs.size() > 0)));
    }
    Collections.shuffle(inputs, random);
    assertEquals(counted(stream.write()), counted(inputs.toArray(Path[]::new)), inputs::toString);
  }

  @Test
  void rawMessagesAreCopiesThoughTheSequencerAddsAndRefusesSome() throws IOException {
    FluidStream stream = ops("A", 2);
    stream.add(null, "noop", null);
    stream.op("A", "late").op("A", "last");
    List<String> raw = new ArrayList<>(boxcars("doc", stream.json(1, 3), true));
    raw.addAll(boxcars("doc", stream.json(4, 5), true));
    raw.addAll(boxcars("doc", new FluidStream().op("B", "refused").json(0, 1), true));
    raw.addAll(boxcars("doc", stream.json(5, 6), true));
    Path capture = stream.write();
    assertEquals(counted(capture), counted(capture, topic(raw)));
    try (Case opened = Product.open(capture, topic(raw))) {
      assertMentions(opened.replicas().get(0).log().facts(), "never sequenced");
    }
  }

  @Test
  void aGapThatAnotherCaptureFillsIsNone() throws IOException {
    FluidStream stream = ops("A", 10);
    Path both =
        folder("a/x.json", stream.json(0, 4) + stream.json(7, 11), "b/x.json", stream.json(2, 9));
    assertEquals(10, counted(both).size());
    assertEquals(List.of(), alarms(Product.json("analyze", both)));
  }

  @Test
  void boxcarsSavedAsTextKeepTheirDocumentsApart() throws IOException {
    List<String> lines = new ArrayList<>(boxcars("one", ops("A", 2).json(0, 9), false));
    lines.addAll(boxcars("two", ops("B", 3).json(0, 9), true));
    JsonNode report = Product.json("analyze", folder("dump.json", Saving.KCAT.of(lines)));
    assertEquals(List.of("2", "3"), report.get("logs").findValuesAsText("records"));
    assertEquals(List.of(), alarms(report));
  }

  @Test
  void documentsBeyondTheLimitAreCountedAsUnread() throws IOException {
    Path topic =
        topic(
            IntStream.range(0, 10_003)
                .mapToObj(
                    number ->
                        boxcars(
                            "d" + number,
                            ops("c" + number, number == 10_002 ? 2 : 1).json(0, 9),
                            false))
                .flatMap(List::stream)
                .toList());
    try (Case opened = Product.open(topic)) {
      assertEquals(
          10_001,
          opened.logs().stream()
              .filter(Log::isDerived)
              .mapToLong(log -> log.records().count())
              .sum());
      assertEquals(
          List.of(Damage.Type.BEYOND_LIMIT), opened.damage().stream().map(Damage::type).toList());
      assertMentions(opened.damage().get(0).detail(), "10,003 documents", "3 of those");
      assertFalse(opened.unread().isEmpty());
    }
  }

  private static Set<Subject> subjects(Path... inputs) {
    try (Case opened = Product.open(inputs)) {
      return opened.allLogs().stream()
          .filter(log -> log.system().equals("fluid"))
          .map(Log::subject)
          .collect(toSet());
    }
  }

  @Test
  void everyCaptureIsAboutTheDocumentThatABoxcarNames() throws IOException {
    FluidStream stream = ops("A", 3);
    assertEquals(
        Set.of(Subject.ofSystem("fluid").with("tenant", "t").with("document", "doc")),
        subjects(stream.write(), topic(boxcars("doc", stream.json(0, 9), false))));
    assertEquals(2, subjects(RealData.fault("fluid/two-tenants")).size());
  }

  @Test
  void bareMessagesAreAboutADocumentThatOnlyTheirFileNames() throws IOException {
    assertEquals(
        Set.of(Subject.ofSystem("fluid").withName("document", "board/messages")),
        subjects(folder("board/messages.json", ops("A", 3).json(0, 9))));
  }
}
