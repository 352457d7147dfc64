package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Batches;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;

/**
 * How the producers of a partition batch, and how they would with a linger time.
 *
 * @param merged the batches that would be left, counted without a codec
 */
public record SmallBatches(
    KafkaPartition partition,
    long batches,
    long records,
    long bytes,
    long uncompressedBytes,
    long merged) {
  /**
   * It is empty where the batches hold more than {@code maxRecords} on average. Markers do not
   * count.
   */
  public static Optional<SmallBatches> of(
      KafkaPartition partition, double maxRecords, long lingerMillis) {
    Batches all = partition.log().batches();
    if ((double) partition.log().records().count() > maxRecords * (double) all.count()) {
      return Optional.empty();
    }
    StoredBatches headers = StoredBatches.of(partition.log());
    var merged = new LongAdder();
    var producer =
        new Accumulator(
            partition.log(),
            new Accumulator.Rules(
                lingerMillis,
                Accumulator.DEFAULT_BATCH_SIZE,
                Long.MAX_VALUE,
                Optional.of(Codec.NONE),
                1),
            row -> 0,
            filled -> {
              merged.increment();
              return filled.rawBytes();
            });
    long batches = 0;
    long records = 0;
    long bytes = 0;
    long uncompressed = 0;
    for (long batch = 0; batch < all.count(); batch++) {
      partition.progress().check();
      if (headers.isControl(batch)) {
        producer.endTransaction(batch);
      } else if (all.records(batch) > 0) {
        producer.add(batch);
        batches++;
        records += all.records(batch);
        bytes += all.bytes(batch);
        uncompressed += headers.uncompressedBytes(batch);
      }
    }
    producer.finish();
    return Optional.of(
            new SmallBatches(partition, batches, records, bytes, uncompressed, merged.sum()))
        .filter(found -> found.batches > 0);
  }

  /** The sums of both. They keep this partition. */
  public SmallBatches and(SmallBatches more) {
    return new SmallBatches(
        partition,
        batches + more.batches,
        records + more.records,
        bytes + more.bytes,
        uncompressedBytes + more.uncompressedBytes,
        merged + more.merged);
  }

  public double headerShare() {
    return (double) batches * BatchHeader.BYTES / (double) bytes;
  }
}
