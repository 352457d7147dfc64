package dev.batchscope.ui.view;

import dev.batchscope.ui.model.Scope;
import java.util.ArrayDeque;
import java.util.Deque;

/** The stops that Back and Forward return to. */
final class History {
  private static final int MAX_STOPS = 100;

  private final Deque<Stop> back = new ArrayDeque<>();
  private final Deque<Stop> forward = new ArrayDeque<>();

  record Stop(View view, Place place, Scope.Choice scope) {}

  /** The user has gone on from a stop. */
  void leave(Stop stop) {
    forward.clear();
    if (!stop.equals(back.peek())) {
      back.push(stop);
    }
    if (back.size() > MAX_STOPS) {
      back.removeLast();
    }
  }

  boolean canGo(boolean backwards) {
    return !(backwards ? back : forward).isEmpty();
  }

  Stop go(boolean backwards, Stop from) {
    (backwards ? forward : back).push(from);
    return (backwards ? back : forward).pop();
  }

  void clear() {
    back.clear();
    forward.clear();
  }
}
