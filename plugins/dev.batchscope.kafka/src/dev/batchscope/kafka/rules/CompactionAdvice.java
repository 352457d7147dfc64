package dev.batchscope.kafka.rules;

import dev.batchscope.core.result.Severity;
import dev.batchscope.kafka.model.Compaction;

/** Why compaction does not shrink a topic, and what to do. */
record CompactionAdvice(String why, String remedy) {
  static CompactionAdvice of(Compaction.Cause cause) {
    return switch (cause) {
      case TIME_IN_KEYS ->
          new CompactionAdvice(
              "each key holds a time, so that none recurs",
              "Take the time out of the key, so that the key names the entity alone. The records with the old keys go only with tombstones, or with cleanup.policy=compact,delete.");
      case UNIQUE_KEYS ->
          new CompactionAdvice(
              "next to no key recurs",
              "If each record is a new entity, nothing is wrong. Otherwise let the key name the entity, or add delete to cleanup.policy.");
      case ACTIVE_SEGMENT ->
          new CompactionAdvice(
              "the newer records lie in the active segment, which the cleaner never touches",
              "Lower the topic's segment.ms or segment.bytes, or set max.compaction.lag.ms, so that the segment rolls.");
      case MIN_LAG ->
          new CompactionAdvice(
              "min.compaction.lag.ms holds the cleaner off",
              "Lower the topic's min.compaction.lag.ms, unless consumers need every value for that long.");
      case OPEN_TRANSACTION ->
          new CompactionAdvice(
              "the cleaner stops at an open transaction",
              "End or abort the open transaction. The cleaner then goes on by itself.");
      case DIRTY_RATIO ->
          new CompactionAdvice(
              "min.cleanable.dirty.ratio is not reached",
              "Lower the topic's min.cleanable.dirty.ratio, or set max.compaction.lag.ms.");
      case CLEANER_IDLE ->
          new CompactionAdvice(
              "the cleaner has not taken segments that are due",
              "Look in the broker's log-cleaner.log for a cleaner thread that has died or a partition that it has marked uncleanable, and check log.cleaner.enable. A restart of the broker starts the cleaner again.");
    };
  }

  /** What the user may have chosen is only worth a mention. */
  static Severity severityOf(Compaction stalled) {
    return switch (stalled.cause()) {
      case UNIQUE_KEYS, DIRTY_RATIO -> Severity.INFO;
      case ACTIVE_SEGMENT, MIN_LAG -> stalled.wasCleaned() ? Severity.INFO : Severity.WARNING;
      default -> Severity.WARNING;
    };
  }
}
