package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.segment.BatchEncoder;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.Codec;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * Gathers a partition's records into batches as the Java producer would. Records that were sent
 * together stay together, unless the batch is full. Each producer id and epoch has its own open
 * batch, and all producers without an id share one.
 */
public final class Accumulator {
  public static final long DEFAULT_BATCH_SIZE = 16_384;

  /** The producer's default from Kafka 4.0 on. */
  public static final long DEFAULT_LINGER_MILLIS = 5;

  private static final int MAX_PRODUCERS = 10_000;
  private static final double SAFETY = 1.05;
  private static final double RATIO_FALL = 0.005;
  private static final double RATIO_RISE = 0.05;

  /** {@code growth} is a factor on the size of every record. */
  public record Rules(
      long lingerMillis, long batchSize, long maxRecords, Optional<Codec> codec, double growth) {}

  /**
   * A batch that leaves at {@code sentAt}. {@code rawBytes} are those of its records before
   * compression.
   */
  public record Filled(LongList rows, long rawBytes, Codec codec, long sentAt) {}

  private static final class Producer {
    LongList rows = new LongArrayList();
    Codec codec = Codec.NONE;
    long rawBytes;
    long firstTime;
    long lastTime;

    /** What the producer has learnt of how well its records compress. */
    double ratio = 1;
  }

  private final Rules rules;
  private final Records records;
  private final Batches batches;
  private final StoredBatches headers;
  private final ColumnReader senders;
  private final LongUnaryOperator saved;
  private final ToLongFunction<Filled> send;
  private final Long2ObjectLinkedOpenHashMap<Producer> producers =
      new Long2ObjectLinkedOpenHashMap<>();

  /**
   * {@code saved} gives the bytes that a row loses on its way. {@code send} takes each batch, and
   * gives the stored size of its records.
   */
  public Accumulator(Log log, Rules rules, LongUnaryOperator saved, ToLongFunction<Filled> send) {
    this.rules = rules;
    this.saved = saved;
    this.send = send;
    records = log.records();
    batches = log.batches();
    headers = StoredBatches.of(log);
    senders = log.index().reader(KafkaColumns.SENDER);
  }

  /** Adds the records of a batch that is no marker. */
  public void add(long batch) {
    Producer producer = producers.getAndMoveToLast(senders.get(batch));
    if (producer == null) {
      producer = new Producer();
      producers.put(senders.get(batch), producer);
      // Short-lived producers come and go by the million.
      if (producers.size() > MAX_PRODUCERS) {
        expire(producers.removeFirst());
      }
    }
    long first = batches.firstRow(batch);
    long start = records.time(first);
    Codec codec = rules.codec().orElse(headers.codec(batch));
    if (codec != producer.codec || Math.abs(start - producer.firstTime) >= rules.lingerMillis()) {
      expire(producer);
    }
    producer.codec = codec;
    for (long row = first, end = batches.endRow(batch); row < end; row++) {
      long time = records.time(row);
      long fields = fieldBytes(row, time - start, row - first);
      if (!producer.rows.isEmpty() && !hasRoom(producer, sizeIn(producer, fields, time))) {
        close(producer, time);
      }
      producer.firstTime = producer.rows.isEmpty() ? time : producer.firstTime;
      producer.lastTime = time;
      producer.rawBytes += sizeIn(producer, fields, time);
      producer.rows.add(row);
    }
  }

  /**
   * A commit or an abort sends what its producer still holds. From Kafka 4.0 the marker has the
   * next epoch.
   */
  public void endTransaction(long marker) {
    LongStream.of(senders.get(marker), senders.get(marker) - 1)
        .mapToObj(producers::get)
        .filter(Objects::nonNull)
        .forEach(producer -> close(producer, producer.lastTime));
  }

  public void finish() {
    producers.values().forEach(this::expire);
  }

  private boolean hasRoom(Producer producer, long recordBytes) {
    double expected =
        (double) producer.rawBytes * (producer.codec == Codec.NONE ? 1 : producer.ratio * SAFETY);
    return producer.rows.size() < rules.maxRecords()
        && BatchHeader.BYTES
                + (long) (rules.growth() * (Math.floor(expected) + (double) recordBytes))
            <= rules.batchSize();
  }

  /** The bytes of a record without its length and its two deltas, which depend on its batch. */
  private long fieldBytes(long row, long timeDelta, long offsetDelta) {
    return BatchEncoder.bodyBytes(records.bytes(row))
        - BatchEncoder.varintBytes(timeDelta)
        - BatchEncoder.varintBytes(offsetDelta)
        - saved.applyAsLong(row);
  }

  private static long sizeIn(Producer producer, long fieldBytes, long time) {
    long body =
        fieldBytes
            + BatchEncoder.varintBytes(producer.rows.isEmpty() ? 0 : time - producer.firstTime)
            + BatchEncoder.varintBytes(producer.rows.size());
    return BatchEncoder.varintBytes(body) + body;
  }

  private void expire(Producer producer) {
    close(producer, Math.max(producer.lastTime, producer.firstTime + rules.lingerMillis()));
  }

  private void close(Producer producer, long sentAt) {
    if (!producer.rows.isEmpty()) {
      double real =
          (double)
                  send.applyAsLong(
                      new Filled(producer.rows, producer.rawBytes, producer.codec, sentAt))
              / (double) producer.rawBytes;
      producer.ratio =
          Math.max(
              real,
              real > producer.ratio ? producer.ratio + RATIO_RISE : producer.ratio - RATIO_FALL);
      producer.rows = new LongArrayList();
      producer.rawBytes = 0;
    }
  }
}
