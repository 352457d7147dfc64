package dev.batchscope.analysis.model;

import dev.batchscope.analysis.model.DuplicateGroup.Cause;
import dev.batchscope.core.model.Copies;
import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.result.Ref;
import dev.batchscope.replay.References;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts the copies of one payload, and tells from their origins why it recurs. */
final class CopyCounter {
  private static final int MAX_EXAMPLES = 5;
  private static final int BATCH_BITS = 40;

  /** Enough to notice the same work being handed out again, in bounded memory. */
  private static final int MAX_RECIPIENTS = 1 << 16;

  private static final Comparator<Copies.Copy> EARLIEST_FIRST =
      Comparator.comparingInt(Copies.Copy::source).thenComparingLong(Copies.Copy::payload);

  private final List<Copies.Copy> examples = new ArrayList<>();
  private final Int2LongOpenHashMap sentByChannel = new Int2LongOpenHashMap(0);
  private final LongSet families = new LongOpenHashSet(0);
  private final LongSet recipients = new LongOpenHashSet(0);
  private final Long2IntOpenHashMap byBatch = new Long2IntOpenHashMap(0);
  private final IntSet holders = new IntOpenHashSet(0);
  private Copies.@Nullable Copy inFullestBatch;
  private int mostInOneBatch;
  private long logCopies;
  private long storeCopies;
  private long sentInAll;
  private long timesSent;
  private long timesRefetched;

  /** {@code channel} numbers where the copy was sent to. */
  void addFromLog(Copies.Copy copy, int channel) {
    keepIfEarly(copy);
    logCopies++;
    countInBatch(copy);
    if (copy.origin() == Origin.SENT) {
      sentInAll++;
      timesSent = Math.max(timesSent, sentByChannel.addTo(channel, 1) + 1);
    } else if (copy.origin() == Origin.FETCHED) {
      if (recipients.size() == MAX_RECIPIENTS) {
        recipients.clear();
      }
      timesRefetched += recipients.add(copy.recipient()) ? 0 : 1;
    }
  }

  private void countInBatch(Copies.Copy copy) {
    if (byBatch.size() == MAX_RECIPIENTS) {
      byBatch.clear();
    }
    int together = byBatch.addTo((long) copy.source() << BATCH_BITS | copy.batch(), 1) + 1;
    if (together > mostInOneBatch) {
      mostInOneBatch = together;
      inFullestBatch = copy;
    }
  }

  void addFromStore(Copies.Copy copy) {
    keepIfEarly(copy);
    storeCopies++;
    families.add((long) copy.source() << Integer.SIZE | copy.holder());
  }

  boolean isRepeated() {
    return logCopies + storeCopies > 1;
  }

  /** {@code sources} are those that the copies' numbers stand for. */
  DuplicateGroup group(List<IndexedSource> sources) {
    int bytes = examples.get(0).bytes();
    long redundantCopies = logCopies > 1 ? logCopies - 1 : storeCopies - families.size();
    return new DuplicateGroup(
        examples.stream()
            .map(
                copy ->
                    new DuplicateGroup.Example(
                        sources.get(copy.source()), copy.payload(), copy.holder()))
            .toList(),
        bytes,
        logCopies,
        storeCopies,
        timesSent,
        timesRefetched,
        redundantCopies * bytes,
        cause(bytes),
        sentInAll,
        (logCopies + storeCopies - holders.size())
            * Math.max(0, bytes - References.REFERENCE_BYTES),
        mostInOneBatch,
        inFullestBatch == null
            ? Ref.NONE
            : new Ref.ToBatch(sources.get(inFullestBatch.source()).name(), inFullestBatch.batch()));
  }

  private Cause cause(int bytes) {
    if (logCopies <= 1) {
      return storeCopies > families.size() ? Cause.IN_STATE : Cause.BY_DESIGN;
    }
    if (timesSent <= 1 && timesRefetched < DuplicateGroup.MIN_REFETCHES) {
      return sentInAll == logCopies ? Cause.SPREAD : Cause.BY_DESIGN;
    }
    if (bytes < DuplicateGroup.MIN_REFERABLE_BYTES) {
      return Cause.SMALL;
    }
    return timesSent > timesRefetched ? Cause.RESENT : Cause.REFETCHED;
  }

  private void keepIfEarly(Copies.Copy copy) {
    holders.add(copy.source());
    if (examples.size() == MAX_EXAMPLES) {
      if (EARLIEST_FIRST.compare(copy, examples.get(MAX_EXAMPLES - 1)) > 0) {
        return;
      }
      examples.remove(MAX_EXAMPLES - 1);
    }
    examples.add(copy);
    examples.sort(EARLIEST_FIRST);
  }
}
