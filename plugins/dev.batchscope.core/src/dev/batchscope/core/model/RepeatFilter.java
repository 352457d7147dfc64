package dev.batchscope.core.model;

import dev.batchscope.core.Progress;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Tells which payloads may have a copy. Most are unique, and this keeps most of those out of a
 * sort, in bounded memory.
 */
final class RepeatFilter {
  private static final int MAX_SLOTS = 1 << 27;
  private static final int SLOTS_PER_PAYLOAD = 32;
  private static final int SLOTS_PER_WORD = Long.SIZE / 2;

  /** Hashes are looked up so many at a time, so that the waits for memory overlap. */
  private static final int AHEAD = 1024;

  /** Two bits for each slot: it was hit, and it was hit again. */
  private final long[] words;

  RepeatFilter(List<? extends IndexedSource> sources, Progress progress) {
    long count = sources.stream().mapToLong(source -> source.payloads().count()).sum();
    words =
        new long
            [(int) Math.min(MAX_SLOTS, Long.highestOneBit(count + 1) * SLOTS_PER_PAYLOAD)
                / SLOTS_PER_WORD];
    var hashes = new long[(int) Math.min(AHEAD, count)];
    for (IndexedSource source : sources) {
      Payloads payloads = source.payloads();
      for (long from = 0; from < payloads.count(); from += AHEAD) {
        progress.check();
        for (int place = 0, end = read(payloads, from, hashes); place < end; place++) {
          int word = wordOf(hashes[place]);
          long once = bitOf(hashes[place]);
          words[word] |= once | (words[word] & once) << 1;
        }
      }
    }
  }

  /** Gives the rows that may have a copy, in their order. */
  void forEach(Payloads payloads, Progress progress, LongConsumer action) {
    var hashes = new long[(int) Math.min(AHEAD, payloads.count())];
    for (long from = 0; from < payloads.count(); from += AHEAD) {
      progress.check();
      int end = read(payloads, from, hashes);
      for (int place = 0; place < end; place++) {
        hashes[place] = words[wordOf(hashes[place])] & bitOf(hashes[place]) << 1;
      }
      for (int place = 0; place < end; place++) {
        if (hashes[place] != 0) {
          action.accept(from + place);
        }
      }
    }
  }

  private static int read(Payloads payloads, long from, long[] hashes) {
    int count = (int) Math.min(AHEAD, payloads.count() - from);
    for (int place = 0; place < count; place++) {
      hashes[place] = payloads.hashHigh(from + place);
    }
    return count;
  }

  private int wordOf(long hash) {
    return (int) (hash >>> Integer.SIZE) & (words.length - 1);
  }

  private static long bitOf(long hash) {
    return 1L << (2 * (hash & (SLOTS_PER_WORD - 1)));
  }
}
