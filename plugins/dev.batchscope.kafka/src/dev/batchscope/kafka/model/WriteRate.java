package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.RateStep;
import dev.batchscope.core.model.Span;
import dev.batchscope.kafka.read.log.KafkaColumns;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A lasting step in the rate at which a topic is written.
 *
 * @param time when it changed, to within a slice
 */
public record WriteRate(long time, double perMinuteBefore, double perMinuteAfter, Span span) {
  public static final int SLICES = 24;

  /** Whether the topic has records over a span, but not all of its partitions still have them. */
  public static boolean isCutShort(KafkaTopic topic, long minSpan) {
    return spanOf(topic)
        .filter(span -> span.millis() >= minSpan && span.to() - wholeFrom(topic, span) < minSpan)
        .isPresent();
  }

  private static Optional<Span> spanOf(KafkaTopic topic) {
    long copied = topic.cluster().copyTime().millis();
    return topic.partitions().stream()
        .flatMap(one -> timesOf(topic, one))
        .reduce(Span::and)
        .filter(span -> span.from() <= copied)
        .map(span -> new Span(span.from(), Math.min(copied, span.to())));
  }

  /**
   * Retention cuts each partition at another place. One that has all its records hides nothing by
   * starting late.
   */
  private static long wholeFrom(KafkaTopic topic, Span span) {
    return topic.partitions().stream()
        .filter(one -> one.startOffset() > 0)
        .flatMap(one -> timesOf(topic, one))
        .mapToLong(Span::from)
        .max()
        .orElse(span.from());
  }

  private static Stream<Span> timesOf(KafkaTopic topic, KafkaPartition partition) {
    return LogTimes.of(topic.cluster().opened(), partition.log()).span().stream();
  }

  /** It looks at the time of which every partition still has its records. */
  public static Optional<WriteRate> stepIn(
      KafkaTopic topic, double minFactor, long minRecords, long minSpan) {
    Span all = spanOf(topic).orElse(Span.at(0));
    long from = wholeFrom(topic, all);
    long to = all.to();
    if (to - from < minSpan) {
      return Optional.empty();
    }
    long slice = (to - from) / SLICES + 1;
    var counts = new long[SLICES];
    for (KafkaPartition partition : topic.partitions()) {
      Batches batches = partition.log().batches();
      ColumnReader times = partition.log().index().reader(KafkaColumns.MAX_TIME);
      partition.progress().check();
      for (long batch = 0; batch < batches.count(); batch++) {
        long time = times.get(batch);
        if (time >= from && time <= to) {
          counts[(int) ((time - from) / slice)] += batches.records(batch);
        }
      }
    }
    double perMinute = 60_000.0 / (double) slice;
    return RateStep.in(counts, minFactor, minRecords)
        .map(
            step ->
                new WriteRate(
                    from + step.split() * slice,
                    step.before() * perMinute,
                    step.after() * perMinute,
                    new Span(from, to)));
  }
}
