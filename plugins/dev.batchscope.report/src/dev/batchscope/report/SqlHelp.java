package dev.batchscope.report;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.TableSpec;
import java.util.List;
import java.util.Locale;

/** What SQL can be asked, for people and for scripts. */
public final class SqlHelp {
  private SqlHelp() {}

  private record Column(TableSpec table, ColumnSpec spec) {}

  public static Table columns(List<TableSpec> tables) {
    return new TableOf<Column>("columns", "Columns")
        .text("table", "Table", one -> one.table().name())
        .text("column", "Column", one -> one.spec().name())
        .text("type", "Type", one -> one.spec().type().sql())
        .text("description", "Holds", one -> one.spec().doc())
        .of(
            tables.stream()
                .flatMap(table -> table.columns().stream().map(spec -> new Column(table, spec)))
                .toList());
  }

  public static String tablesAsText(List<TableSpec> tables) {
    return tables.stream()
        .map(
            table ->
                table.name()
                    + ": "
                    + table.doc()
                    + "\n"
                    + table.columns().stream()
                        .map(
                            column ->
                                String.format(
                                        Locale.ROOT,
                                        "  %-16s %-9s  %s",
                                        column.name(),
                                        column.type().sql(),
                                        column.doc())
                                    + "\n")
                        .collect(joining()))
        .collect(joining("\n"));
  }

  public static Table queries(List<SavedQuery> queries) {
    return new TableOf<SavedQuery>("queries", "Queries")
        .text("question", "Question", SavedQuery::name)
        .text("sql", "Query", SavedQuery::sql)
        .of(queries);
  }

  public static String queriesAsText(List<SavedQuery> queries) {
    return queries.stream()
        .map(
            query ->
                "-- "
                    + Words.printable(query.name())
                    + "\n"
                    + query.sql().lines().map(Words::printable).collect(joining("\n", "", "\n")))
        .collect(joining("\n"));
  }
}
