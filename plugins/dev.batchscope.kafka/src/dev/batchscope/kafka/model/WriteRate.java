package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.RateStep;
import dev.batchscope.core.model.Span;
import dev.batchscope.kafka.read.log.KafkaColumns;
import java.util.List;
import java.util.Optional;

/**
 * A lasting step in the rate at which a topic is written.
 *
 * @param time when it changed, to within a slice
 */
public record WriteRate(long time, double perMinuteBefore, double perMinuteAfter, Span span) {
  public static final int SLICES = 24;

  /** It looks at the time that all partitions cover, since retention cuts each at another place. */
  public static Optional<WriteRate> stepIn(
      KafkaTopic topic, double minFactor, long minRecords, long minSpan) {
    CopyTime copied = topic.cluster().copyTime();
    List<Span> spans =
        topic.partitions().stream()
            .flatMap(one -> LogTimes.of(topic.cluster().opened(), one.log()).span().stream())
            .toList();
    long from = spans.stream().mapToLong(Span::from).max().orElse(0);
    long to = Math.min(copied.millis(), spans.stream().mapToLong(Span::to).max().orElse(0));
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
