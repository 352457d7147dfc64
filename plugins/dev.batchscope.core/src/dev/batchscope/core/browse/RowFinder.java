package dev.batchscope.core.browse;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.StoreRow;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The rows of a family whose keys hold a text, by their places. It remembers the keys that it has
 * passed, so that going back to a place needs no scan from the start. Threads may share it.
 */
public final class RowFinder {
  private static final int BOOKMARK_EVERY = 250;

  private final Listings.StoredFamily family;
  private final String wanted;
  private final NavigableMap<Long, byte[]> bookmarks =
      new ConcurrentSkipListMap<>(Map.of(0L, new byte[0]));

  public RowFinder(Listings.StoredFamily family, String wanted) {
    this.family = family;
    this.wanted = wanted;
  }

  public long count(Progress progress) {
    if (wanted.isEmpty()) {
      return family.family().keys();
    }
    try (Stream<StoreRow> all = from(0, progress)) {
      return all.count();
    }
  }

  /** Close the stream. */
  public Stream<StoreRow> from(long place, Progress progress) {
    Map.Entry<Long, byte[]> start = requireNonNull(bookmarks.floorEntry(place));
    var next = new AtomicLong(start.getKey());
    return family
        .store()
        .rows(family.family(), start.getValue())
        .filter(
            row -> {
              progress.check();
              if (!wanted.isEmpty() && !row.keyText().contains(wanted)) {
                return false;
              }
              long own = next.getAndIncrement();
              if (own % BOOKMARK_EVERY == 0) {
                bookmarks.put(own, Arrays.copyOf(row.bytes(), row.keyBytes()));
              }
              return own >= place;
            });
  }
}
