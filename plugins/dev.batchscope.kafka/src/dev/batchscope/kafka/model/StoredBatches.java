package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.Codec;
import java.util.function.LongFunction;

/** What Kafka's batch headers say beyond the figures of every log. Each thread takes its own. */
public final class StoredBatches {
  private final KafkaLog log;
  private final Batches batches;
  private final ColumnReader codecs;
  private final ColumnReader rawBytes;
  private final ColumnReader control;
  private final ColumnReader appendTimes;
  private final ColumnReader senders;

  private StoredBatches(KafkaLog log) {
    this.log = log;
    batches = log.batches();
    codecs = log.index().reader(KafkaColumns.CODEC);
    rawBytes = log.index().reader(KafkaColumns.RAW_BYTES);
    control = log.index().reader(KafkaColumns.CONTROL);
    appendTimes = log.index().reader(KafkaColumns.APPEND_TIME);
    senders = log.index().reader(KafkaColumns.SENDER);
  }

  /** The log must be Kafka's. */
  public static StoredBatches of(Log log) {
    return new StoredBatches((KafkaLog) log);
  }

  /** Whether KRaft's controller wrote them, so that no producer or topic setting applies. */
  public boolean areClusterMetadata() {
    return log.isMetadata();
  }

  public Codec codec(long batch) {
    return Codec.withId(codecs.getInt(batch)).orElseThrow();
  }

  /** The codec as {@code compression.type} names it. */
  public String codecName(long batch) {
    return codec(batch).label();
  }

  public boolean isCompressed(long batch) {
    return codec(batch) != Codec.NONE;
  }

  /** The size that the batch would have without compression, with its header. */
  public long uncompressedBytes(long batch) {
    return rawBytes.get(batch);
  }

  /** The stored size over the uncompressed one. */
  public double compressedShare(long batch) {
    return (double) batches.bytes(batch) / uncompressedBytes(batch);
  }

  public boolean isControl(long batch) {
    return control.get(batch) != 0;
  }

  /** Whether the broker has put its own time in place of the producer's. */
  public boolean hasAppendTime(long batch) {
    return appendTimes.get(batch) != 0;
  }

  /** It is -1 for a producer that is not idempotent. */
  public long producerId(long batch) {
    return senders.get(batch) >> Short.SIZE;
  }

  /** Gives the bytes of a log's rows to one thread. */
  public static LongFunction<byte[]> recordsOf(Log log) {
    return ((KafkaLog) log).ownReader();
  }
}
