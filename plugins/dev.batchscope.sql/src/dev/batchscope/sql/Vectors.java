package dev.batchscope.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.report.JsonValues;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBWritableVector;

/** Writes cells into the engine's vectors. */
final class Vectors {
  /** The engine counts in microseconds, which a timestamp in nanoseconds would overflow. */
  private static final long LAST_MILLIS = Long.MAX_VALUE / 1000 - 1;

  private Vectors() {}

  /** The view casts it to the column's own type, which is faster than writing that. */
  static DuckDBColumnType typeOf(ColumnSpec.Type type) {
    return type == ColumnSpec.Type.TEXT || type == ColumnSpec.Type.JSON
        ? DuckDBColumnType.VARCHAR
        : DuckDBColumnType.BIGINT;
  }

  /** It is empty for NULL. */
  static String textOf(Value cell, ColumnSpec.Type type) {
    return type == ColumnSpec.Type.JSON && !cell.isNil() ? JsonValues.text(cell) : cell.text();
  }

  static <T> void write(
      List<T> items, Function<T, Value> cell, ColumnSpec.Type type, DuckDBWritableVector vector) {
    if (typeOf(type) == DuckDBColumnType.VARCHAR) {
      // Most texts are names that recur.
      Map<String, byte[]> encoded = new HashMap<>();
      var texts = new byte[items.size()][];
      for (int row = 0; row < texts.length; row++) {
        String text = textOf(cell.apply(items.get(row)), type);
        if (!text.isEmpty()) {
          texts[row] = encoded.computeIfAbsent(text, unused -> text.getBytes(UTF_8));
        }
      }
      vector.setStringUtf8Batch(0, texts);
      return;
    }
    for (int row = 0; row < items.size(); row++) {
      Value value = cell.apply(items.get(row));
      long number = type == ColumnSpec.Type.FLAG ? (value.isTrue() ? 1 : 0) : value.number();
      if (value.isNil()
          || (number < 0 && type != ColumnSpec.Type.NUMBER)
          || (type == ColumnSpec.Type.TIME && number > LAST_MILLIS)) {
        vector.setNull(row);
      } else {
        vector.setLong(row, number);
      }
    }
  }
}
