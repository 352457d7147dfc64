package dev.batchscope.core.browse;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Numbers the records or the batches of several logs from 0, one log after another. */
public final class Numbering {
  /** Readers take memory, and a case may have thousands of logs. */
  private static final int MAX_OPEN_LOGS = 32;

  private final List<Log> logs;
  private final Starts starts;

  public Numbering(List<Log> logs, ToLongFunction<Log> count) {
    this.logs = logs.stream().filter(log -> count.applyAsLong(log) > 0).toList();
    starts = new Starts(this.logs, count);
  }

  public long count() {
    return starts.count();
  }

  /** The number of one of a log's own, or -1 when the log is not among these. */
  public long numberOf(Log log, long own) {
    int place = logs.indexOf(log);
    return place < 0 ? -1 : starts.of(place) + own;
  }

  /** The numbers of those that are chosen in each log. */
  public LongStream select(Function<Log, LongStream> chosen) {
    return IntStream.range(0, logs.size())
        .asLongStream()
        .flatMap(
            place -> chosen.apply(logs.get((int) place)).map(own -> starts.of((int) place) + own));
  }

  /** The columns of all logs. Each system's own stay empty for the others. For one thread. */
  public TableOf<Long> columns(String id, Function<Log, TableOf<Long>> ofLog) {
    Set<List<Object>> sorts = new HashSet<>();
    List<Table.Heading> headings =
        TableOf.merged(
            logs.stream()
                .filter(log -> sorts.add(List.of(log.system(), log.sizesExact())))
                .map(ofLog));
    record Cells(TableOf<Long> table, List<Function<Long, Value>> byColumn) {}
    var open = new Int2ObjectOpenHashMap<Cells>();
    IntFunction<Cells> cellsOf =
        place -> {
          if (!open.containsKey(place)) {
            if (open.size() == MAX_OPEN_LOGS) {
              open.clear();
            }
            TableOf<Long> table = ofLog.apply(logs.get(place));
            open.put(
                place,
                new Cells(
                    table, headings.stream().map(heading -> table.cell(heading.id())).toList()));
          }
          return open.get(place);
        };
    var all = new TableOf<Long>(id, "");
    for (int number = 0; number < headings.size(); number++) {
      int column = number;
      if (logs.size() > 1 && column == (headings.get(0).unit() == Unit.MARK ? 1 : 0)) {
        all.text("log", "Log", item -> logs.get(starts.placeOf(item)).name());
      }
      all.column(
          headings.get(column),
          item -> {
            int place = starts.placeOf(item);
            return cellsOf.apply(place).byColumn().get(column).apply(item - starts.of(place));
          });
    }
    return all.leadingTo(
        item -> cellsOf.apply(starts.placeOf(item)).table().refOf(starts.rowOf(item)));
  }
}
