package dev.batchscope.sql;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SqlScope;
import dev.batchscope.core.sql.TableSpec;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.jspecify.annotations.Nullable;

/** Gives the engine a case's tables: each is a view on a function that reads it in place. */
final class TableFunctions implements AutoCloseable {
  private final SqlScope scope;
  private final List<TableScan> scans = new ArrayList<>();

  /** The engine would hand it on as text with a stack trace, so the original is kept. */
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  TableFunctions(SqlScope scope) {
    this.scope = scope;
  }

  void declare(Connection connection, List<TableSpec> tables) throws SQLException {
    List<String> scanned = new ArrayList<>();
    List<String> views = new ArrayList<>();
    for (TableSpec table : tables) {
      if (table instanceof TableSpec.Scanned spec) {
        scanned.add(definitionOf(table, register(connection, spec)));
      } else {
        views.add(definitionOf(table, ((TableSpec.View) table).sql()));
      }
    }
    try (Statement define = connection.createStatement()) {
      for (String definition : Stream.concat(scanned.stream(), views.stream()).toList()) {
        define.execute(definition);
      }
    }
  }

  private static String definitionOf(TableSpec table, String select) {
    return "CREATE VIEW "
        + quoted(table.name())
        + table.columns().stream()
            .map(column -> quoted(column.name()))
            .collect(joining(", ", " (", ")"))
        + " AS "
        + select;
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /**
   * The engine passes no filter to a table function. So a lazy column is a scalar one, which runs
   * after the filters.
   */
  private String register(Connection connection, TableSpec.Scanned table) throws SQLException {
    var scan = new TableScan(table, scope, thrown -> failure.compareAndSet(null, thrown));
    String name = "batchscope_" + scans.size();
    scans.add(scan);
    try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction()) {
      function.withName(name).withProjectionPushdown().withFunction(scan).register(connection);
    }
    if (table.columns().stream().anyMatch(ColumnSpec::isLazy)) {
      try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
        function
            .withName(name + "_cell")
            .withParameters(DuckDBColumnType.BIGINT, DuckDBColumnType.BIGINT)
            .withReturnType(DuckDBColumnType.VARCHAR)
            .withVectorizedFunction(scan::readLazily)
            .register(connection);
      }
    }
    return IntStream.range(0, table.columns().size())
        .mapToObj(
            number -> {
              ColumnSpec column = table.columns().get(number);
              String read =
                  column.isLazy()
                      ? name + "_cell(" + number + ", " + TableScan.ROW + ")"
                      : "c" + number;
              return column.type() == ColumnSpec.Type.TIME
                  ? "make_timestamp_ms(" + read + ")"
                  : read + "::" + column.type().sql();
            })
        .collect(joining(", ", "SELECT ", " FROM " + name + "()"));
  }

  List<String> caveats() {
    return scans.stream().flatMap(scan -> scan.caveat().stream()).distinct().toList();
  }

  void rethrowFailure() {
    Throwable thrown = failure.get();
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown instanceof RuntimeException unchecked) {
      throw unchecked;
    }
  }

  @Override
  public void close() {
    scans.forEach(TableScan::close);
  }
}
