package dev.batchscope.sql;

import dev.batchscope.core.io.TempFiles;
import dev.batchscope.core.sql.SqlEngine;
import dev.batchscope.core.sql.SqlScope;
import dev.batchscope.core.sql.TableSpec;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBDriver;

/** A DuckDB in memory that can reach nothing but a case's tables. */
final class Database {
  private static final long POLL_MILLIS = 50;

  /**
   * The defaults would download extensions, and streaming would lose the error of a failing query.
   */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "autoinstall_known_extensions",
          "false",
          "autoload_known_extensions",
          "false",
          "allow_community_extensions",
          "false",
          "enable_external_access",
          "false",
          "jdbc_stream_results",
          "false",
          "memory_limit",
          "256MB",
          "max_temp_directory_size",
          "20GB");

  private static final int MAX_THREADS = 4;

  private final Connection connection;
  private final SqlScope scope;
  private final TableFunctions functions;

  private Database(Connection connection, SqlScope scope) {
    this.connection = connection;
    this.scope = scope;
    functions = new TableFunctions(scope);
  }

  static <T> T run(
      String sql, List<TableSpec> tables, SqlScope scope, Function<SqlEngine.Answer, T> reader) {
    QueryText text = QueryText.of(sql);
    scope.progress().begin("Running the query");
    // What spills is customer data, so it goes to the cache.
    Path spill = TempFiles.beside(scope.opened().cache().folder("scratch").resolve("sql"));
    var properties = new Properties();
    properties.putAll(SETTINGS);
    properties.put(
        "threads",
        Integer.toString(Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors())));
    properties.put("temp_directory", spill.toString());
    try (Connection connection = new DuckDBDriver().connect("jdbc:duckdb:", properties)) {
      return new Database(connection, scope).answer(text, tables, reader);
    } catch (SQLException failure) {
      throw text.explain(failure);
    } finally {
      FileUtils.deleteQuietly(spill.toFile());
    }
  }

  private <T> T answer(QueryText text, List<TableSpec> tables, Function<SqlEngine.Answer, T> reader)
      throws SQLException {
    try (functions;
        Statement setUp = connection.createStatement()) {
      functions.declare(connection, tables);
      setUp.execute(
          "SET GLOBAL TimeZone = 'UTC'; SET errors_as_json = true; SET lock_configuration = true");
      text.refuseUnlessItOnlyReads(connection);
      ResultTable result;
      try (PreparedStatement bound = connection.prepareStatement(text.sql())) {
        result = new ResultTable(connection, bound.getMetaData());
      }
      try (PreparedStatement filling = connection.prepareStatement(result.definition())) {
        filling.setString(1, text.sql());
        executeUntilCancelled(filling);
      }
      return reader.apply(result.read(functions.caveats(), scope.progress()));
    } catch (SQLException failure) {
      scope.progress().check();
      functions.rethrowFailure();
      throw failure;
    }
  }

  private void executeUntilCancelled(PreparedStatement statement) throws SQLException {
    ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
    try {
      ScheduledFuture<?> polling =
          watcher.scheduleWithFixedDelay(
              () -> cancelIfAsked(statement), 0, POLL_MILLIS, TimeUnit.MILLISECONDS);
      statement.execute();
      polling.cancel(false);
    } finally {
      watcher.shutdownNow();
    }
  }

  private void cancelIfAsked(Statement statement) {
    try {
      if (scope.progress().isCancelled()) {
        statement.cancel();
      }
    } catch (SQLException finished) {
      // The query has ended meanwhile.
    }
  }
}
