package dev.batchscope.core.model;

import dev.batchscope.core.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.function.LongFunction;

/**
 * The warnings or errors of one log that differ only in their figures and names.
 *
 * @param row that of the first, which stands for all
 */
public record LineGroup(
    TextLog log,
    long row,
    long line,
    long shape,
    Level level,
    String node,
    String logger,
    String event,
    String rootCause,
    long count,
    Optional<Span> span) {

  /** How many groups are told apart in one log. */
  public static final int MAX_GROUPS = 10_000;

  /**
   * The groups of a log, the largest first. {@code ungrouped} counts the entries of further ones.
   */
  public record All(List<LineGroup> groups, long ungrouped) {}

  private record Key(long shape, Level level, String node) {}

  private static final class Tally {
    private final long row;
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private long count;

    Tally(long row) {
      this.row = row;
    }
  }

  public static All of(Case opened, TextLog log, Progress progress) {
    return opened.models().get(All.class, log, () -> read(log, progress));
  }

  private static All read(TextLog log, Progress progress) {
    Lines lines = log.lines();
    LongFunction<String> nodes = log.nodes();
    Map<Key, Tally> tallies = new LinkedHashMap<>();
    long ungrouped = 0;
    for (PrimitiveIterator.OfLong rows = lines.problems(progress).iterator(); rows.hasNext(); ) {
      long row = rows.nextLong();
      var key = new Key(lines.shape(row), lines.level(row), nodes.apply(row));
      if (tallies.size() == MAX_GROUPS && !tallies.containsKey(key)) {
        ungrouped++;
        continue;
      }
      Tally tally = tallies.computeIfAbsent(key, unused -> new Tally(row));
      tally.count++;
      if (lines.time(row) != Lines.NO_TIME) {
        tally.times.accept(lines.time(row));
      }
    }
    List<LineGroup> groups = new ArrayList<>();
    tallies.forEach(
        (key, tally) ->
            groups.add(
                new LineGroup(
                    log,
                    tally.row,
                    lines.line(tally.row),
                    key.shape(),
                    key.level(),
                    key.node(),
                    lines.logger(tally.row),
                    lines.event(tally.row),
                    lines.rootCause(tally.row),
                    tally.count,
                    Span.of(tally.times))));
    groups.sort(Comparator.comparingLong(LineGroup::count).reversed());
    return new All(List.copyOf(groups), ungrouped);
  }
}
