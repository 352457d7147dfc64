package dev.batchscope.core.sql;

/**
 * A column that SQL sees.
 *
 * @param cell the id of the cell that fills it
 * @param isLazy whether it is read from the input, and so only for the rows that a query keeps
 */
public record ColumnSpec(String name, Type type, String doc, String cell, boolean isLazy) {
  /** An empty text, and -1 for a key, a place or a time, read as NULL. */
  public enum Type {
    TEXT("VARCHAR"),
    NUMBER("BIGINT"),
    /** A position, a line or another ordinal. */
    PLACE("BIGINT"),
    /** A type of its own lets a result tell a key from a count, whatever the query calls it. */
    KEY("UBIGINT"),
    TIME("TIMESTAMP"),
    FLAG("BOOLEAN"),
    JSON("JSON");

    private final String sql;

    Type(String sql) {
      this.sql = sql;
    }

    public String sql() {
      return sql;
    }
  }

  public static ColumnSpec of(String name, Type type, String doc) {
    return new ColumnSpec(name, type, doc, name, false);
  }

  public static ColumnSpec text(String name, String doc) {
    return of(name, Type.TEXT, doc);
  }

  public static ColumnSpec number(String name, String doc) {
    return of(name, Type.NUMBER, doc);
  }

  public static ColumnSpec place(String name, String doc) {
    return of(name, Type.PLACE, doc);
  }

  public static ColumnSpec key(String name, String doc) {
    return of(name, Type.KEY, doc);
  }

  public static ColumnSpec time(String name, String doc) {
    return of(name, Type.TIME, doc);
  }

  /** The same, filled by a cell with another id. */
  public ColumnSpec from(String id) {
    return new ColumnSpec(name, type, doc, id, isLazy);
  }

  /** Only a table of numbered rows can have such a column, and only of text or JSON. */
  public ColumnSpec lazy() {
    return new ColumnSpec(name, type, doc, cell, true);
  }
}
