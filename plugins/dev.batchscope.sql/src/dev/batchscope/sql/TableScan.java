package dev.batchscope.sql;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SqlScope;
import dev.batchscope.core.sql.TableSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Reads one table for the engine, whose threads take one stretch of it after another. */
final class TableScan implements DuckDBTableFunction<Boolean, TableScan.Pass, TableScan.Reader> {
  /** The hidden column that holds a part's number above a row's. */
  static final String ROW = "place";

  private static final int ROW_BITS = 40;
  private static final long STRETCH_ROWS = 1 << 18;
  private static final int MAX_THREADS = 8;

  /** One pass over the table, with the columns that the query wants. */
  record Pass(List<Integer> columns, Queue<Supplier<Stretch<?>>> stretches) {}

  /** Some rows with their cells. {@code places} tells where a row lies. */
  record Stretch<T>(
      TableOf<T> cells, Iterator<T> items, ToLongFunction<T> places, Runnable release) {}

  /** The stretch that one thread is at. */
  static final class Reader {
    @Nullable Stretch<?> stretch;
  }

  private final TableSpec.Scanned table;
  private final SqlScope scope;
  private final Consumer<Throwable> failed;
  private final Queue<Stream<?>> opened = new ConcurrentLinkedQueue<>();
  private TableSpec.@Nullable Scan scan;

  TableScan(TableSpec.Scanned table, SqlScope scope, Consumer<Throwable> failed) {
    this.table = table;
    this.scope = scope;
    this.failed = failed;
  }

  private synchronized TableSpec.Scan scan() {
    if (scan == null) {
      scan = table.scan().apply(scope);
    }
    return scan;
  }

  synchronized Optional<String> caveat() {
    return Optional.ofNullable(scan)
        .map(TableSpec.Scan::caveat)
        .filter(text -> !text.isEmpty())
        .map(text -> table.name() + ": " + text);
  }

  @Override
  public Boolean bind(DuckDBTableFunctionBindInfo info) {
    // The engine asks for the first column when it wants none, so that is the cheapest.
    info.addResultColumn(ROW, DuckDBColumnType.BIGINT);
    for (int number = 0; number < table.columns().size(); number++) {
      info.addResultColumn("c" + number, Vectors.typeOf(table.columns().get(number).type()));
    }
    return true;
  }

  @Override
  public Pass init(DuckDBTableFunctionInitInfo info) {
    return watched(
        () -> {
          info.setMaxThreads(MAX_THREADS);
          List<? extends TableSpec.Part> parts = scan().parts();
          return new Pass(
              LongStream.range(0, info.getColumnCount())
                  .mapToObj(place -> (int) info.getColumnIndex(place) - 1)
                  .toList(),
              IntStream.range(0, parts.size())
                  .boxed()
                  .flatMap(number -> stretchesOf(parts.get(number), number))
                  .collect(Collectors.toCollection(ConcurrentLinkedQueue::new)));
        });
  }

  private Stream<Supplier<Stretch<?>>> stretchesOf(TableSpec.Part part, long number) {
    if (part instanceof TableSpec.Numbered rows) {
      return LongStream.iterate(0, from -> from < rows.count(), from -> from + STRETCH_ROWS)
          .mapToObj(
              from ->
                  () ->
                      new Stretch<>(
                          rows.cells().get(),
                          LongStream.range(from, Math.min(rows.count(), from + STRETCH_ROWS))
                              .iterator(),
                          row -> number << ROW_BITS | row,
                          () -> {}));
    }
    return Stream.of(() -> open((TableSpec.Streamed<?>) part));
  }

  private <T> Stretch<T> open(TableSpec.Streamed<T> part) {
    Stream<T> items = part.items().get();
    opened.add(items);
    return new Stretch<>(
        part.cells(),
        items.iterator(),
        item -> 0,
        () -> {
          if (opened.remove(items)) {
            items.close();
          }
        });
  }

  @Override
  public Reader localInit(DuckDBTableFunctionInitInfo info) {
    return new Reader();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter out) {
    Pass pass = call.getInitData();
    Reader reader = call.getLocalInitData();
    return watched(
        () -> {
          scope.progress().check();
          while (reader.stretch == null || !reader.stretch.items().hasNext()) {
            // A stream may hold a database open, and a table may have hundreds of streams.
            if (reader.stretch != null) {
              reader.stretch.release().run();
              reader.stretch = null;
            }
            Supplier<Stretch<?>> next = pass.stretches().poll();
            if (next == null) {
              return 0;
            }
            reader.stretch = next.get();
          }
          return fill(reader.stretch, pass.columns(), out);
        });
  }

  private <T> int fill(Stretch<T> stretch, List<Integer> wanted, DuckDBDataChunkWriter out) {
    int capacity = (int) out.capacity();
    List<T> items = new ArrayList<>(capacity);
    while (items.size() < capacity && stretch.items().hasNext()) {
      items.add(stretch.items().next());
    }
    for (int place = 0; place < wanted.size(); place++) {
      if (wanted.get(place) < 0) {
        Vectors.write(
            items,
            item -> new Value.Whole(stretch.places().applyAsLong(item)),
            ColumnSpec.Type.NUMBER,
            out.vector(place));
      } else {
        ColumnSpec column = table.columns().get(wanted.get(place));
        Vectors.write(items, stretch.cells().cell(column.cell()), column.type(), out.vector(place));
      }
    }
    return items.size();
  }

  /** Its arguments are a column's number and {@link #ROW}. */
  void readLazily(DuckDBDataChunkReader in, DuckDBWritableVector out) {
    watched(
        () -> {
          Map<Long, Function<Long, Value>> cells = new HashMap<>();
          for (long row = 0; row < in.rowCount(); row++) {
            scope.progress().check();
            ColumnSpec column = table.columns().get((int) in.vector(0).getLong(row));
            // An outer join leaves rows that are of no record.
            long place = in.vector(1).getLong(row, -1);
            String text =
                place < 0
                    ? ""
                    : Vectors.textOf(
                        cells
                            .computeIfAbsent(
                                place >>> ROW_BITS,
                                part ->
                                    ((TableSpec.Numbered) scan().parts().get(part.intValue()))
                                        .cells()
                                        .get()
                                        .cell(column.cell()))
                            .apply(place & ((1L << ROW_BITS) - 1)),
                        column.type());
            if (text.isEmpty()) {
              out.setNull(row);
            } else {
              out.setString(row, text);
            }
          }
          return true;
        });
  }

  private <T> T watched(Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException | Error thrown) {
      failed.accept(thrown);
      throw thrown;
    }
  }

  void close() {
    opened.forEach(Stream::close);
  }
}
