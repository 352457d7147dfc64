package dev.batchscope.core.model;

import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The time that a log covers.
 *
 * @param span from its earliest record to its latest, or empty when no record has a time
 */
public record LogTimes(Optional<Span> span) {
  /** The year 5138. Only a client that counts in microseconds or less writes a later time. */
  private static final long END_OF_TIME = 100_000_000_000_000L;

  /** Whether a timestamp can be a time at all. One that cannot would stretch every chart. */
  public static boolean isTime(long millis) {
    return millis > 0 && millis < END_OF_TIME;
  }

  public static LogTimes of(Case opened, Log log) {
    return opened
        .models()
        .get(
            LogTimes.class,
            log.name(),
            () -> {
              Records records = log.records();
              // Timestamps need not ascend.
              return new LogTimes(
                  Span.of(
                      LongStream.range(0, records.count())
                          .map(records::time)
                          .filter(LogTimes::isTime)
                          .summaryStatistics()));
            });
  }
}
