package dev.batchscope.core.browse;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Where each of some sources starts, when their rows are numbered from 0, one source after another.
 * No source may be empty.
 */
final class Starts {
  private final long[] starts;

  <T> Starts(List<T> sources, ToLongFunction<T> count) {
    starts = new long[sources.size() + 1];
    for (int place = 0; place < sources.size(); place++) {
      starts[place + 1] = starts[place] + count.applyAsLong(sources.get(place));
    }
  }

  long count() {
    return starts[starts.length - 1];
  }

  long of(int place) {
    return starts[place];
  }

  /** The place of the source that has a number. */
  int placeOf(long number) {
    int found = Arrays.binarySearch(starts, number);
    return found >= 0 ? found : -found - 2;
  }

  /** A number's row within its own source. */
  long rowOf(long number) {
    return number - starts[placeOf(number)];
  }
}
