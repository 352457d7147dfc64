package dev.batchscope.analysis;

import dev.batchscope.core.payload.Copies;
import dev.batchscope.core.payload.Origin;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The copies of one payload. */
final class DuplicateGroup {
  private static final int MOST_EXAMPLES = 5;

  /** Enough to notice the same work being handed out again, in bounded memory. */
  private static final int MOST_RECIPIENTS = 1 << 16;

  private static final Comparator<Copies.Copy> ORDER =
      Comparator.comparingInt(Copies.Copy::source).thenComparingLong(Copies.Copy::payload);

  /** The earliest copies. */
  final List<Copies.Copy> examples = new ArrayList<>();

  long copies;
  long storeCopies;
  long sent;
  long fetchedAgain;
  private final Int2LongOpenHashMap sentByChannel = new Int2LongOpenHashMap(0);
  private final LongSet recipients = new LongOpenHashSet(0);

  /** {@code channel} numbers where the copy was sent to. */
  void add(Copies.Copy copy, boolean inLog, int channel) {
    keepIfEarly(copy);
    copies += inLog ? 1 : 0;
    storeCopies += inLog ? 0 : 1;
    if (copy.origin() == Origin.SENT) {
      sent = Math.max(sent, sentByChannel.addTo(channel, 1) + 1);
    }
    if (copy.origin() == Origin.FETCHED) {
      if (recipients.size() == MOST_RECIPIENTS) {
        recipients.clear();
      }
      fetchedAgain += recipients.add(copy.recipient()) ? 0 : 1;
    }
  }

  private void keepIfEarly(Copies.Copy copy) {
    if (examples.size() == MOST_EXAMPLES) {
      if (ORDER.compare(copy, examples.get(MOST_EXAMPLES - 1)) > 0) {
        return;
      }
      examples.remove(MOST_EXAMPLES - 1);
    }
    examples.add(copy);
    examples.sort(ORDER);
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

  /** One retry is everyday life. */
  boolean isRefetched() {
    return fetchedAgain > 1;
  }

  boolean byDesign() {
    return !isResent() && !isRefetched();
  }
}
