package dev.batchscope.core.sql;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.Table;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs one query that only reads. */
public interface SqlEngine {
  /**
   * A whole result.
   *
   * @param rows they can be read once, and only while the reader runs
   * @param caveats why the tables that were used may lack rows
   */
  record Answer(
      List<Table.Heading> headings, long count, Stream<Table.Row> rows, List<String> caveats) {}

  /**
   * Throws an {@link InputException} with the engine's message and the place, for a query that is
   * wrong, forbidden or fails.
   */
  <T> T run(String sql, List<TableSpec> tables, SqlScope scope, Function<Answer, T> reader);
}
