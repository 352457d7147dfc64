package dev.batchscope.core.browse;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import java.util.stream.IntStream;

/** A bounded range of time, cut into the bars of a chart. */
record Bars(Range span) {
  private static final int MAX_COUNT = 160;

  long millis() {
    return (span.to() - span.from()) / MAX_COUNT + 1;
  }

  int count() {
    return placeOf(span.to()) + 1;
  }

  int placeOf(long time) {
    return (int) ((time - span.from()) / millis());
  }

  /** Each bar leads to its time. */
  Chart.Series series(String name, long[] amounts) {
    return new Chart.Series(
        name,
        Chart.Shape.BARS,
        IntStream.range(0, amounts.length)
            .mapToObj(
                place -> {
                  long from = span.from() + place * millis();
                  return new Chart.Point(
                      from + millis() / 2.0,
                      (double) amounts[place],
                      new Ref.ToTime(new Span(from, from + millis() - 1)));
                })
            .toList());
  }
}
