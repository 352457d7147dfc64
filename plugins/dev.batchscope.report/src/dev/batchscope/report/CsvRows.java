package dev.batchscope.report;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.Unit;
import dev.batchscope.report.text.Cells;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** CSV with plain numbers and ISO times. Text stays text in a spreadsheet. */
final class CsvRows implements RowFormat.Rows {
  private final List<Table.Heading> headings;
  private final CSVPrinter printer;

  CsvRows(List<Table.Heading> headings, Writer out) throws IOException {
    this.headings = headings;
    printer = new CSVPrinter(out, CSVFormat.RFC4180.builder().setRecordSeparator('\n').get());
    printer.printRecord(headings.stream().map(Table.Heading::id));
  }

  @Override
  public void write(Table.Row row, Value more) throws IOException {
    printer.printRecord(
        IntStream.range(0, headings.size())
            .mapToObj(column -> field(row.cells().get(column), headings.get(column).unit())));
  }

  private static String field(Value cell, Unit unit) {
    if (cell instanceof Value.Whole || cell instanceof Value.Key) {
      if (unit == Unit.TIME) {
        return cell.number() == -1 ? "" : Instant.ofEpochMilli(cell.number()).toString();
      }
      return Long.toString(cell.number());
    }
    if (cell instanceof Value.Decimal decimal && Double.isFinite(decimal.value())) {
      return !decimal.digits().isEmpty()
          ? decimal.digits()
          : BigDecimal.valueOf(decimal.value()).round(MathContext.DECIMAL32).toPlainString();
    }
    if (unit == Unit.TREND) {
      return cell.values().stream()
          .map(number -> Long.toString(number.number()))
          .collect(joining(" "));
    }
    String text =
        unit == Unit.TEXT && (cell instanceof Value.Fields || cell instanceof Value.Items)
            ? Words.printable(JsonValues.text(cell))
            : cell instanceof Value.Flag ? Boolean.toString(cell.isTrue()) : Cells.show(cell, unit);
    return Cells.noFormula(text);
  }

  @Override
  public void close() throws IOException {
    printer.flush();
  }
}
