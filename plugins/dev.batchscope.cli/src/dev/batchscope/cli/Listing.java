package dev.batchscope.cli;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Previews;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.JsonValues;
import dev.batchscope.report.RowFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import picocli.CommandLine.Option;

/** Writes a listing of any length, with a first column that says where each row is from. */
final class Listing {
  private static final int PREVIEW_CHARACTERS = 120;

  @Option(names = "--format", paramLabel = "text|jsonl|csv", description = "Default: text.")
  private RowFormat format = RowFormat.TEXT;

  boolean isText() {
    return format == RowFormat.TEXT;
  }

  /** A value in a column: the terminal shows how it begins, and CSV holds all of it. */
  String cell(Value value) {
    return isText() ? Previews.of(value, PREVIEW_CHARACTERS) : JsonValues.text(value);
  }

  boolean nests() {
    return format == RowFormat.JSONL;
  }

  /** A row, and what only JSON can hold besides. */
  record Line(Table.Row row, Value more) {
    Line ledBy(String... texts) {
      return new Line(
          new Table.Row(
              Stream.concat(Stream.of(texts).<Value>map(Value.Text::new), row.cells().stream())
                  .toList(),
              row.ref()),
          more);
    }
  }

  static Table.Heading heading(String id, String title) {
    return new Table.Heading(id, title, Unit.TEXT);
  }

  void write(
      List<Table.Heading> leading,
      List<Table.Heading> headings,
      Stream<Line> lines,
      Console console)
      throws IOException {
    try (RowFormat.Rows rows =
        format.open(Stream.concat(leading.stream(), headings.stream()).toList(), console.out())) {
      // Pushed rather than iterated, since an iterator would buffer a whole inner stream.
      lines.forEachOrdered(line -> Uncheck.run(() -> rows.write(line.row(), line.more())));
    }
  }

  /** Text says it in its headings, but the other formats have only ids there. */
  void warnOfEstimates(List<Log> logs, Console console) {
    logs.stream()
        .filter(log -> !isText() && !log.sizesExact())
        .forEach(log -> console.warn("The sizes of " + log.name() + " are estimates."));
  }
}
