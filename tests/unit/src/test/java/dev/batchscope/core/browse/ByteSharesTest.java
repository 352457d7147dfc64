package dev.batchscope.core.browse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteSharesTest {
  private static final Progress PROGRESS = new Progress();

  private static List<Dimension> dimensionsOf(Case opened) {
    return Presentation.dimensionsOf(Product.SERVICES.extensions(), opened.logs());
  }

  private static ByteShares sharesOf(Case opened, String dimension) {
    return ByteShares.of(
        opened,
        opened.logs(),
        Search.parse("", Excerpt.whole(opened), List.of()),
        dimensionsOf(opened).stream()
            .filter(one -> one.id().equals(dimension))
            .findFirst()
            .orElseThrow(),
        PROGRESS);
  }

  @ParameterizedTest
  @CsvSource({"variable, byVariable", "jobType, byJobType", "resource, byResource"})
  void theTreemapHasTheFiguresOfTheReport(String dimension, String table) {
    Path data = RealData.zip("v8.3");
    try (Case opened = Product.open(data)) {
      assertEquals(
          Reports.items(Product.json("analyze", data).get("tables").get(table))
              .filter(row -> row.get("logBytes").asLong() > 0)
              .collect(toMap(row -> row.get("name").asText(), row -> row.get("logBytes").asLong())),
          sharesOf(opened, dimension).largest().stream()
              .collect(toMap(ByteShares.Share::name, ByteShares.Share::bytes)));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "zeebe/directories/v8.8.zip",
        "kafka/codecs/logdir",
        "kafka/fluid-boxcars/logdir",
        "fluid/whatif-6-defaults"
      })
  void everyGroupLeadsToItsRecordsInEachSystemsColumns(String input) {
    try (Case opened = Product.open(RealData.path(input))) {
      var numbers = new Numbering(opened.logs(), log -> log.records().count());
      TableOf<Long> columns =
          numbers.columns(
              "records",
              log -> Presentation.of(Product.SERVICES.extensions(), log.system()).records(log));
      for (Dimension dimension :
          dimensionsOf(opened).stream().filter(one -> !one.id().equals("instance")).toList()) {
        for (ByteShares.Share share :
            sharesOf(opened, dimension.id()).largest().stream().limit(3).toList()) {
          Search search =
              Search.parse(
                  new FilterTerm(dimension.id(), share.name()).text(),
                  Excerpt.whole(opened),
                  dimensionsOf(opened));
          Table rows =
              columns.of(numbers.select(log -> search.rows(log, PROGRESS)).boxed().toList());
          assertEquals(share.records(), rows.rows().size(), share.name());
          assertEquals(
              share.largestBytes(),
              rows.rows().stream()
                  .mapToLong(row -> rows.fieldsOf(row).get("bytes").number())
                  .max()
                  .orElseThrow());
          assertTrue(rows.rows().stream().anyMatch(row -> row.ref().equals(share.largest())));
        }
      }
    }
  }

  @Test
  void aKafkaRecordIsListedWithItsKey() {
    Path data = RealData.path("kafka/duplicates/logdir");
    JsonNode keyed =
        Product.lines("records", data).stream()
            .filter(record -> record.get("recordKey").isTextual())
            .findFirst()
            .orElseThrow();
    try (Case opened = Product.open(data)) {
      Log log = opened.log(keyed.get("log").asText());
      assertEquals(
          keyed.get("recordKey").asText(),
          Presentation.of(Product.SERVICES.extensions(), "kafka")
              .records(log)
              .cell("recordKey")
              .apply(log.records().rowOf(keyed.get("position").asLong()))
              .text());
    }
  }

  @Test
  void anyNameSurvivesTheFilter() {
    var random = new Random(7);
    for (int round = 0; round < 2000; round++) {
      var term =
          new FilterTerm(
              round % 2 == 0 ? "" : "variable",
              random
                  .ints(random.nextInt(8), 0, 9)
                  .mapToObj(place -> "a \"\\:\n.é$".substring(place, place + 1))
                  .collect(joining()));
      assertEquals(List.of(term, term), FilterTerm.parse(term.text() + " " + term.text()));
    }
  }

  @Test
  void theBatchesAboveALineAreCountedExactly() {
    Path data = RealData.zip("v8.2");
    List<Long> sizes =
        Product.lines("batches", data).stream()
            .map(batch -> batch.get("chargedBytes").asLong())
            .sorted()
            .toList();
    try (Case opened = Product.open(data)) {
      var histogram = new BatchHistogram(Excerpt.whole(opened), PROGRESS);
      assertEquals(
          new BatchHistogram.Amount(sizes.size(), sizes.stream().mapToLong(size -> size).sum()),
          histogram.total());
      assertEquals(
          new BatchHistogram.Amount(1, sizes.get(sizes.size() - 1)),
          histogram.above(sizes.get(sizes.size() - 2), PROGRESS));
    }
  }
}
