package dev.batchscope.kafka.model;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Limit;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.BatchHeader;

/** The size limits that a record passes between the producer and the disk, with their defaults. */
public final class KafkaLimits {
  public static final Limit REQUEST = new Limit("max.request.size", 1_048_576, true);
  public static final Limit BUFFER = new Limit("buffer.memory", 32 * Bytes.MIB, true);
  public static final Limit LIBRDKAFKA = new Limit("message.max.bytes", 1_000_000, true);
  public static final Limit TOPIC = KafkaLog.DEFAULT_LIMIT;
  public static final Limit SEGMENT =
      new Limit(
          TopicSetting.SEGMENT_BYTES.key(),
          Long.parseLong(TopicSetting.SEGMENT_BYTES.byDefault()),
          true);

  /** The topic's default up to Kafka 2.4. */
  public static final long OLD_TOPIC_BYTES = 1_000_012;

  /** The producer checks a record before it encodes it, and so assumes the widest varints. */
  private static final int MAX_RECORD_OVERHEAD = 21;

  private KafkaLimits() {}

  /**
   * What the Java producer holds against its limits, for a key, a value and headers of this size
   * with their lengths.
   */
  public static long producerEstimate(long fieldBytes) {
    return BatchHeader.BYTES + MAX_RECORD_OVERHEAD + fieldBytes;
  }
}
