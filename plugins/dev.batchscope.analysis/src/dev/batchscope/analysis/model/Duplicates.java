package dev.batchscope.analysis.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Copies;
import dev.batchscope.core.model.IndexedSource;
import dev.batchscope.core.model.Log;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The payloads that are stored more than once, across the logs and the newest stores.
 *
 * @param largest the groups with the most redundant bytes
 * @param byCause a total for each cause that has redundant bytes
 * @param sums all groups, by their name and owner
 */
public record Duplicates(
    long groups, List<DuplicateGroup> largest, List<Total> byCause, List<DuplicateSum> sums) {
  private static final int MAX_LISTED = 100;

  /** The groups with one cause, of which {@code worst} has the most redundant bytes. */
  public record Total(long groups, long redundantBytes, DuplicateGroup worst) {
    public DuplicateGroup.Cause cause() {
      return worst.cause();
    }

    private Total plus(Total other) {
      return new Total(
          groups + other.groups,
          redundantBytes + other.redundantBytes,
          other.worst.redundantBytes() > worst.redundantBytes() ? other.worst : worst);
    }
  }

  /** Payloads below {@code minBytes} are not compared. */
  public static Duplicates of(Case opened, int minBytes, Progress progress) {
    return opened
        .models()
        .get(
            Duplicates.class,
            List.of(opened.identity(), minBytes),
            () -> new Finder(opened, Excerpt.whole(opened)).find(minBytes, progress));
  }

  /**
   * Those of an excerpt. A state has no times and belongs to no one log, so only the whole has its
   * copies.
   */
  public static Duplicates in(Case opened, Excerpt excerpt, int minBytes, Progress progress) {
    return excerpt.equals(Excerpt.whole(opened))
        ? of(opened, minBytes, progress)
        : new Finder(opened, excerpt).find(minBytes, progress);
  }

  private static final class Finder implements Copies.Visitor {
    private final Case opened;
    private final Range times;
    private final DuplicateSums sums = new DuplicateSums();
    private final List<IndexedSource> sources = new ArrayList<>();

    /** For each log, the number of its channel. The stores follow the logs among the sources. */
    private final int[] channels;

    private final Top<DuplicateGroup> largest = new Top<>(MAX_LISTED);
    private final Map<DuplicateGroup.Cause, Total> totals =
        new EnumMap<>(DuplicateGroup.Cause.class);
    private long groups;
    private CopyCounter current = new CopyCounter();

    Finder(Case opened, Excerpt excerpt) {
      this.opened = opened;
      times = excerpt.times();
      sources.addAll(excerpt.logs());
      sources.addAll(excerpt.equals(Excerpt.whole(opened)) ? opened.newestStores() : List.of());
      channels = channelsOf(excerpt.logs());
    }

    Duplicates find(int minBytes, Progress progress) {
      Copies.visit(opened, sources, minBytes, times::contains, progress, this);
      return new Duplicates(groups, largest.items(), List.copyOf(totals.values()), sums.finish());
    }

    @Override
    public void copy(Copies.Copy copy) {
      if (copy.source() < channels.length) {
        current.addFromLog(copy, channels[copy.source()]);
      } else {
        current.addFromStore(copy);
      }
    }

    @Override
    public void endOfPayload() {
      if (current.isRepeated()) {
        add(current.group(sources));
      }
      current = new CopyCounter();
    }

    private void add(DuplicateGroup group) {
      groups++;
      sums.add(group);
      if (group.redundantBytes() > 0) {
        largest.offer(group.redundantBytes(), group);
        totals.merge(group.cause(), new Total(1, group.redundantBytes(), group), Total::plus);
      } else {
        // Groups with nothing redundant come last, in the order of their bytes in stores.
        largest.offer(-Long.MAX_VALUE + group.storeCopies() * group.payloadBytes(), group);
      }
    }

    /** Logs of one lineage that are no copies are of different clusters, which share no channel. */
    private static int[] channelsOf(List<Log> logs) {
      Map<String, Integer> clusters = new HashMap<>();
      Map<String, Integer> numbers = new HashMap<>();
      return logs.stream()
          .map(
              log ->
                  log.lineage().isEmpty()
                      ? log.channel()
                      : log.channel()
                          + " "
                          + clusters.merge(log.channel() + " " + log.lineage(), 1, Integer::sum))
          .mapToInt(channel -> numbers.computeIfAbsent(channel, unused -> numbers.size()))
          .toArray();
    }
  }
}
