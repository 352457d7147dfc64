package dev.batchscope.core.index;

import java.util.ArrayList;
import java.util.List;

/** The columns of one table. Declare them in constants, before the first row is written. */
public final class Layout {
  private final String table;
  private final List<Column> columns = new ArrayList<>();

  public Layout(String table) {
    this.table = table;
  }

  /** A copy to which a format adds its own columns. */
  public Layout extended() {
    var copy = new Layout(table);
    copy.columns.addAll(columns);
    return copy;
  }

  /** A column of numbers, or of texts by their dictionary ids. */
  public Column column(String name) {
    return add(name, "");
  }

  public Column rowsOf(Layout other, String name) {
    return add(name, other.table);
  }

  private Column add(String name, String rowsOf) {
    var column = new Column(table, name, columns.size(), rowsOf);
    columns.add(column);
    return column;
  }

  String table() {
    return table;
  }

  List<Column> columns() {
    return columns;
  }
}
