package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Batches;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.PartitionFiles;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a partition still holds beyond its retention time.
 *
 * @param records those older than the retention time, by the time that their producer meant
 * @param oldest the time of the oldest
 * @param offset where the segment starts at which deleting stops
 */
public record Retention(
    KafkaPartition partition, Cause cause, long records, long bytes, long oldest, long offset) {
  /** A broker checks every five minutes, and one that was down needs a while to catch up. */
  public static final long GRACE_MILLIS = 3_600_000;

  /** A segment may take records for as long as they are kept, without anything being wrong. */
  public static final double MAX_AGE_FACTOR = 2;

  /** Why the oldest segment is still there. */
  public enum Cause {
    FUTURE_TIMESTAMP,
    ACTIVE_SEGMENT,
    LONG_SEGMENT,
    NOT_DELETED;

    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** How long a topic keeps records on the broker's disk. It is negative for ever. */
  public static ClusterSettings.InForce settingOf(KafkaTopic topic) {
    ClusterSettings.InForce local = topic.setting(TopicSetting.LOCAL_RETENTION_MS);
    return topic.isTiered() && local.number() >= -1
        ? local
        : topic.setting(TopicSetting.RETENTION_MS);
  }

  /**
   * The partitions of a topic in which retention has stalled, with the most overdue bytes first.
   */
  public static List<Retention> stalledIn(KafkaTopic topic) {
    long millis = settingOf(topic).number();
    return topic.partitions().stream()
        .map(one -> topic.isTiered() ? one.onBroker(topic.cluster().opened()) : one)
        .filter(
            one ->
                millis >= 0
                    && topic.hasPolicy("delete")
                    && one.stored().home().place() != PartitionFiles.Place.REMOTE)
        .flatMap(one -> in(one, topic.segmentsOf(one), millis, topic.cluster().copyTime()).stream())
        .sorted(Comparator.comparingLong(Retention::bytes).reversed())
        .toList();
  }

  private static Optional<Retention> in(
      KafkaPartition partition, Segments segments, long millis, CopyTime copied) {
    Batches batches = partition.log().batches();
    ColumnReader times = partition.log().index().reader(KafkaColumns.MAX_TIME);
    long records = 0;
    long bytes = 0;
    long oldest = Long.MAX_VALUE;
    for (long batch = 0; batch < batches.count(); batch++) {
      partition.progress().check();
      if (copied.ageOf(times.get(batch)) > millis) {
        records += batches.records(batch);
        bytes += batches.bytes(batch);
        oldest = Math.min(oldest, copied.meant(times.get(batch)));
      }
    }
    if (records == 0 || copied.ageOf(oldest) - GRACE_MILLIS <= millis) {
      return Optional.empty();
    }
    // The broker deletes from the oldest segment on, and stops at the first that it must keep.
    Segments.Segment first = segments.all().get(0);
    Optional<Segments.Segment> kept =
        segments.all().stream()
            .filter(
                one ->
                    copied.isFuture(one.largestTime())
                        || copied.ageOf(one.largestTime()) - GRACE_MILLIS <= millis)
            .findFirst();
    Cause cause =
        kept.filter(one -> copied.isFuture(one.largestTime())).isPresent()
            ? Cause.FUTURE_TIMESTAMP
            : !kept.equals(Optional.of(first))
                ? Cause.NOT_DELETED
                : segments.closed().isEmpty() ? Cause.ACTIVE_SEGMENT : Cause.LONG_SEGMENT;
    return Optional.of(
            new Retention(
                partition,
                cause,
                records,
                bytes,
                oldest,
                (cause == Cause.FUTURE_TIMESTAMP ? kept.orElseThrow() : first).firstOffset()))
        .filter(
            found ->
                cause == Cause.FUTURE_TIMESTAMP
                    || cause == Cause.NOT_DELETED
                    || (double) (copied.ageOf(found.oldest) - GRACE_MILLIS)
                        > MAX_AGE_FACTOR * (double) millis);
  }
}
