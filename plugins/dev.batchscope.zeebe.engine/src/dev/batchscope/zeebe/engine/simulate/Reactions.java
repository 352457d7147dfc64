package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.zeebe.model.command.Checker;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;

/**
 * What clients and checkers do differently under a run's settings: arrivals of one log that fall
 * away, and others in their place.
 */
final class Reactions {
  /**
   * Something that arrives. {@code row} is the logged record that it is like, and {@code copy} its
   * number under more load.
   */
  sealed interface Arrival {
    double time();

    long row();

    int copy();
  }

  /** The logged arrival that begins at the row, once more or at another time. */
  record Logged(double time, long row, int copy) implements Arrival {}

  /**
   * A command with one result, of which the log has no example. A client sends it unless it has a
   * checker.
   */
  record MadeUp(
      double time,
      long row,
      int copy,
      Optional<Checker> checker,
      long commandLength,
      long resultLength)
      implements Arrival {}

  private final LongSet dropped = new LongOpenHashSet();
  private final PriorityQueue<Arrival> added =
      new PriorityQueue<>(Comparator.comparingDouble(Arrival::time));

  void drop(long row) {
    dropped.add(row);
  }

  boolean drops(long row) {
    return !dropped.isEmpty() && dropped.contains(row);
  }

  boolean dropsAny() {
    return !dropped.isEmpty();
  }

  void add(Arrival arrival) {
    added.add(arrival);
  }

  /** When the next one arrives; infinite after the last. */
  double time() {
    return added.isEmpty() ? Double.POSITIVE_INFINITY : added.element().time();
  }

  /** All that arrive at the next time. */
  List<Arrival> take() {
    List<Arrival> next = new ArrayList<>();
    for (double now = time(); time() <= now; ) {
      next.add(added.remove());
    }
    return next;
  }
}
