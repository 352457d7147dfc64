package dev.batchscope.kafka.read.internal;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The settings of a topic that Batchscope reads, with their defaults and their names at the broker.
 */
public enum TopicSetting {
  MAX_MESSAGE_BYTES("max.message.bytes", "1048588", "message.max.bytes"),
  CLEANUP_POLICY("cleanup.policy", "delete", "log.cleanup.policy"),
  RETENTION_MS(
      "retention.ms", "604800000", "log.retention.ms log.retention.minutes log.retention.hours"),
  RETENTION_BYTES("retention.bytes", "-1", "log.retention.bytes"),
  LOCAL_RETENTION_MS("local.retention.ms", "-2", "log.local.retention.ms"),
  REMOTE_STORAGE("remote.storage.enable", "false", ""),
  SEGMENT_MS("segment.ms", "604800000", "log.roll.ms log.roll.hours"),
  SEGMENT_BYTES("segment.bytes", "1073741824", "log.segment.bytes"),
  MIN_COMPACTION_LAG_MS("min.compaction.lag.ms", "0", "log.cleaner.min.compaction.lag.ms"),
  MIN_DIRTY_RATIO("min.cleanable.dirty.ratio", "0.5", "log.cleaner.min.cleanable.ratio"),
  COMPRESSION("compression.type", "producer", "compression.type");

  /** A topic's further settings. They hold no secret, so they may be shown. */
  private static final Set<String> FURTHER =
      Set.of(
          "compression.gzip.level",
          "compression.lz4.level",
          "compression.zstd.level",
          "delete.retention.ms",
          "errors.deadletterqueue.group.enable",
          "file.delete.delay.ms",
          "flush.messages",
          "flush.ms",
          "follower.replication.throttled.replicas",
          "index.interval.bytes",
          "leader.replication.throttled.replicas",
          "local.retention.bytes",
          "max.compaction.lag.ms",
          "max.decompressed.message.bytes",
          "message.downconversion.enable",
          "message.format.version",
          "message.timestamp.after.max.ms",
          "message.timestamp.before.max.ms",
          "message.timestamp.difference.max.ms",
          "message.timestamp.type",
          "min.insync.replicas",
          "preallocate",
          "remote.copy.lag.bytes",
          "remote.copy.lag.ms",
          "remote.log.copy.disable",
          "remote.log.delete.on.disable",
          "segment.index.bytes",
          "segment.jitter.ms",
          "unclean.leader.election.enable");

  private final String key;
  private final String byDefault;
  private final String brokerKeys;

  TopicSetting(String key, String byDefault, String brokerKeys) {
    this.key = key;
    this.byDefault = byDefault;
    this.brokerKeys = brokerKeys;
  }

  public static boolean isKnown(String name) {
    return FURTHER.contains(name)
        || atBroker(name).isPresent()
        || Stream.of(values()).anyMatch(one -> one.key.equals(name));
  }

  /** The setting for which a broker's setting of this name gives the default. */
  public static Optional<TopicSetting> atBroker(String name) {
    return Stream.of(values()).filter(one -> one.brokerKeys().contains(name)).findFirst();
  }

  public String key() {
    return key;
  }

  public String byDefault() {
    return byDefault;
  }

  /** An earlier one beats a later one. */
  public List<String> brokerKeys() {
    return brokerKeys.isEmpty() ? List.of() : List.of(brokerKeys.split(" ", -1));
  }

  /**
   * A value that is given under one of its names, in the topic's own unit. It is empty if Kafka
   * would refuse it.
   */
  public Optional<String> read(String name, String text) {
    String value = text.strip();
    return switch (this) {
      case CLEANUP_POLICY ->
          Optional.of(value)
              .filter(policy -> policy.matches("(?:(?:compact|delete)\\h*+,?\\h*+){0,9}"));
      case REMOTE_STORAGE, COMPRESSION ->
          Optional.of(value.toLowerCase(Locale.ROOT)).filter(word -> word.matches("[a-z4]{3,12}"));
      case MIN_DIRTY_RATIO ->
          Optional.of(value)
              .filter(ratio -> ratio.matches("[01]?\\.\\d{1,20}(?:[eE]-\\d{1,2})?|[01]"));
      default ->
          Optional.of(value)
              .filter(number -> number.matches("[+-]?\\d{1,19}"))
              .map(BigInteger::new)
              .map(
                  number ->
                      number.signum() < 0
                          ? number
                          : number.multiply(
                              BigInteger.valueOf(
                                  name.endsWith(".hours")
                                      ? 3_600_000
                                      : name.endsWith(".minutes") ? 60_000 : 1)))
              .filter(
                  number ->
                      number.bitLength() < Long.SIZE
                          && (number.signum() > 0 || !key.matches("(max.message|segment).*")))
              .map(BigInteger::toString);
    };
  }
}
