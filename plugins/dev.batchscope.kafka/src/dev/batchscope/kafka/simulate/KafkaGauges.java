package dev.batchscope.kafka.simulate;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.model.KafkaLimits;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.segment.BatchEncoder;
import dev.batchscope.replay.Gauge;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;

/** The limits that a partition's batches meet, in the order of their way. */
final class KafkaGauges {
  private final Gauge producer;
  private final Gauge broker;
  private final Gauge segment;

  /** The largest record before compression, and the largest stored batch, that a log holds. */
  record Largest(long record, long batch) {
    static Largest in(Log log, Progress progress) {
      Records records = log.records();
      Batches batches = log.batches();
      return new Largest(
          Top.rows(records.count(), 1, records::bytes, progress).stream()
              .mapToLong(records::bytes)
              .sum(),
          Top.rows(batches.count(), 1, batches::bytes, progress).stream()
              .mapToLong(batches::bytes)
              .sum());
    }
  }

  KafkaGauges(Run run, Largest accepted, Tally tally) {
    Limit topic = run.limit();
    // Nobody raises the topic's limit for larger records without raising the producer's too.
    long requestBytes = Math.max(KafkaLimits.REQUEST.bytes(), topic.assumed() ? 0 : topic.bytes());
    producer =
        tally.limit(
            "producer",
            new Limit(KafkaLimits.REQUEST.setting(), requestBytes, true),
            estimateOf(accepted.record()) > requestBytes);
    broker = tally.limit("broker", topic, topic.assumed() && accepted.batch() > topic.bytes());
    ClusterSettings.InForce segmentBytes =
        KafkaTopic.settingOf(run.opened(), run.log(), TopicSetting.SEGMENT_BYTES);
    segment =
        tally.limit(
            "broker's log",
            new Limit(
                KafkaLimits.SEGMENT.setting(),
                segmentBytes.number(),
                segmentBytes.origin() == Limit.Origin.DEFAULT),
            accepted.batch() > segmentBytes.number());
  }

  /** The producer tests each record before it is compressed. */
  void measure(long largestRecordBytes, long storedBytes) {
    long estimate = estimateOf(largestRecordBytes);
    producer.measure(estimate, estimate);
    broker.measure(storedBytes, storedBytes);
    segment.measure(storedBytes, storedBytes);
  }

  /**
   * A record near the limit is the first of its batch, so its attributes and its two deltas take a
   * byte each.
   */
  private static long estimateOf(long recordBytes) {
    return KafkaLimits.producerEstimate(Math.max(0, BatchEncoder.bodyBytes(recordBytes) - 3));
  }
}
