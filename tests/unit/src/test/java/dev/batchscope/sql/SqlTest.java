package dev.batchscope.sql;

import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.where;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.SqlEngine;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableSpec;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL answers, against the other commands and on real data. */
class SqlTest {
  private static JsonNode one(String sql, Path input) {
    return Product.lines("sql", sql, input).get(0);
  }

  @ParameterizedTest
  @MethodSource(RealData.DIRECTORIES)
  void countsAndSumsEqualThoseOfAnalyzeAndReplay(String name) {
    Path input = RealData.zip(name);
    JsonNode report = Product.json("analyze", input);
    JsonNode live = Product.json("replay", input).get("live");
    JsonNode found =
        one(
            """
        SELECT (SELECT count(*) FROM records) AS records, (SELECT count(*) FROM batches) AS batches, (SELECT sum(bytes) FROM batches) AS bytes,
          (SELECT max(charged_bytes) FROM batches) AS largestChargedBytes, (SELECT max(bytes) FROM records) AS largestRecordBytes,
          (SELECT count(*) FROM jobs WHERE state NOT IN ('COMPLETED', 'CANCELED')) AS jobs, (SELECT count(*) FROM incidents WHERE resolved IS NULL) AS incidents,
          (SELECT count(*) FROM state) AS keys, (SELECT count(*) FROM findings) AS findings""",
            input);
    Stream.of("records", "batches", "bytes", "largestChargedBytes", "largestRecordBytes")
        .forEach(member -> assertEquals(report.at("/logs/0/" + member), found.get(member), member));
    Stream.of("jobs", "incidents")
        .forEach(member -> assertEquals(live.get(member), found.get(member), member));
    assertEquals(where(report.get("stores"), "newest", true).get("keys"), found.get("keys"));
    assertEquals(report.get("findings").size(), found.get("findings").asInt());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka/codecs/logdir",
        "kafka/fluid-boxcars/logdir",
        "kafka/transactions/logdir",
        "fluid/whatif-6-defaults"
      })
  void otherSystemsAddUpToo(String name) {
    List<JsonNode> counted =
        items(Product.json("analyze", RealData.path(name)).get("logs"))
            .filter(log -> log.get("counted").asBoolean())
            .toList();
    JsonNode found =
        one(
            "SELECT count(record) AS records, (SELECT sum(bytes) FROM batches) AS bytes FROM records",
            RealData.path(name));
    Stream.of("records", "bytes")
        .forEach(
            member ->
                assertEquals(
                    counted.stream().mapToLong(log -> log.get(member).asLong()).sum(),
                    found.get(member).asLong()));
  }

  @Test
  void eachRecordComesOnceAcrossReplicas() throws IOException {
    Map<String, byte[]> files = new HashMap<>(Packs.filesOf(Samples.of("duplicates"), "broker-0/"));
    files.putAll(Packs.filesOf(Samples.of("duplicates"), "broker-1/"));
    String sql =
        "SELECT count(*) AS records, (SELECT count(*) FROM state) AS keys, (SELECT count(*) FROM jobs) AS jobs FROM records";
    assertEquals(one(sql, Samples.of("duplicates")), one(sql, Packs.folder(files)));
  }

  @Test
  void everyJobAndInstanceOfTheLogIsListedOnce() {
    JsonNode found =
        one(
            """
        SELECT (SELECT count(*) FROM records WHERE value_type = 'JOB' AND intent = 'CREATED') AS created, count(*) AS jobs, count(created) AS dated, count(DISTINCT state) AS states,
          (SELECT count(DISTINCT instance) FROM records) - (SELECT count(*) FROM instances) AS unlisted FROM jobs""",
            Samples.of("few-workers"));
    assertEquals(
        List.of(found.get("created"), found.get("created")),
        List.of(found.get("jobs"), found.get("dated")));
    assertEquals(
        List.of(2, 0), List.of(found.get("states").asInt(), found.get("unlisted").asInt()));
  }

  @Test
  void aKeyIsAStringUnderAnyNameAndASumIsANumber() {
    JsonNode row =
        one(
            "SELECT max(key) AS newest, sum(bytes) AS total, count(*) AS n, 1 / 3 AS third, -1 AS minus, {'a': [1]} AS nested FROM records",
            Samples.of("healthy"));
    assertTrue(
        row.get("newest").isTextual()
            && row.get("total").isIntegralNumber()
            && row.get("n").isIntegralNumber(),
        row::toString);
    assertEquals(
        "0.3333333333333333 -1 1",
        row.get("third") + " " + row.get("minus") + " " + row.at("/nested/a/0"));
  }

  @Test
  void aLongResultComesWholeAndInItsOrder() {
    List<String> lines =
        Product.run(
                "sql",
                "SELECT range AS n FROM range(70000) ORDER BY n DESC; -- the end",
                Samples.of("healthy"),
                "--format",
                "csv")
            .out()
            .lines()
            .toList();
    assertEquals(
        IntStream.range(0, 70_000).mapToObj(number -> Integer.toString(69_999 - number)).toList(),
        lines.subList(1, lines.size()));
  }

  @Test
  void textStaysTextInCsvAndInTheTerminal() {
    assertEquals(
        "a,b\n'=1+1,1234567.891\n",
        Product.run(
                "sql",
                "SELECT '=1+1' AS a, 1234567.891 AS b",
                Samples.of("healthy"),
                "--format",
                "csv")
            .out());
    assertFalse(
        Product.run("sql", "SELECT chr(27) AS \"\u001b\"", Samples.of("healthy"))
            .out()
            .contains("\u001b"));
  }

  @Test
  void aQueryFromAFileMayBeSavedByWindows(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("q.sql"), "\ufeff-- Größe\r\nSELECT 'ö' AS a;\r\n", UTF_16LE);
    assertEquals(
        "ö", Product.lines("sql", "--file", file, Samples.of("healthy")).get(0).get("a").asText());
  }

  @Test
  void everyShippedQueryRunsAndEachFindsRowsSomewhere() throws IOException {
    var sql = new Sql(Product.SERVICES);
    Set<String> empty =
        sql.queries(Optional.empty()).stream()
            .map(SavedQuery::name)
            .collect(Collectors.toCollection(TreeSet::new));
    Path lines =
        Packs.folder(
            Map.of(
                "zeebe.log",
                "2026-03-03 09:00:00.000 [Broker-0] [main] [] WARN\n      io.camunda.zeebe.broker - Slow\n"
                    .getBytes(UTF_8)));
    try (Case opened =
        Product.open(
            Product.SERVICES.demo(Product.CACHE, new Progress()),
            RealData.extracted("kafka-broker/logdir.tar.xz"),
            RealData.zip("v8.3"),
            lines)) {
      sql.queries(Optional.of(opened)).stream()
          .filter(
              query ->
                  sql.run(
                          query.sql(),
                          opened,
                          Options.DEFAULTS,
                          new Progress(),
                          SqlEngine.Answer::count)
                      > 0)
          .forEach(query -> empty.remove(query.name()));
      sql.tables()
          .forEach(
              table ->
                  assertEquals(
                      table.columns().stream().map(ColumnSpec::name).toList(),
                      sql.run(
                          "FROM " + table.name() + " LIMIT 3",
                          opened,
                          Options.DEFAULTS,
                          new Progress(),
                          answer -> answer.headings().stream().map(Table.Heading::id).toList())));
    }
    assertEquals(Set.of(), empty);
  }

  @Test
  void aColumnDoesNotHideTheSchemaOfItsLine() {
    JsonNode line = one("SELECT 'mine' AS schema", Samples.of("healthy"));
    assertEquals(
        List.of("1", "mine"), List.of(line.get("schema").asText(), line.get("schema_1").asText()));
  }

  @Test
  void aScanClosesEachStreamWhenItIsUsedUp() {
    var open = new AtomicInteger();
    var peak = new AtomicInteger();
    var cells = new TableOf<Long>("t", "").count("n", "", number -> number);
    var part =
        new TableSpec.Streamed<>(
            cells,
            () -> {
              peak.accumulateAndGet(open.incrementAndGet(), Math::max);
              return Stream.of(1L).onClose(open::decrementAndGet);
            });
    TableProvider provider =
        columns ->
            List.of(
                new TableSpec.Scanned(
                    "many",
                    "",
                    List.of(ColumnSpec.number("n", "")),
                    scope -> new TableSpec.Scan(Collections.nCopies(200, part))));
    var services =
        new Services(
            new Extensions(
                List.of(provider, Product.SERVICES.extensions().all(SqlEngine.class).get(0))));
    try (Case opened = Product.open(Samples.logOnly("healthy"))) {
      assertEquals(
          200L,
          new Sql(services)
              .run(
                  "SELECT n FROM many",
                  opened,
                  Options.DEFAULTS,
                  new Progress(),
                  SqlEngine.Answer::count));
    }
    assertEquals(0, open.get());
    assertTrue(peak.get() <= 8, peak::toString);
  }
}
