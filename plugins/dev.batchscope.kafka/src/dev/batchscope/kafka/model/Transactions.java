package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.log.KafkaColumns;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * How the transactions in a partition ended.
 *
 * @param aborted what the aborted transactions wrote, which stays in the log
 * @param open what each producer has written since its last commit or abort marker, by producer id
 * @param lastStableOffset where read_committed consumers and the cleaner stop
 */
public record Transactions(
    String partition,
    long commits,
    long aborts,
    Volume aborted,
    Map<Long, Open> open,
    BitSet abortedBatches,
    long lastStableOffset) {
  /** What a producer has written since its last marker. */
  public record Open(
      long producerId, long epoch, long firstOffset, long firstTime, Volume volume) {}

  /** A number of records, and the stored size of their batches. */
  public record Volume(long records, long bytes) {
    static final Volume NONE = new Volume(0, 0);

    Volume plus(Volume other) {
      return new Volume(records + other.records, bytes + other.bytes);
    }
  }

  public static Transactions of(KafkaPartition partition) {
    Log log = partition.log();
    Batches batches = log.batches();
    Records records = log.records();
    ColumnReader producers = log.index().reader(KafkaColumns.PRODUCER);
    ColumnReader control = log.index().reader(KafkaColumns.CONTROL);
    long commits = 0;
    long aborts = 0;
    Volume aborted = Volume.NONE;
    Map<Long, Open> open = new HashMap<>();
    Map<Long, IntList> pending = new HashMap<>();
    var abortedBatches = new BitSet();
    ColumnReader senders = log.index().reader(KafkaColumns.SENDER);
    for (long batch = 0; batch < batches.count(); batch++) {
      partition.progress().check();
      long producer = producers.get(batch);
      if (producer < 0 || batches.records(batch) == 0) {
        continue;
      }
      if (control.get(batch) == 0) {
        long row = batches.firstRow(batch);
        open.merge(
            producer,
            new Open(
                producer,
                senders.get(batch) & 0xffff,
                records.position(row),
                records.time(row),
                new Volume(batches.records(batch), batches.bytes(batch))),
            (first, more) ->
                new Open(
                    producer,
                    more.epoch(),
                    first.firstOffset(),
                    first.firstTime(),
                    first.volume().plus(more.volume())));
        pending.computeIfAbsent(producer, unused -> new IntArrayList()).add(Math.toIntExact(batch));
        continue;
      }
      Volume ended =
          Optional.ofNullable(open.remove(producer)).map(Open::volume).orElse(Volume.NONE);
      IntList written = Objects.requireNonNullElse(pending.remove(producer), IntList.of());
      String marker = records.kind(batches.firstRow(batch)).type();
      if (marker.equals("COMMIT")) {
        commits++;
      } else if (marker.equals("ABORT")) {
        aborts++;
        aborted = aborted.plus(ended);
        written.intStream().forEach(abortedBatches::set);
      }
    }
    return new Transactions(
        partition.name(),
        commits,
        aborts,
        aborted,
        Map.copyOf(open),
        abortedBatches,
        open.values().stream()
            .mapToLong(Open::firstOffset)
            .reduce(partition.highWatermark(), Math::min));
  }

  public boolean isEmpty() {
    return commits == 0 && aborts == 0 && open.isEmpty();
  }

  /** What all open transactions have written so far. */
  public Volume openVolume() {
    return open.values().stream().map(Open::volume).reduce(Volume.NONE, Volume::plus);
  }

  /** The bytes that a read_committed consumer cannot read now. */
  public long uncommittedBytes() {
    return aborted.bytes() + openVolume().bytes();
  }
}
