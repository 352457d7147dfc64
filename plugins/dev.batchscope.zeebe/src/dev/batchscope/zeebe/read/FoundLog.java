package dev.batchscope.zeebe.read;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DamageSearch;
import dev.batchscope.core.model.Fact;
import dev.batchscope.zeebe.read.journal.RaftConfiguration;
import dev.batchscope.zeebe.read.journal.RaftMeta;
import dev.batchscope.zeebe.read.journal.Segment;
import dev.batchscope.zeebe.read.log.LogIndexer;
import dev.batchscope.zeebe.read.log.PartitionId;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A partition's segments and raft files, indexed but not yet named. */
record FoundLog(
    PartitionFolder folder,
    Index index,
    List<Segment> segments,
    List<Fact> raftFacts,
    Optional<RaftConfiguration> configuration,
    boolean knowsLastFlush) {
  private static final long MAX_RAFT_FILE_BYTES = Bytes.MIB;

  static List<FoundLog> in(Intake intake) {
    Map<PartitionFolder, List<Segment>> partitions = new LinkedHashMap<>();
    for (InputFile file : intake.unclaimed()) {
      Segment.of(file)
          .ifPresent(
              segment -> {
                intake.claim(file);
                if (segment.awaitsRemoval()) {
                  intake.skip(
                      file, "A segment that awaits removal, and is no longer part of the log.");
                } else {
                  partitions
                      .computeIfAbsent(
                          new PartitionFolder(
                              file.folder(), PartitionId.of(segment.prefix(), segment.partition())),
                          unused -> new ArrayList<>())
                      .add(segment);
                }
              });
    }
    List<FoundLog> logs = new ArrayList<>();
    try {
      partitions.forEach((folder, segments) -> open(folder, segments, intake, logs));
    } catch (RuntimeException failure) {
      logs.forEach(log -> log.index().close());
      throw failure;
    }
    return logs;
  }

  /**
   * Segments that repeat or overlap are of different copies. They become logs of their own, which
   * are then compared like any copies.
   */
  private static List<List<Segment>> intoCopies(List<Segment> found) {
    List<List<Segment>> copies = new ArrayList<>();
    Map<List<Long>, Integer> twins = new HashMap<>();
    Comparator<Segment> order =
        Comparator.comparingLong(Segment::id)
            .thenComparingLong(Segment::firstIndex)
            .thenComparingInt(segment -> segment.file().fileName().length());
    copies.add(new ArrayList<>());
    for (Segment segment : found.stream().sorted(order).toList()) {
      if (segment.firstIndex() < 0
          || twins.merge(List.of(segment.id(), segment.firstIndex()), 1, Integer::sum) == 1) {
        copies.get(0).add(segment);
      } else {
        copies.add(List.of(segment));
      }
    }
    return copies;
  }

  private static void open(
      PartitionFolder folder, List<Segment> found, Intake intake, List<FoundLog> logs) {
    // An interrupted upgrade to 8.10 leaves files under the old name and the new.
    List<String> bases =
        Stream.concat(
                found.stream()
                    .map(segment -> segment.file().fileName().replaceFirst("-\\d+\\.log$", "")),
                Stream.of("raft-partition", ZeebeLog.DEFAULT_GROUP)
                    .filter(unused -> folder.partition().group().equals(ZeebeLog.DEFAULT_GROUP))
                    .map(prefix -> prefix + "-partition-" + folder.id()))
            .distinct()
            .toList();
    Function<String, Optional<InputFile>> beside =
        form ->
            bases.stream()
                .flatMap(
                    base -> intake.find(folder.path().resolve(form.replace("*", base))).stream())
                .findFirst();
    Optional<RaftMeta> meta =
        beside.apply("*.meta").flatMap(file -> raftFile(file, RaftMeta::parse, intake));
    Optional<RaftConfiguration> configuration =
        beside.apply("*.conf").flatMap(file -> raftFile(file, RaftConfiguration::parse, intake));
    beside.apply(".*.lock").ifPresent(intake::claim);
    List<Fact> facts =
        Stream.concat(
                meta.stream().map(RaftMeta::facts),
                configuration.stream().map(RaftConfiguration::facts))
            .flatMap(List::stream)
            .toList();
    long flushed = meta.map(RaftMeta::lastFlushedIndex).orElse(-1L);
    for (List<Segment> copy : intoCopies(found)) {
      boolean knowsLastFlush = flushed >= 0;
      new LogIndexer(copy, flushed, intake)
          .open(
              (index, segments) ->
                  logs.add(
                      new FoundLog(
                          folder.id() >= 0
                              ? folder
                              : new PartitionFolder(
                                  folder.path(),
                                  PartitionId.of("", PartitionId.byKeys(index, intake.progress()))),
                          index,
                          segments,
                          facts,
                          configuration,
                          knowsLastFlush)));
      flushed = -1;
    }
  }

  /**
   * A .meta file that no log took, in a folder with no state either, is all that tells of a
   * partition.
   */
  static void reportLostPartitions(Intake intake, Set<Path> foldersWithState) {
    for (InputFile file : intake.unclaimed()) {
      if (file.fileName().matches(".+-partition-\\d+\\.meta")
          && raftFile(file, RaftMeta::parse, intake)
              .filter(meta -> meta.lastFlushedIndex() > 0)
              .isPresent()
          && !foldersWithState.contains(file.folder())) {
        intake.add(
            new Damage(
                Damage.Type.LOG_GAP,
                file.name(),
                -1,
                "It belongs to a partition whose segments are all missing."));
      }
    }
  }

  DamageSearch damageSearch(boolean withManifest) {
    DamageSearch entries =
        DamageSearch.of(
            Damage.Type.TORN_TAIL,
            Damage.Type.CORRUPT_ENTRY,
            Damage.Type.LOG_GAP,
            Damage.Type.BEYOND_LIMIT);
    DamageSearch search = knowsLastFlush ? entries.with(Damage.Type.LIVE_COPY) : entries;
    if (withManifest) {
      return search.with(Damage.Type.UNFINISHED_BACKUP);
    }
    return folder.isBackup()
        ? search.withGap(
            Damage.Type.UNFINISHED_BACKUP,
            "The segments lie in a folder named as a backup's, without its manifest.json. Ask for that file.")
        : search;
  }

  private static <T> Optional<T> raftFile(
      InputFile file, Function<ByteBuffer, Optional<T>> parser, Intake intake) {
    intake.claim(file);
    try (InputStream in = Files.newInputStream(file.path())) {
      return parser.apply(ByteBuffer.wrap(in.readNBytes((int) MAX_RAFT_FILE_BYTES)));
    } catch (IOException
        | BufferUnderflowException
        | IndexOutOfBoundsException
        | IllegalArgumentException failure) {
      intake.unreadable(
          file, "This raft file is damaged or cut short. The log was read without it.");
      return Optional.empty();
    }
  }
}
