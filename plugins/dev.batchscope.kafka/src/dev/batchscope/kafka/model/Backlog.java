package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;

/**
 * The first record from an offset on that a consumer would be given. Markers and aborted records
 * are none.
 *
 * @param offset it is -1 when there is none
 * @param isBlocked whether it lies in or behind an open transaction
 */
public record Backlog(long offset, long time, boolean isBlocked) {
  static Backlog in(KafkaPartition partition, Transactions transactions, long from) {
    Records records = partition.log().records();
    Batches batches = partition.log().batches();
    for (long row = records.count() == 0 ? 0 : records.rowAtOrBefore(from - 1) + 1;
        row < records.count() && records.position(row) < partition.highWatermark();
        row++) {
      partition.progress().check();
      if (records.kind(row).role().equals("DATA")
          && !transactions.abortedBatches().get(Math.toIntExact(batches.ofRow(row)))) {
        return new Backlog(
            records.position(row),
            records.time(row),
            records.position(row) >= transactions.lastStableOffset());
      }
    }
    return new Backlog(-1, -1, false);
  }
}
