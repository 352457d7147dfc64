package dev.batchscope.analysis.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/**
 * The batches of a log that take at least some share of its limit.
 *
 * @param filled those that the system filled on purpose, and that therefore cannot overflow
 * @param atRisk all others
 */
public record LargeBatches(Group atRisk, Group filled) {
  private static final int MAX_LISTED = 10;

  /**
   * Some batches.
   *
   * @param largest the numbers of the few with the largest charged size, the largest first
   * @param span when the batches were written, if their records tell
   */
  public record Group(long count, List<Long> largest, Optional<Span> span) {
    public boolean isEmpty() {
      return count == 0;
    }
  }

  public static LargeBatches of(
      Case opened, Log log, Limit limit, double fromShare, Progress progress) {
    return opened
        .models()
        .get(
            LargeBatches.class,
            List.of(log.name(), limit, fromShare),
            () -> find(log, limit, fromShare, progress));
  }

  private static LargeBatches find(Log log, Limit limit, double fromShare, Progress progress) {
    Batches batches = log.batches();
    Records records = log.records();
    var atRisk = new GroupBuilder();
    var filled = new GroupBuilder();
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      if (limit.shareOf(batches.charged(batch)) >= fromShare) {
        boolean harmless =
            batches.neededLimit(batch) <= limit.bytes() && log.isFilledOnPurpose(batch);
        long time = batches.records(batch) == 0 ? 0 : records.time(batches.firstRow(batch));
        (harmless ? filled : atRisk).add(batch, batches.charged(batch), time);
      }
    }
    return new LargeBatches(atRisk.build(), filled.build());
  }

  private static final class GroupBuilder {
    private final Top<Long> largest = new Top<>(MAX_LISTED);
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private long count;

    void add(long batch, long chargedBytes, long time) {
      count++;
      largest.offer(chargedBytes, batch);
      if (LogTimes.isTime(time)) {
        times.accept(time);
      }
    }

    Group build() {
      return new Group(count, largest.items(), Span.of(times));
    }
  }
}
