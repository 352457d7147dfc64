package dev.batchscope.kafka.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.kafka.read.cluster.Metadata;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.KafkaLog;
import java.util.List;
import java.util.stream.LongStream;

/**
 * When the files were copied.
 *
 * @param isBrokers whether the controller's log tells it. Otherwise it is the newest record's time,
 *     and the copy may be much later.
 * @param horizon a timestamp beyond it lies in the future
 */
public record CopyTime(long millis, boolean isBrokers, long horizon) {
  /** Clocks drift, and copying a running broker takes hours. */
  public static final long FUTURE_MILLIS = 86_400_000;

  private static final long THOUSAND = 1000;

  static CopyTime of(Metadata metadata, List<KafkaLog> logs, Progress progress) {
    if (metadata.lastHeartbeat().isPresent()) {
      long copied = metadata.lastHeartbeat().getAsLong();
      return new CopyTime(copied, true, copied + FUTURE_MILLIS);
    }
    // No copy is newer than its analysis.
    long horizon = System.currentTimeMillis() + FUTURE_MILLIS;
    var unknown = new CopyTime(0, false, horizon);
    long newest = 0;
    for (KafkaLog log : logs) {
      progress.check();
      ColumnReader times = log.index().reader(KafkaColumns.MAX_TIME);
      newest =
          Math.max(
              newest,
              LongStream.range(0, log.batches().count())
                  .map(batch -> unknown.meant(times.get(batch)))
                  .filter(time -> time <= horizon)
                  .max()
                  .orElse(0));
    }
    return new CopyTime(newest, false, horizon);
  }

  public boolean isFuture(long timestamp) {
    return timestamp > horizon;
  }

  /** The time that a producer meant, if it counted in microseconds or nanoseconds. */
  public long meant(long timestamp) {
    long time = timestamp;
    while (time > 0 && !LogTimes.isTime(time)) {
      time /= THOUSAND;
    }
    return time;
  }

  /** How long before the copy something happened. It is 0 for what has no time. */
  public long ageOf(long timestamp) {
    return timestamp <= 0 ? 0 : Math.max(0, millis - meant(timestamp));
  }

  /**
   * How long before the copy something surely happened, where the file that shows it may have been
   * copied earlier than the others, though not before {@code seenUntil}.
   */
  public long certainAgeOf(long timestamp, long seenUntil) {
    return Math.max(0, ageOf(timestamp) - Math.max(0, Math.min(FUTURE_MILLIS, millis - seenUntil)));
  }

  /** A sentence, led by a space, that says what was assumed. */
  public String assumption() {
    return isBrokers
        ? ""
        : " The inputs do not tell when they were copied, so ages count from their newest record.";
  }
}
