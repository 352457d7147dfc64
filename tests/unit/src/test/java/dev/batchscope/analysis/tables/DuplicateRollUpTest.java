package dev.batchscope.analysis.tables;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.analysis.model.DuplicateSum;
import dev.batchscope.analysis.model.Duplicates;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Span;
import dev.batchscope.replay.References;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DuplicateRollUpTest {
  private static long written(JsonNode outcome) {
    return outcome.get("bytes").asLong();
  }

  @Test
  void whatCouldBeSavedIsWhatTheWhatIfSaves() {
    Path log = Samples.logOnly("duplicates");
    JsonNode simulated = Product.json("simulate", log, "--set", "references=true");
    long saved = written(simulated.get("baseline")) - written(simulated.at("/runs/0"));
    assertEquals(
        saved,
        Reports.sum(Product.json("analyze", log).at("/tables/duplicatesByName"), "savableBytes"),
        saved / 1000.0);
  }

  @Test
  void aDeployedFileIsSentOnceAndCopiedByTheEngineTwiceIntoOneBatch() {
    Path data = Samples.of("near-limit");
    JsonNode file = Product.json("analyze", data).at("/tables/duplicatesByName/0");
    assertEquals("resource 'claims.bpmn'", file.get("payload").asText());
    assertEquals(
        List.of(1, 6, 6, 2),
        Stream.of("sentCopies", "systemCopies", "storeCopies", "mostInOneBatch")
            .map(name -> file.get(name).asInt())
            .toList());
    // Each of three logs and three states keeps one copy.
    assertEquals(
        (13 - 6) * (1_900_000 - References.REFERENCE_BYTES), file.get("savableBytes").asLong());
  }

  @Test
  void kafkasValuesAreNamedByTheirTopicAndTheirPathsAreContent() {
    Path data = RealData.path("kafka/duplicates/logdir");
    JsonNode report = Product.json("analyze", data);
    Reports.items(report.at("/tables/duplicatesByName"))
        .forEach(row -> Reports.assertMentions(row.get("payload").asText(), "value in '"));
    assertEquals(
        Reports.sum(report.at("/tables/duplicatesByName"), "savableBytes"),
        Reports.sum(report.at("/tables/duplicatesByOwner"), "savableBytes"));
    assertTrue(report.at("/tables/duplicatesByPath").isMissingNode());
  }

  @Test
  void aPartIsNamedByItsPath() {
    String photo = "p".repeat(3000);
    Path stream =
        Samples.file(
            "deltas.json",
            IntStream.rangeClosed(1, 3)
                .mapToObj(
                    number ->
                        """
        {"clientId":"a","sequenceNumber":%d,"referenceSequenceNumber":0,"timestamp":1700000000000,"type":"op",
         "contents":{"type":"component","contents":{"items":[{"id":%d,"photo":"%s"}]}}}"""
                            .formatted(number, number, photo))
                .collect(joining(",", "[", "]")));
    Reports.assertMentions(
        Product.json("analyze", stream, "--include-payloads")
            .at("/tables/duplicatesByPath/0/payload")
            .asText(),
        "at items[].photo");
  }

  @Test
  void aRangeLeavesOutTheCopiesOfOtherTimesAndOfTheState() {
    try (Case opened = Product.open(Samples.of("duplicates"))) {
      Excerpt whole = Excerpt.whole(opened);
      Span all = whole.extent(opened).orElseThrow();
      ToLongFunction<Range> sent =
          range ->
              Duplicates.in(opened, whole.within(range), Payloads.DEFAULT_FLOOR, new Progress())
                  .sums()
                  .stream()
                  .filter(sum -> sum.name().contains("catalogue"))
                  .mapToLong(DuplicateSum::sentCopies)
                  .sum();
      long middle = (all.from() + all.to()) / 2;
      assertTrue(sent.applyAsLong(new Range(all.from(), middle)) < sent.applyAsLong(Range.ALL));
      assertEquals(
          sent.applyAsLong(Range.ALL),
          sent.applyAsLong(new Range(all.from(), middle))
              + sent.applyAsLong(new Range(middle + 1, all.to())));
    }
  }
}
