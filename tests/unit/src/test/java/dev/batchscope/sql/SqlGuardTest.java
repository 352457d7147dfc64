package dev.batchscope.sql;

import static dev.batchscope.support.Reports.assertMentions;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.sql.SqlEngine;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A query only reads, shows no secret, and never ends short in silence. */
class SqlGuardTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COPY (SELECT 1) TO 'DIR/out.csv'",
        "ATTACH 'DIR/out.db'",
        "INSTALL httpfs",
        "LOAD httpfs",
        "EXPORT DATABASE 'DIR/out'",
        "SET enable_external_access = true",
        "DROP VIEW records",
        "CREATE TABLE t AS SELECT 1",
        "CALL checkpoint()",
        "SELECT 1; SELECT 2",
        "SELECT 1; COPY (SELECT 1) TO 'DIR/out.csv'",
        "FROM read_text('DIR/own.csv')",
        "FROM 'DIR/own.csv'",
        "SELECT (SELECT count(*) FROM glob('DIR/*'))",
        "WITH t AS (FROM query('FROM read_csv(''DIR/own.csv'')')) FROM t",
        "FROM enable_logging(storage = 'file', storage_path = 'DIR/out')",
        "SELECT '127.0.0.1'::INET",
        "-- nothing"
      })
  void whatDoesNotOnlyReadIsRefused(String sql) throws IOException {
    Files.writeString(folder.resolve("own.csv"), "a\nZq7\n");
    Product.Output output =
        Product.run("sql", sql.replace("DIR", folder.toString()), Samples.of("healthy"));
    assertEquals(List.of(2, ""), List.of(output.status(), output.out()), output.err());
    assertEquals(List.of("own.csv"), List.of(folder.toFile().list()));
  }

  @Test
  void anErrorHasTheEnginesMessageAndThePlace() {
    assertMentions(
        Product.run("sql", "SELECT 'é', bytes,\n  sise FROM records", Samples.of("healthy")).err(),
        "\"sise\" not found",
        "line 2, column 3");
    assertMentions(
        Product.run("sql", "SELECT 'é' FRM records", Samples.of("healthy")).err(),
        "syntax error",
        "line 1, column 16");
  }

  @Test
  void anErrorInALateRowLeavesNoRows() {
    Product.Output output =
        Product.run(
            "sql",
            "SELECT (CASE WHEN range < 300000 THEN '1' ELSE 'x' || range END)::INT FROM range(400000)",
            Samples.of("healthy"),
            "--format",
            "csv");
    assertEquals(List.of(2, ""), List.of(output.status(), output.out()));
    assertMentions(output.err(), "Could not convert");
  }

  @Test
  void aSegmentThatIsGoneFailsTheQueryInOurOwnWords() throws IOException {
    Path input = KafkaBroker.alone(log -> log.each(3, number -> KafkaBroker.record(0, "k", "v")));
    try (Case opened = Product.open(input)) {
      Files.delete(KafkaSegments.segment(input.resolve("t-0"), 0));
      String message =
          assertThrows(
                  InputException.class,
                  () ->
                      new Sql(Product.SERVICES)
                          .run(
                              "SELECT value FROM records",
                              opened,
                              Options.DEFAULTS,
                              new Progress(),
                              SqlEngine.Answer::count))
              .getMessage();
      assertTrue(message.contains(".log") && !message.contains("Exception"), message);
    }
  }

  @Test
  void aQueryWithoutEndCanBeCancelled() {
    var progress = new Progress();
    try (Case opened = Product.open(Samples.of("healthy"))) {
      CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS).execute(progress::cancel);
      assertThrows(
          CancellationException.class,
          () ->
              new Sql(Product.SERVICES)
                  .run(
                      "SELECT max(hash(range)) FROM range(1000000000000000)",
                      opened,
                      Options.DEFAULTS,
                      progress,
                      SqlEngine.Answer::count));
    }
  }

  @Test
  void noTableShowsWhatRecordsMasks() throws IOException {
    Path state =
        Script.data(
            "8.8.0",
            1,
            script -> {
              script.at(0, 1);
              script.row("JOBS", Value.fields().put("password", "TOKEN123").build(), 1);
            });
    var broker =
        new KafkaBroker()
            .config(4, "1", "ssl.key.password=TOKEN123")
            .properties("sasl.jaas.config=TOKEN123")
            .file(
                "zeebe.log",
                "2026-03-03 09:00:00.000 [Broker-0] [main] [] WARN\n      io.camunda.zeebe.broker - password=TOKEN123\n");
    for (Path input :
        List.of(RealData.fault("zeebe/token"), state, broker.write(), RealData.zip("v8.8"))) {
      String shown =
          Stream.of("records", "state", "log_lines", "settings")
              .map(table -> Product.run("sql", "FROM " + table, input, "--format", "jsonl").out())
              .collect(joining());
      assertMentions(shown, "(masked)");
      assertFalse(
          Pattern.compile("TOKEN123|\"eyJ\\w{8}|\\$2a\\$10").matcher(shown).find(),
          input::toString);
    }
  }
}
