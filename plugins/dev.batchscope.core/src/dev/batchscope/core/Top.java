package dev.batchscope.core;

import java.util.List;
import java.util.PriorityQueue;
import java.util.function.LongUnaryOperator;

/** Keeps the few heaviest of any number of items. Of equal weights, the earlier ones stay. */
public final class Top<T> {
  private record Entry<T>(long weight, long arrival, T item) {}

  private final int capacity;
  private final PriorityQueue<Entry<T>> lightestFirst = new PriorityQueue<>(Top::compare);
  private long arrivals;

  public Top(int capacity) {
    this.capacity = capacity;
  }

  /** Lets a hot loop build an item only when it would be kept. */
  public boolean accepts(long weight) {
    return lightestFirst.size() < capacity
        || (capacity > 0 && weight > lightestFirst.element().weight());
  }

  public void offer(long weight, T item) {
    if (accepts(weight)) {
      lightestFirst.add(new Entry<>(weight, arrivals++, item));
      if (lightestFirst.size() > capacity) {
        lightestFirst.remove();
      }
    }
  }

  /** The heaviest first. */
  public List<T> items() {
    return lightestFirst.stream().sorted((a, b) -> compare(b, a)).map(Entry::item).toList();
  }

  /** The rows from 0 to {@code rows} with the greatest weights, the heaviest first. */
  public static List<Long> rows(
      long rows, int most, LongUnaryOperator weightOf, Progress progress) {
    var top = new Top<Long>(most);
    for (long row = 0; row < rows; row++) {
      progress.check();
      long weight = weightOf.applyAsLong(row);
      if (top.accepts(weight)) {
        top.offer(weight, row);
      }
    }
    return top.items();
  }

  private static int compare(Entry<?> a, Entry<?> b) {
    return a.weight() != b.weight()
        ? Long.compare(a.weight(), b.weight())
        : Long.compare(b.arrival(), a.arrival());
  }
}
