package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Batches;
import dev.batchscope.kafka.read.log.KafkaColumns;
import java.util.ArrayList;
import java.util.List;

/**
 * A partition's segments that hold records, the oldest first.
 *
 * @param isLastActive false when the broker has begun a further one, which is still empty
 */
public record Segments(List<Segment> all, boolean isLastActive) {
  /**
   * {@code firstTime} is that of its first batch, and {@code largestTime} that by which retention
   * goes.
   */
  public record Segment(
      long firstBatch,
      long endBatch,
      long firstOffset,
      long lastOffset,
      long bytes,
      long firstTime,
      long largestTime) {}

  static Segments of(KafkaPartition partition) {
    Index index = partition.log().index();
    Batches batches = partition.log().batches();
    ColumnReader files = index.reader(KafkaColumns.SEGMENT);
    ColumnReader times = index.reader(KafkaColumns.MAX_TIME);
    ColumnReader baseOffsets = index.reader(KafkaColumns.BASE_OFFSET);
    ColumnReader lastOffsets = index.reader(KafkaColumns.LAST_OFFSET);
    List<Segment> all = new ArrayList<>();
    long file = -1;
    for (long batch = 0; batch < batches.count(); ) {
      long first = batch;
      long firstTime = times.get(first);
      long firstOffset = baseOffsets.get(first);
      long bytes = 0;
      long largest = -1;
      for (file = files.get(first); batch < batches.count() && files.get(batch) == file; batch++) {
        partition.progress().check();
        bytes += batches.bytes(batch);
        largest = Math.max(largest, times.get(batch));
      }
      all.add(
          new Segment(
              first, batch, firstOffset, lastOffsets.get(batch - 1), bytes, firstTime, largest));
    }
    return new Segments(List.copyOf(all), file == partition.stored().segments().size() - 1);
  }

  /** Those to which nothing is appended any more. */
  public List<Segment> closed() {
    return isLastActive ? all.subList(0, all.size() - 1) : all;
  }
}
