package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Top;
import dev.batchscope.core.Words;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import java.util.Collection;
import java.util.List;
import java.util.function.ToLongFunction;

/** Keeps a table short enough to read, and says so when rows are left out. */
public final class TableCut {
  public static final int MAX_ROWS = 50;

  private TableCut() {}

  /** The heaviest rows. {@code which} says what they are, such as "with the most jobs". */
  public static <T> Table heaviest(
      TableOf<T> columns, Collection<T> items, ToLongFunction<T> weight, String which) {
    if (items.size() <= MAX_ROWS) {
      return columns.of(items);
    }
    var top = new Top<T>(MAX_ROWS);
    items.forEach(item -> top.offer(weight.applyAsLong(item), item));
    return first(columns, top.items(), items.size(), which);
  }

  /** The first rows of a ranking, which has {@code count} places in all. */
  public static <T> Table first(TableOf<T> columns, List<T> ranked, long count, String which) {
    return first(columns, ranked, count, which, MAX_ROWS);
  }

  static <T> Table first(TableOf<T> columns, List<T> ranked, long count, String which, int most) {
    Table table = columns.of(ranked.stream().limit(most).toList());
    return count <= table.rows().size()
        ? table
        : table.withNote(
            "Of "
                + Words.count(count, "row")
                + ", these are the "
                + table.rows().size()
                + " "
                + which
                + ".");
  }

  /** Puts a note before the one that a cut has left. */
  public static Table noted(String note, Table table) {
    return table.withNote((note + " " + table.note()).strip());
  }
}
