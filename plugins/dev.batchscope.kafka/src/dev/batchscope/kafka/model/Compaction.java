package dev.batchscope.kafka.model;

import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaColumns;
import dev.batchscope.kafka.read.log.Offsets;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Why a compacted partition does not shrink.
 *
 * @param wasCleaned whether the cleaner has ever run on it
 * @param offset that of the oldest record that it could have removed, or else of the first
 */
public record Compaction(
    KafkaPartition partition, Cause cause, KeyCensus keys, boolean wasCleaned, long offset) {
  public static final long MIN_RECORDS = 200;
  public static final double MIN_SHARE = 0.5;
  public static final long MIN_AGE_MILLIS = 3_600_000;

  /** Where the cleaner has run, records may wait this long in the active segment. */
  public static final long ROLL_MILLIS = 86_400_000;

  private static final double MAX_SHARE_IF_UNIQUE = 0.01;

  /** What holds the cleaner off, or leaves it nothing to do. */
  public enum Cause {
    TIME_IN_KEYS,
    UNIQUE_KEYS,
    ACTIVE_SEGMENT,
    MIN_LAG,
    OPEN_TRANSACTION,
    DIRTY_RATIO,
    CLEANER_IDLE;

    public String code() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Whether the files show that the cleaner has run on a topic. */
  public static boolean wasCleaned(KafkaTopic topic) {
    return topic.partitions().stream().anyMatch(one -> wasCleaned(topic.cluster(), one));
  }

  /** Missing offsets show it too, unless damage has taken them. */
  private static boolean wasCleaned(KafkaCluster cluster, KafkaPartition partition) {
    Offsets offsets = partition.offsets();
    return offsets
        .checkpoints()
        .firstDirty()
        .map(offset -> offset > 0)
        .orElseGet(
            () ->
                partition.isWhole()
                    && offsets.end() - offsets.start() > partition.log().records().count()
                    && !cluster.isDamaged(partition.name())
                    && !hasKeyless(partition));
  }

  /** A compacted topic refuses a record without a key. */
  public static boolean hasKeyless(KafkaPartition partition) {
    Records records = partition.log().records();
    ColumnReader hashes = partition.log().index().reader(KafkaColumns.KEY_HASH);
    return records
        .rowsOf(kind -> kind.role().equals("DATA"), partition.progress())
        .limit(MIN_RECORDS)
        .anyMatch(row -> hashes.get(row) == 0);
  }

  /**
   * The partitions that do not shrink, if the topic is compacted. Those with the most replaced
   * records come first.
   */
  public static List<Compaction> stalledIn(KafkaTopic topic) {
    return topic.partitions().stream()
        .filter(one -> one.log().records().count() >= MIN_RECORDS)
        .flatMap(one -> in(topic, one).stream())
        .sorted(
            Comparator.comparingLong((Compaction one) -> one.keys.superseded())
                .thenComparingLong(one -> one.keys.records())
                .reversed())
        .toList();
  }

  private static Optional<Compaction> in(KafkaTopic topic, KafkaPartition partition) {
    KeyCensus keys = KeyCensus.of(partition, topic.cluster().opened());
    Records records = partition.log().records();
    long row = Math.max(0, keys.firstSuperseded());
    Optional<Cause> cause = Optional.empty();
    if (keys.supersededShare() <= MAX_SHARE_IF_UNIQUE) {
      // Missing offsets show that keys have recurred, and deleting by time bounds the partition
      // anyway.
      if (!topic.hasPolicy("delete") || !topic.setting(TopicSetting.CLEANUP_POLICY).isCertain()) {
        cause = uniqueKeys(topic, partition);
      }
    } else if (keys.supersededShare() >= MIN_SHARE
        && topic.cluster().copyTime().ageOf(records.time(row)) >= MIN_AGE_MILLIS) {
      cause = obstacle(topic, partition);
    }
    return cause.map(
        found ->
            new Compaction(
                partition,
                found,
                keys,
                wasCleaned(topic.cluster(), partition),
                records.position(row)));
  }

  private static Optional<Cause> uniqueKeys(KafkaTopic topic, KafkaPartition partition) {
    long offsets = partition.offsets().end() - partition.startOffset();
    if (topic.isInternal()
        || (double) partition.log().records().count()
            < (1 - MAX_SHARE_IF_UNIQUE) * (double) offsets) {
      return Optional.empty();
    }
    return KeyCensus.hasTimesInKeys(partition)
        ? Optional.of(Cause.TIME_IN_KEYS)
        : Optional.of(Cause.UNIQUE_KEYS).filter(unused -> wasCleaned(topic.cluster(), partition));
  }

  private static Optional<Cause> obstacle(KafkaTopic topic, KafkaPartition partition) {
    CopyTime copied = topic.cluster().copyTime();
    Segments segments = topic.segmentsOf(partition);
    long firstDirty =
        partition
            .offsets()
            .checkpoints()
            .firstDirty()
            .orElseGet(() -> afterLastHole(partition, segments));
    List<Segments.Segment> dirty =
        segments.closed().stream().filter(one -> one.lastOffset() >= firstDirty).toList();
    Segments.Segment last = segments.all().get(segments.all().size() - 1);
    if (dirty.isEmpty()) {
      // Kafka's own topics roll by size, which bounds them.
      return Optional.of(Cause.ACTIVE_SEGMENT)
          .filter(
              unused ->
                  segments.isLastActive()
                      && !topic.isInternal()
                      && (!wasCleaned(topic.cluster(), partition)
                          || copied.ageOf(last.firstTime()) >= ROLL_MILLIS));
    }
    Segments.Segment next = dirty.get(0);
    long lag = topic.setting(TopicSetting.MIN_COMPACTION_LAG_MS).number();
    if (topic.transactionsOf(partition).lastStableOffset() <= next.lastOffset()) {
      return Optional.of(Cause.OPEN_TRANSACTION);
    }
    if (lag > 0
        && (copied.isFuture(next.largestTime()) || copied.ageOf(next.largestTime()) < lag)) {
      return Optional.of(Cause.MIN_LAG);
    }
    long cleanable =
        dirty.stream()
            .takeWhile(one -> copied.ageOf(one.largestTime()) - MIN_AGE_MILLIS >= lag)
            .mapToLong(Segments.Segment::bytes)
            .sum();
    long clean =
        segments.closed().stream()
            .filter(one -> one.lastOffset() < firstDirty)
            .mapToLong(Segments.Segment::bytes)
            .sum();
    double ratio = (double) cleanable / Math.max(1, clean + cleanable);
    if (ratio > Double.parseDouble(topic.setting(TopicSetting.MIN_DIRTY_RATIO).text())) {
      // An idle partition's segment may have been closed a moment ago.
      return Optional.of(Cause.CLEANER_IDLE)
          .filter(unused -> dirty.size() > 1 || copied.ageOf(last.firstTime()) >= MIN_AGE_MILLIS);
    }
    return Optional.of(Cause.DIRTY_RATIO).filter(unused -> ratio > MIN_SHARE);
  }

  /**
   * Without its checkpoint, the cleaner has come at least through the segment with the last missing
   * offset.
   */
  private static long afterLastHole(KafkaPartition partition, Segments segments) {
    Records records = partition.log().records();
    long row = records.count() - 1;
    while (row > 0 && records.position(row - 1) == records.position(row) - 1) {
      row--;
    }
    long hole = records.position(row) - 1;
    return hole < partition.startOffset()
        ? 0
        : segments.all().stream()
                .filter(one -> one.firstOffset() <= hole)
                .mapToLong(Segments.Segment::lastOffset)
                .reduce(hole, Math::max)
            + 1;
  }
}
