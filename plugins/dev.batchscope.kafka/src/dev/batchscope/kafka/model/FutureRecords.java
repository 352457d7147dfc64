package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The records of a topic whose timestamps lie in the future.
 *
 * @param partition the first partition that has one, at {@code offset} and with {@code timestamp}
 * @param segments how many segments hold one
 */
public record FutureRecords(
    long count, long segments, KafkaPartition partition, long offset, long timestamp) {
  public static Optional<FutureRecords> of(KafkaTopic topic) {
    CopyTime copied = topic.cluster().copyTime();
    return topic.partitions().stream()
        .flatMap(
            partition ->
                topic.segmentsOf(partition).all().stream()
                    .filter(segment -> copied.isFuture(segment.largestTime()))
                    .flatMap(segment -> in(partition, segment, copied).stream()))
        .reduce(
            (first, more) ->
                new FutureRecords(
                    first.count + more.count,
                    first.segments + 1,
                    first.partition,
                    first.offset,
                    first.timestamp));
  }

  private static Optional<FutureRecords> in(
      KafkaPartition partition, Segments.Segment segment, CopyTime copied) {
    partition.progress().check();
    Records records = partition.log().records();
    Batches batches = partition.log().batches();
    LongSummaryStatistics rows =
        LongStream.range(
                batches.firstRow(segment.firstBatch()), batches.endRow(segment.endBatch() - 1))
            .filter(row -> copied.isFuture(records.time(row)))
            .summaryStatistics();
    return rows.getCount() == 0
        ? Optional.empty()
        : Optional.of(
            new FutureRecords(
                rows.getCount(),
                1,
                partition,
                records.position(rows.getMin()),
                records.time(rows.getMin())));
  }
}
