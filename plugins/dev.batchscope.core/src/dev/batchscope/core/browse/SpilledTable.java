package dev.batchscope.core.browse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Models;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/**
 * A table of texts and whole numbers that is kept in the cache, since it may have millions of rows.
 * Each row leads to the entity in its column {@code key}. Threads may share it.
 */
public final class SpilledTable implements Models.Spilled {
  /** The column of the time by which a range selects rows. */
  public static final String SINCE = "since";

  private static final long NIL = Long.MIN_VALUE;

  private final Layout layout = new Layout("rows");
  private final List<Table.Heading> headings;
  private final List<Column> columns;
  private final String note;
  private final Index index;

  /** {@code source} hands each item to the consumer that it is given. */
  public <T> SpilledTable(
      Case opened, TableOf<T> table, String note, Consumer<Consumer<T>> source) {
    this.note = note;
    headings = table.headings();
    columns = headings.stream().map(heading -> layout.column(heading.id())).toList();
    index =
        opened
            .cache()
            .scratchIndex(
                writer -> {
                  try (IndexPart part = writer.part(0)) {
                    TableWriter rows = part.table(layout);
                    source.accept(item -> write(table.row(item), rows));
                  }
                });
  }

  private void write(Table.Row row, TableWriter rows) {
    for (int column = 0; column < columns.size(); column++) {
      Value cell = row.cells().get(column);
      if (isText(headings.get(column))) {
        byte[] text = cell.text().getBytes(UTF_8);
        rows.setText(columns.get(column), text, 0, text.length);
      } else {
        rows.set(columns.get(column), cell.isNil() ? NIL : cell.number());
      }
    }
    rows.endRow();
  }

  private static boolean isText(Table.Heading heading) {
    return !heading.unit().isNumeric() && heading.unit() != Unit.TIME;
  }

  public long count() {
    return index.rows(layout);
  }

  /** What the reader must know, such as that the list is incomplete. */
  public String note() {
    return note;
  }

  /** Items are the rows' numbers. For one thread. */
  public TableOf<Long> columns(String id) {
    var table = new TableOf<Long>(id, "");
    for (int column = 0; column < columns.size(); column++) {
      Table.Heading heading = headings.get(column);
      if (isText(heading)) {
        LongFunction<String> texts = index.textReader(columns.get(column));
        table.column(heading, row -> new Value.Text(texts.apply(row)));
      } else {
        ColumnReader numbers = index.reader(columns.get(column));
        table.column(
            heading,
            row ->
                numbers.get(row) == NIL
                    ? Value.nil()
                    : heading.unit() == Unit.ID
                        ? new Value.Key(numbers.get(row))
                        : new Value.Whole(numbers.get(row)));
      }
    }
    Function<Long, Value> key = table.cell("key");
    return table.leadingTo(row -> new Ref.ToEntity(key.apply(row).number()));
  }

  /**
   * The rows that a filter leaves. A word must be in some cell, and {@code COLUMN:VALUE} be that
   * cell.
   */
  public LongStream matching(String filter, Range times, Progress progress) {
    TableOf<Long> table = columns("");
    Function<Long, Value> since = table.cell(SINCE);
    LongStream rows =
        LongStream.range(0, count())
            .filter(
                row -> {
                  progress.check();
                  return times.equals(Range.ALL)
                      || (!since.apply(row).isNil() && times.contains(since.apply(row).number()));
                });
    for (FilterTerm term : FilterTerm.parse(filter)) {
      rows = rows.filter(test(term, table));
    }
    return rows;
  }

  private LongPredicate test(FilterTerm term, TableOf<Long> table) {
    if (term.name().isEmpty()) {
      String wanted = term.value().toLowerCase(Locale.ROOT);
      return row ->
          table.row(row).cells().stream()
              .anyMatch(cell -> textOf(cell).toLowerCase(Locale.ROOT).contains(wanted));
    }
    List<String> ids = headings.stream().map(Table.Heading::id).toList();
    Function<Long, Value> cell =
        table.cell(
            ids.stream()
                .filter(term.name()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "There is no term '"
                                + term.name()
                                + ":'. This list has "
                                + String.join(", ", ids)
                                + ".")));
    return row -> textOf(cell.apply(row)).equals(term.value());
  }

  private static String textOf(Value cell) {
    return cell instanceof Value.Key || cell instanceof Value.Whole
        ? Long.toString(cell.number())
        : cell.text();
  }

  @Override
  public void close() {
    index.close();
  }
}
