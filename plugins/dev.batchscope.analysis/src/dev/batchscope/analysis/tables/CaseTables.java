package dev.batchscope.analysis.tables;

import static dev.batchscope.core.sql.ColumnSpec.number;
import static dev.batchscope.core.sql.ColumnSpec.place;
import static dev.batchscope.core.sql.ColumnSpec.text;
import static dev.batchscope.core.sql.ColumnSpec.time;

import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.StoreRow;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableProvider.RecordColumn;
import dev.batchscope.core.sql.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The tables that SQL has for every system. */
@Component
public final class CaseTables implements TableProvider {
  @Override
  public List<TableSpec> tables(List<RecordColumn> recordColumns) {
    return List.of(
        LogTables.records(
            "records", "Every record of every log", recordColumns, LogTables::counted),
        LogTables.batches(),
        LogTables.records(
            "unpacked_records",
            "The records of logs that were unpacked from other records, and whose bytes count there",
            recordColumns,
            opened -> opened.logs().stream().filter(Log::isDerived).toList()),
        state(),
        lines(),
        settings(),
        findings());
  }

  private static TableSpec state() {
    return new TableSpec.Scanned(
        "state",
        "Every row of the newest copy of each state",
        List.of(
            text("store", "The state's name"),
            text("family", "The column family"),
            text("key", "The parts of the key, joined by colons"),
            number("key_bytes", "The key's size").from("keyBytes"),
            number("value_bytes", "The value's size").from("valueBytes"),
            ColumnSpec.of(
                "value",
                ColumnSpec.Type.JSON,
                "The value, with secrets masked. A query that uses it decodes every row.")),
        scope ->
            new TableSpec.Scan(
                Listings.familiesOf(scope.opened().newestStores()).stream()
                    .filter(one -> one.family().isState())
                    .map(
                        one ->
                            new TableSpec.Streamed<>(
                                Listings.rows()
                                    .text("store", "", row -> one.store().name())
                                    .text("family", "", row -> one.family().name())
                                    .column("value", "", Unit.CONTENT, StoreRow::value),
                                () -> one.store().rows(one.family())))
                    .toList()));
  }

  private static TableSpec lines() {
    return new TableSpec.Scanned(
        "log_lines",
        "Every entry of the application logs",
        List.of(
            text("log", "The file"),
            place("entry", "Its number in the file, from 1"),
            place("line", "The line in which it starts"),
            time("time", "Its time"),
            text("level", "Such as WARN"),
            text("node", "The node that wrote it"),
            place("partition", "The partition that it names"),
            text("logger", "Its logger"),
            text("meaning", "What a known message means"),
            text("root_cause", "The class of its innermost exception"),
            text("message", "Its text with any stack trace, with secrets masked").lazy()),
        scope ->
            new TableSpec.Scan(
                scope.opened().textLogs().stream()
                    .map(
                        log ->
                            new TableSpec.Numbered(
                                log.lines().count(),
                                () -> {
                                  Lines lines = log.lines();
                                  return new TableOf<Long>("", "")
                                      .text("log", "", row -> log.name())
                                      .position("entry", "", row -> row + 1)
                                      .position("line", "", lines::line)
                                      .time("time", "", lines::time)
                                      .text("level", "", row -> lines.level(row).name())
                                      .text("node", "", log.nodes()::apply)
                                      .position(
                                          "partition",
                                          "",
                                          row ->
                                              lines.partition(row) > 0 ? lines.partition(row) : -1)
                                      .text("logger", "", lines::logger)
                                      .text("meaning", "", lines::event)
                                      .text("root_cause", "", lines::rootCause)
                                      .text("message", "", log::text);
                                }))
                    .toList()));
  }

  private static TableSpec settings() {
    return new TableSpec.Scanned(
        "settings",
        "Each place where a known setting is given",
        List.of(
            text("name", "The setting"),
            text("value", "As it is written"),
            text("node", "NULL where it holds for all"),
            text("file", "Where it is given"),
            place("line", "In which line"),
            ColumnSpec.of("in_force", ColumnSpec.Type.FLAG, "Whether it takes effect"),
            text("standing", "Why, or why not")),
        scope ->
            TableSpec.Scan.of(
                new TableOf<Configured.Setting>("", "")
                    .text("name", "", Configured.Setting::name)
                    .text("value", "", Configured.Setting::text)
                    .text("node", "", Configured.Setting::node)
                    .text("file", "", Configured.Setting::file)
                    .position("line", "", one -> one.line() > 0 ? one.line() : -1)
                    .flag("in_force", "", Configured.Setting::isInForce)
                    .text("standing", "", Configured.Setting::standing),
                scope.opened().sources(Configured.class).stream()
                    .flatMap(one -> one.settings().stream())
                    .toList()));
  }

  private static TableSpec findings() {
    return new TableSpec.Scanned(
        "findings",
        "What the analysis finds",
        List.of(
            text("ref", "Its name in the analysis"),
            text("id", "That of its rule"),
            text("reason", "Which of the rule's causes it is"),
            text("severity", "info, warning or error"),
            text("subject", "What it is about first"),
            text("summary", "What was found"),
            text("remedy", "What to do"),
            time("began", "When it began"),
            time("ended", "When it was last seen"),
            ColumnSpec.of("figures", ColumnSpec.Type.JSON, "Its numbers by name")),
        scope ->
            TableSpec.Scan.of(
                new TableOf<Finding>("", "")
                    .text("ref", "", Finding::ref)
                    .text("id", "", Finding::id)
                    .text("reason", "", one -> one.reason().orElse(""))
                    .text("severity", "", one -> one.severity().label())
                    .text(
                        "subject",
                        "",
                        one ->
                            one.subjects().stream().map(Subject::describe).findFirst().orElse(""))
                    .text("summary", "", Finding::summary)
                    .text("remedy", "", Finding::remedy)
                    .time("began", "", one -> one.span().map(Span::from).orElse(-1L))
                    .time("ended", "", one -> one.span().map(Span::to).orElse(-1L))
                    .column("figures", "", Unit.TEXT, Finding::figures),
                scope.analysis().get().findings()));
  }

  @Override
  public List<SavedQuery> queries(Optional<Case> opened) {
    return Stream.of(
            Stream.of(
                    new SavedQuery(
                        "Which kinds of record take the bytes?",
                        "SELECT value_type, intent, count(*) AS records, sum(bytes) AS bytes\nFROM records\nGROUP BY ALL\nORDER BY bytes DESC"),
                    new SavedQuery(
                        "How much is written each minute?",
                        "SELECT time_bucket(INTERVAL 1 MINUTE, time) AS minute, sum(bytes) AS bytes\nFROM batches\nGROUP BY ALL\nORDER BY minute"),
                    new SavedQuery(
                        "Which batches come closest to their limit?",
                        "SELECT log, batch, time, records, charged_bytes,\n  round(100 * charged_bytes / limit_bytes, 1) AS percent\nFROM batches\nORDER BY charged_bytes / limit_bytes DESC\nLIMIT 50"),
                    new SavedQuery(
                        "When did a log stand still?",
                        "SELECT log, position, time,\n  epoch_ms(time) - epoch_ms(lag(time) OVER (PARTITION BY log ORDER BY batch)) AS pause_ms\nFROM batches\nORDER BY pause_ms DESC\nLIMIT 20"))
                .filter(unused -> opened.map(one -> !one.logs().isEmpty()).orElse(true)),
            Stream.of(
                    new SavedQuery(
                        "Which rows of the state are the largest?",
                        "SELECT store, family, key, value_bytes\nFROM state\nORDER BY value_bytes DESC\nLIMIT 50"))
                .filter(unused -> opened.map(one -> !one.stores().isEmpty()).orElse(true)),
            Stream.of(
                    new SavedQuery(
                        "Who logs the warnings and errors?",
                        "SELECT logger, level, root_cause, count(*) AS entries, min(time) AS first, max(time) AS last\nFROM log_lines\nWHERE level IN ('WARN', 'ERROR', 'FATAL')\nGROUP BY ALL\nORDER BY entries DESC"))
                .filter(unused -> opened.map(one -> !one.textLogs().isEmpty()).orElse(true)))
        .flatMap(some -> some)
        .toList();
  }
}
