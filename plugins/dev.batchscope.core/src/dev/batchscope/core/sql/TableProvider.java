package dev.batchscope.core.sql;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;

/** Adds tables to SQL. Register it as a component. */
public interface TableProvider {
  /** {@code recordColumns} are those that the installed systems add to the records. */
  List<TableSpec> tables(List<RecordColumn> recordColumns);

  /** Useful queries on them, for a case that they suit. Without a case it gives all. */
  default List<SavedQuery> queries(Optional<Case> opened) {
    return List.of();
  }

  /** The columns that its system adds to the table {@code records}. */
  default List<RecordColumn> recordColumns() {
    return List.of();
  }

  /** {@code cells} gives the reader of one of the system's logs, which is for one thread. */
  record RecordColumn(String system, ColumnSpec spec, Function<Log, LongFunction<String>> cells) {}
}
