package dev.batchscope.core.browse;

import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Unit;
import java.util.List;

/**
 * One strip of the timeline. Its points lead to what they stand for.
 *
 * @param chart its horizontal axis is the time, in UTC
 * @param whenEmpty what is said in place of a chart that has no point and no flag
 */
public record Track(Chart chart, String whenEmpty) {
  /** A track that only marks moments. */
  public static Track ofFlags(String id, String title, List<Chart.Flag> flags, String whenEmpty) {
    return new Track(
        new Chart(
            id,
            title,
            "",
            new Chart.Axis("", Unit.TIME, false),
            new Chart.Axis("", Unit.COUNT, false),
            List.of(),
            List.of(),
            flags),
        whenEmpty);
  }

  public boolean isEmpty() {
    return chart.flags().isEmpty()
        && chart.series().stream().allMatch(series -> series.points().isEmpty());
  }
}
