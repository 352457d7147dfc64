package dev.batchscope.ui.widget.grid;

import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The sum and the largest value of each column that makes a total, by the column's id. */
public record Totals(Map<String, LongSummaryStatistics> byColumn) {
  public static final Totals NONE = new Totals(Map.of());

  public static Totals of(Table table) {
    Map<String, LongSummaryStatistics> sums = new HashMap<>();
    for (int number = 0; number < table.headings().size(); number++) {
      int column = number;
      if (table.headings().get(column).isSummed() && table.rows().size() > 1) {
        sums.put(
            table.headings().get(column).id(),
            table.rows().stream()
                .mapToLong(row -> amountOf(row.cells().get(column)))
                .summaryStatistics());
      }
    }
    return new Totals(sums);
  }

  /** It reads only the columns that are summed. */
  public static Totals of(TableOf<Long> columns, LongStream items, Progress progress) {
    List<String> ids =
        columns.headings().stream().filter(Table.Heading::isSummed).map(Table.Heading::id).toList();
    List<Function<Long, Value>> cells = ids.stream().map(columns::cell).toList();
    List<LongSummaryStatistics> sums = ids.stream().map(id -> new LongSummaryStatistics()).toList();
    items
        .limit(ids.isEmpty() ? 0 : Long.MAX_VALUE)
        .boxed()
        .forEach(
            item -> {
              progress.check();
              for (int column = 0; column < cells.size(); column++) {
                sums.get(column).accept(amountOf(cells.get(column).apply(item)));
              }
            });
    return new Totals(IntStream.range(0, ids.size()).boxed().collect(toMap(ids::get, sums::get)));
  }

  private static long amountOf(Value cell) {
    return Math.max(0, cell.number());
  }

  Optional<LongSummaryStatistics> of(Table.Heading column) {
    return Optional.ofNullable(byColumn.get(column.id()));
  }
}
