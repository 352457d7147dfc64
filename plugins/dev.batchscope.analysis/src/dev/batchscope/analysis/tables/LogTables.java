package dev.batchscope.analysis.tables;

import static dev.batchscope.core.sql.ColumnSpec.key;
import static dev.batchscope.core.sql.ColumnSpec.number;
import static dev.batchscope.core.sql.ColumnSpec.place;
import static dev.batchscope.core.sql.ColumnSpec.text;
import static dev.batchscope.core.sql.ColumnSpec.time;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableSpec;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The records and batches of any system, as SQL sees them. */
final class LogTables {
  private static final ColumnSpec LOG =
      text("log", "The log's name. Of several copies of a log, each record comes once.");

  private LogTables() {}

  static TableSpec records(
      String name,
      String doc,
      List<TableProvider.RecordColumn> further,
      Function<Case, List<Log>> logs) {
    List<ColumnSpec> columns =
        Stream.of(
                Stream.of(
                    LOG,
                    place("position", "Its position or offset"),
                    time("time", "Its timestamp").from("timestamp"),
                    text("record_type", "Such as COMMAND or EVENT").from("recordType"),
                    text("value_type", "What it is about, such as JOB").from("valueType"),
                    text("intent", "Such as CREATED"),
                    key("key", "The entity that it is about"),
                    key("instance", "The instance or transaction that it belongs to"),
                    place("batch", "Its batch's number in the log, from 1"),
                    number("bytes", "Its stored size"),
                    number("charged_bytes", "What it adds to its batch's charged size")
                        .from("chargedBytes"),
                    place("source_position", "The position of the record that caused it")
                        .from("sourceRecordPosition")),
                further.stream().map(TableProvider.RecordColumn::spec),
                Stream.of(
                    ColumnSpec.of(
                            "value",
                            ColumnSpec.Type.JSON,
                            "Its value, with secrets masked. It is read from the input, so filter by other columns first.")
                        .lazy(),
                    ColumnSpec.of(
                            "record",
                            ColumnSpec.Type.JSON,
                            "The whole decoded record, with the value and all beside it")
                        .lazy()))
            .flatMap(some -> some)
            .toList();
    return new TableSpec.Scanned(
        name,
        doc,
        columns,
        scope ->
            scan(
                logs.apply(scope.opened()),
                log ->
                    new TableSpec.Numbered(
                        log.records().count(),
                        () -> {
                          TableOf<Long> cells =
                              Listings.records(log)
                                  .text("log", "", row -> log.name())
                                  .column(
                                      "value",
                                      "",
                                      Unit.CONTENT,
                                      row -> log.decode(row).get("value"))
                                  .column("record", "", Unit.CONTENT, log::decode);
                          further.stream()
                              .filter(column -> column.system().equals(log.system()))
                              .forEach(
                                  column ->
                                      cells.text(
                                          column.spec().cell(),
                                          "",
                                          column.cells().apply(log)::apply));
                          return cells;
                        })));
  }

  static TableSpec batches() {
    return new TableSpec.Scanned(
        "batches",
        "Every batch, which is what a size limit applies to",
        List.of(
            LOG,
            place("batch", "Its number in the log, from 1"),
            place("position", "That of its first record").from("firstPosition"),
            time("time", "That of its first record").from("timestamp"),
            number("records", "How many it holds"),
            number("bytes", "Its stored size"),
            number("charged_bytes", "What counts against the limit").from("chargedBytes"),
            number("limit_bytes", "The limit in force")),
        scope ->
            scan(
                counted(scope.opened()),
                log -> {
                  Limit limit = scope.options().limitOf(log);
                  return new TableSpec.Numbered(
                      log.batches().count(),
                      () ->
                          Listings.batches(log, limit)
                              .text("log", "", batch -> log.name())
                              .bytes("limit_bytes", "", batch -> limit.bytes()));
                }));
  }

  static List<Log> counted(Case opened) {
    return Excerpt.whole(opened).withoutDerived().logs();
  }

  private static TableSpec.Scan scan(List<Log> logs, Function<Log, TableSpec.Numbered> rows) {
    List<String> estimated = logs.stream().filter(log -> !log.sizesExact()).map(Log::name).toList();
    return new TableSpec.Scan(
        logs.stream().map(rows).toList(),
        estimated.isEmpty()
            ? ""
            : "The sizes of " + Words.listed(estimated, 3) + " are estimates.");
  }
}
