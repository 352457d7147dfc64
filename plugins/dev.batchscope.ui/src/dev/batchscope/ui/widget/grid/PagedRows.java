package dev.batchscope.ui.widget.grid;

import dev.batchscope.core.Progress;
import dev.batchscope.core.result.Table;
import dev.batchscope.ui.support.WidgetHost;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of any number, which are read off the UI thread a page at a time as they come into view. */
public final class PagedRows implements Rows {
  private static final int PAGE_ROWS = 128;
  private static final int MAX_PAGES = 64;

  private final long count;
  private final Reader reader;
  private final Map<Long, List<Table.Row>> pages = new HashMap<>();

  /** A screen shows two pages at most, so the latest even one and the latest odd one are read. */
  private final long[] reading = {-1, -1};

  private final Set<Long> failedOnce = new HashSet<>();
  private Optional<WidgetHost> host = Optional.empty();
  private Runnable arrived = () -> {};

  /** Reads the rows from one place up to another, on any thread. */
  public interface Reader {
    /**
     * {@code whole} is for an export or a copy, which may outlast the listing and cuts no cell
     * short.
     */
    Stream<Table.Row> read(long from, long to, boolean whole, Progress progress);
  }

  /** Reads the page of one place at once, so make it off the UI thread. */
  public PagedRows(long count, Reader reader, long firstWanted, Progress progress) {
    this.count = count;
    this.reader = reader;
    pages.put(firstWanted / PAGE_ROWS, readPage(firstWanted / PAGE_ROWS, progress));
  }

  /** Without a host it reads no more, and drops what it was reading. */
  void readWith(Optional<WidgetHost> next, Runnable whenArrived) {
    host.ifPresent(
        before ->
            IntStream.range(0, reading.length)
                .forEach(slot -> before.tasks().cancel(List.of(this, slot))));
    host = next;
    arrived = whenArrived;
  }

  private List<Table.Row> readPage(long page, Progress progress) {
    try (Stream<Table.Row> rows =
        reader.read(page * PAGE_ROWS, Math.min(count, (page + 1) * PAGE_ROWS), false, progress)) {
      return rows.toList();
    }
  }

  @Override
  public long count() {
    return count;
  }

  @Override
  public Optional<Table.Row> at(long place) {
    long page = place / PAGE_ROWS;
    List<Table.Row> rows = pages.get(page);
    int slot = (int) (page % reading.length);
    if (rows == null && reading[slot] != page) {
      reading[slot] = page;
      host.ifPresent(
          own ->
              own.tasks()
                  .run(
                      List.of(this, slot),
                      progress -> readPage(page, progress),
                      read -> keep(page, slot, read),
                      reason -> {
                        // A read that was only interrupted succeeds the second time.
                        reading[slot] = failedOnce.add(page) ? -1 : page;
                        own.report(reason);
                      }));
    }
    return rows == null ? Optional.empty() : rows.stream().skip(place % PAGE_ROWS).findFirst();
  }

  private void keep(long page, int slot, List<Table.Row> rows) {
    if (pages.size() >= MAX_PAGES) {
      pages.keySet().removeIf(other -> Math.abs(other - page) > 1);
    }
    pages.put(page, rows);
    reading[slot] = -1;
    arrived.run();
  }

  @Override
  public Stream<Table.Row> read(long from, long to, Progress progress) {
    return reader.read(from, to, true, progress);
  }
}
