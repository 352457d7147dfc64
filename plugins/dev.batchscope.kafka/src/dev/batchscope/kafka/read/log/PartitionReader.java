package dev.batchscope.kafka.read.log;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.CacheException;
import dev.batchscope.core.InputException;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DiskUseNotes;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Opens the logs in a partition's folder, and reports which parts are damaged or were not read. */
public final class PartitionReader {
  private final LogDirectories directories;
  private final Intake intake;
  private final Consumer<KafkaLog> logs;

  /** {@code logs} gets each log as soon as it is open, and must close it. */
  public PartitionReader(LogDirectories directories, Intake intake, Consumer<KafkaLog> logs) {
    this.directories = directories;
    this.intake = intake;
    this.logs = logs;
  }

  /** False when some of the partition's records could not be read at all. */
  public boolean read(String name, PartitionFiles partition, KafkaLog.Identity identity) {
    try {

      // A segment that is given by itself is read whole, since that is what the user asked to see.
      long logStart =
          partition.isGivenWhole() ? offsetIn(LogDirectories.LOG_START, partition).orElse(0L) : 0;
      Index index = new PartitionIndexer(partition, identity, logStart, intake).open();
      DiskUseNotes.read(index, intake);
      return read(name, partition, identity, logStart, index);
    } catch (CacheException notTheInputs) {
      throw notTheInputs;
    } catch (InputException failure) {
      intake.unreadable(partition.folderName(), String.valueOf(failure.getMessage()));
      return false;
    }
  }

  private boolean read(
      String name,
      PartitionFiles partition,
      KafkaLog.Identity identity,
      long logStart,
      Index index) {
    List<InputFile> files = SegmentFile.filesOf(partition.segments());
    List<ScannedSegment> all = ScannedSegment.allOf(partition.segments(), index);
    long start = Math.max(logStart, lowestOffsetOf(all));
    var scanned =
        new KafkaLog(
            name,
            identity,
            index,
            files,
            new Offsets(start, start, 0, 0, List.of(), Offsets.Checkpoints.NONE));
    boolean handedOn = false;
    try {
      var overlaps = new Overlaps(scanned, all);
      List<ScannedSegment> kept = overlaps.kept;
      var gaps =
          new Gaps(partition, kept, logStart, () -> offsetIn(LogDirectories.CLEANER, partition));
      reportDamage(DamageNotes.read(index, files), overlaps, gaps);
      boolean hasLegacy = reportLegacy(kept);
      long deleted = kept.stream().mapToLong(one -> one.scan().deletedRecords()).sum();
      var offsets =
          new Offsets(
              start,
              Math.max(
                  start, kept.stream().mapToLong(ScannedSegment::endOffset).max().orElseThrow()),
              deleted,
              overlaps.repeatedRecords,
              List.copyOf(gaps.unclear),
              directories.checkpointsOf(partition));
      if (overlaps.exist()) {
        List<InputFile> own = kept.stream().map(one -> one.segment().file()).toList();
        logs.accept(
            new KafkaLog(name, identity, Splice.open(overlaps.slices, own, intake), own, offsets));
        readForeign(name, partition, identity, overlaps.foreign);
      } else if (!hasLegacy || scanned.batches().count() > 0) {
        handedOn = true;
        logs.accept(new KafkaLog(name, identity, index, files, offsets));
      }
      return !hasLegacy;
    } finally {
      if (!handedOn) {
        scanned.close();
      }
    }
  }

  /** A segment's name is not proof, as a person may have chosen it. */
  private static long lowestOffsetOf(List<ScannedSegment> segments) {
    return segments.stream()
        .flatMapToLong(one -> LongStream.of(one.baseOffset(), one.scan().firstOffset()))
        .filter(offset -> offset >= 0)
        .min()
        .orElseThrow();
  }

  private Optional<Long> offsetIn(String checkpoint, PartitionFiles partition) {
    return partition.place() == PartitionFiles.Place.LOG_DIRECTORY
        ? directories.offsetIn(checkpoint, partition)
        : Optional.empty();
  }

  private void reportDamage(List<Damage> found, Overlaps overlaps, Gaps gaps) {
    Set<String> own = overlaps.kept.stream().map(ScannedSegment::name).collect(Collectors.toSet());
    found.stream()
        .filter(damage -> own.contains(damage.file()))
        .map(
            damage ->
                // Only the active segment can be torn by a write. A closed one has lost records.
                damage.type() == Damage.Type.TORN_TAIL && gaps.cutSegments.contains(damage.file())
                    ? new Damage(
                        Damage.Type.CORRUPT_ENTRY,
                        damage.file(),
                        damage.offset(),
                        damage.detail()
                            + " The records from there to the next segment are missing.")
                    : damage)
        .forEach(intake::add);
    gaps.damage.forEach(intake::add);
  }

  private boolean reportLegacy(List<ScannedSegment> segments) {
    List<ScannedSegment> old =
        segments.stream().filter(one -> one.scan().legacyBytes() > 0).toList();
    for (ScannedSegment segment : old) {
      intake.unreadable(
          segment.scan().firstOffset() < 0
              ? segment.name()
              : KafkaLog.oldMessagesIn(segment.name()),
          "It has "
              + Bytes.exact(segment.scan().legacyBytes())
              + " in the message format of Kafka before 0.11, which Batchscope does not read."
              + " Kafka's own kafka-dump-log.sh does.");
    }
    return !old.isEmpty();
  }

  /**
   * Reads segments that contradict the log. Those with Kafka's own names form one more log. Each
   * renamed file is a log of its own, since it may be from any partition.
   */
  private void readForeign(
      String name,
      PartitionFiles partition,
      KafkaLog.Identity identity,
      List<ScannedSegment> foreign) {
    Map<String, List<SegmentFile>> groups =
        foreign.stream()
            .map(ScannedSegment::segment)
            .collect(
                Collectors.groupingBy(
                    one -> one.hasOwnName() ? "" : one.file().fileName(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (List<SegmentFile> group : groups.values()) {
      InputFile first = group.get(0).file();
      String own = name + "/" + first.fileName();
      if (group.get(0).hasOwnName()) {
        intake.add(
            new Damage(
                Damage.Type.CORRUPT_ENTRY,
                first.name(),
                -1,
                "The segments before it cover its offsets, but do not hold its records. It is read as the log "
                    + own
                    + "."));
      }
      PartitionFiles other = partition.with(group);
      read(
          own,
          other,
          new KafkaLog.Identity(
              identity.topic(),
              identity.lineage() + " " + first.fileName(),
              identity.subject().withName(Subject.INPUT, own),
              KafkaLog.Home.UNKNOWN),
          0,
          new PartitionIndexer(other, identity, 0, intake).open());
    }
  }
}
