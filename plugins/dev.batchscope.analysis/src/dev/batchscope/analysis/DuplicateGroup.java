package dev.batchscope.analysis;

import dev.batchscope.core.payload.Copies;
import dev.batchscope.core.payload.Origin;
import java.util.ArrayList;
import java.util.List;

/** The copies of one payload. */
final class DuplicateGroup {
  private static final int MOST_EXAMPLES = 5;

  final List<Copies.Copy> examples = new ArrayList<>();
  long copies;
  long storeCopies;
  long sent;
  long fetched;

  void add(Copies.Copy copy, boolean inLog) {
    if (inLog ? copies < MOST_EXAMPLES : storeCopies == 0) {
      examples.add(copy);
    }
    copies += inLog ? 1 : 0;
    storeCopies += inLog ? 0 : 1;
    sent += copy.origin() == Origin.SENT ? 1 : 0;
    fetched += copy.origin() == Origin.FETCHED ? 1 : 0;
  }

  Copies.Copy first() {
    return examples.get(0);
  }

  int payloadBytes() {
    return first().bytes();
  }

  long redundantBytes() {
    return Math.max(copies - 1, 0) * payloadBytes();
  }

  /** Orders groups by their redundant bytes in logs, then by those in stores. */
  long weight() {
    return redundantBytes() > 0 ? redundantBytes() : -Long.MAX_VALUE + storeCopies * payloadBytes();
  }

  boolean isResent() {
    return sent > 1;
  }

  boolean byDesign() {
    return !isResent();
  }
}
