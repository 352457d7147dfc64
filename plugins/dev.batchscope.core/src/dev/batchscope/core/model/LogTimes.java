package dev.batchscope.core.model;

import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The time that a log covers.
 *
 * @param span from its earliest record to its latest, or empty when no record has a time
 */
public record LogTimes(Optional<Span> span) {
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
                          .filter(time -> time > 0)
                          .summaryStatistics()));
            });
  }
}
