package dev.batchscope.kafka.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.log.Offsets;
import dev.batchscope.kafka.read.log.PartitionFiles;
import java.util.List;
import java.util.function.Predicate;

/**
 * One Kafka partition while a task looks at it. Each model has a method {@code of} that takes one,
 * such as {@code Transactions.of(partition)}.
 */
public final class KafkaPartition {
  public static final String SYSTEM = KafkaLog.SYSTEM;

  public static final Targets<KafkaPartition> EACH =
      new Targets<>(
          SYSTEM,
          KafkaPartition::isIn,
          (opened, progress) ->
              all(opened, progress).stream()
                  .map(one -> new Targets.Target<>(one, one.subject(), one.name()))
                  .toList(),
          "No Kafka partition was opened. Ask for the broker's log directory.");

  private final KafkaLog log;
  private final Progress progress;

  KafkaPartition(KafkaLog log, Progress progress) {
    this.log = log;
    this.progress = progress;
  }

  /** Whether a case holds any Kafka partition. */
  public static boolean isIn(Case opened) {
    return !opened.sources(KafkaLog.class).isEmpty();
  }

  /** Each partition once, however many copies of it were opened. */
  public static List<KafkaPartition> all(Case opened, Progress progress) {
    return opened.sources(KafkaLog.class).stream()
        .map(log -> new KafkaPartition(log, progress))
        .toList();
  }

  /** What the case calls it, such as {@code orders-0}. */
  public String name() {
    return log.name();
  }

  public Subject subject() {
    return log.subject();
  }

  public Log log() {
    return log;
  }

  /** It is -1 where the folder's name does not tell. */
  public long number() {
    return log.subject().id(Subject.PARTITION).map(Long::parseLong).orElse(-1L);
  }

  /** Whether the broker's own folder was opened, so that what it lacks is really gone. */
  public boolean isWhole() {
    return log.home().isWhole() && log.home().place() == PartitionFiles.Place.LOG_DIRECTORY;
  }

  /** Otherwise the broker may have been running, so that each file shows another moment. */
  public boolean wasStoppedCleanly() {
    return log.offsets().checkpoints().highWatermark().isPresent();
  }

  /**
   * Where it was joined from segments in remote storage and on the broker, this is the broker's
   * part.
   */
  KafkaPartition onBroker(Case opened) {
    List<KafkaLog> parts =
        opened.replicas().stream()
            .filter(copy -> copy.joined() && copy.counted().equals(log))
            .map(copy -> (KafkaLog) copy.log())
            .toList();
    Predicate<KafkaLog> isRemote = part -> part.home().place() == PartitionFiles.Place.REMOTE;
    return parts.stream().anyMatch(isRemote)
        ? parts.stream()
            .filter(isRemote.negate())
            .findFirst()
            .map(part -> new KafkaPartition(part, progress))
            .orElse(this)
        : this;
  }

  public long startOffset() {
    return log.offsets().start();
  }

  public long highWatermark() {
    return log.offsets().highWatermark();
  }

  /** The record at an offset, or else the nearest one before it. */
  public Ref refAt(long offset) {
    Records records = log.records();
    return records.count() == 0
        ? Ref.NONE
        : Ref.to(log, records.position(Math.max(0, records.rowAtOrBefore(offset))));
  }

  KafkaLog stored() {
    return log;
  }

  Offsets offsets() {
    return log.offsets();
  }

  Progress progress() {
    return progress;
  }
}
