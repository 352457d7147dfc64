package dev.batchscope.core.sql;

import dev.batchscope.core.result.TableOf;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A table that SQL sees. It exists in every case, and is empty where the inputs have nothing for
 * it.
 */
public sealed interface TableSpec {
  String name();

  String doc();

  List<ColumnSpec> columns();

  /**
   * A table that is read in place. {@code scan} is called once for a query, and only if that uses
   * the table.
   */
  record Scanned(String name, String doc, List<ColumnSpec> columns, Function<SqlScope, Scan> scan)
      implements TableSpec {}

  /** A SELECT over scanned tables, which gives the columns in their order. */
  record View(String name, String doc, List<ColumnSpec> columns, String sql) implements TableSpec {}

  /** {@code caveat} says why the table may lack rows, or is empty. */
  record Scan(List<? extends Part> parts, String caveat) {
    public Scan(List<? extends Part> parts) {
      this(parts, "");
    }

    public static <T> Scan of(TableOf<T> cells, List<T> items) {
      return new Scan(List.of(new Streamed<>(cells, items::stream)));
    }
  }

  /** Some rows, which one thread reads. */
  sealed interface Part {}

  /** The rows from 0 on. {@code cells} is called by each thread that reads some of them. */
  record Numbered(long count, Supplier<TableOf<Long>> cells) implements Part {}

  /** Rows that can only be read in order. Their stream is closed. */
  record Streamed<T>(TableOf<T> cells, Supplier<Stream<T>> items) implements Part {}
}
