package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Unit;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The records of an excerpt over time, stacked by the groups of a dimension. */
public final class StackedActivity {
  /** A chart has this many colours that can be told apart. */
  public static final int MAX_GROUPS = 5;

  private final Excerpt excerpt;
  private final List<String> names;
  private final Bars bars;
  private final long[][] records;
  private final long[][] bytes;

  /** The excerpt's range must be bounded. All groups but the named ones are stacked as one. */
  public StackedActivity(
      Excerpt excerpt, Dimension dimension, List<String> groups, Progress progress) {
    this.excerpt = excerpt;
    names = groups;
    bars = new Bars(excerpt.times());
    records = new long[groups.size() + 1][bars.count()];
    bytes = new long[groups.size() + 1][records[0].length];
    excerpt.logs().forEach(log -> add(log, dimension.reader().apply(log), progress));
  }

  private void add(Log log, Dimension.Reader reader, Progress progress) {
    Records rows = log.records();
    var places = new Object2IntOpenHashMap<String>();
    names.forEach(name -> places.put(name, places.size()));
    var group = new int[1];
    ObjLongConsumer<String> choose =
        (name, unused) -> group[0] = Math.min(group[0], places.getOrDefault(name, group[0]));
    for (long row = 0; row < rows.count(); row++) {
      progress.check();
      long time = rows.time(row);
      if (excerpt.times().contains(time)) {
        group[0] = names.size();
        reader.read(row, choose);
        int place = bars.placeOf(time);
        records[group[0]][place]++;
        bytes[group[0]][place] += rows.bytes(row);
      }
    }
  }

  public Chart byCount() {
    return chart("records", "Records", Unit.COUNT, records);
  }

  public Chart byBytes() {
    return chart("bytes", "Bytes", Unit.BYTES, bytes);
  }

  private Chart chart(String id, String measure, Unit unit, long[][] amounts) {
    return new Chart(
        id,
        measure + " in each " + Words.duration((double) bars.millis()),
        "",
        new Chart.Axis("", Unit.TIME, false),
        new Chart.Axis("", unit, false),
        IntStream.range(0, amounts.length)
            .filter(group -> group < names.size() || LongStream.of(amounts[group]).sum() > 0)
            .mapToObj(
                group ->
                    bars.series(group < names.size() ? names.get(group) : "others", amounts[group]))
            .toList(),
        List.of());
  }
}
