package dev.batchscope.kafka.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.util.Objects.requireNonNull;

import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Stretch;
import dev.batchscope.kafka.read.cluster.ClusterReader;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.log.LogDirectories;
import dev.batchscope.kafka.read.log.PartitionFiles;
import dev.batchscope.kafka.read.log.PartitionReader;
import dev.batchscope.kafka.read.log.SegmentFile;
import dev.batchscope.kafka.read.log.Splice;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.SegmentNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.osgi.service.component.annotations.Component;

/** Reads Kafka log directories, partitions and lone segments, also from tiered storage. */
@Component
public final class KafkaFormat implements Format {
  private static final String STEM = "\\d{20}(-" + SegmentNames.ID + ")?";
  private static final String SWAP = ".swap";

  /** The files that lie beside segments, and why each is not read. */
  private static final Map<Pattern, String> COMPANIONS =
      Map.of(
          Pattern.compile("\\d{20}\\.\\w+\\.(deleted|cleaned|swap)"),
          "A leftover of compaction or retention, which is not part of the log.",
          Pattern.compile(
              STEM
                  + "\\.(index|indexes|timeindex|txnindex|snapshot|rsm-manifest|leader_epoch_checkpoint)"),
          "An index or producer snapshot. Sizes come from the segments.",
          Pattern.compile(
              "\\d{20}-\\d{10}\\.checkpoint(\\.(deleted|part))?|bootstrap\\.checkpoint"),
          "An unfinished, deleted or initial snapshot of the cluster's metadata.",
          Pattern.compile(
              "[a-z-]+-(offset|epoch)-checkpoint|partition\\.metadata|meta\\.properties|quorum-state|\\.kafka_cleanshutdown"
                  + "|\\.checkpoint|[\\w.-]+\\.position|kafka-streams-process-metadata"),
          "Kafka's bookkeeping, which holds no records.");

  @Override
  public String lookedFor() {
    return "Kafka log segments (00000000000000000000.log) and server.properties";
  }

  @Override
  public int rank() {
    return 20;
  }

  @Override
  public void read(Intake intake) {
    var directories = new LogDirectories(intake);
    var clusters = new ClusterReader(intake, directories);
    List<PartitionFiles> partitions = claimPartitions(intake, directories);
    Map<PartitionFiles, String> names =
        DistinctNames.of(partitions, PartitionFiles::title, PartitionFiles::folderName);
    Function<PartitionFiles, KafkaLog.Identity> identities =
        PartitionFiles.identitiesAmong(partitions);
    List<KafkaLog> logs = new ArrayList<>();
    var reader = new PartitionReader(directories, intake, logs::add);
    boolean allRead = true;
    try {
      for (PartitionFiles partition : partitions) {
        allRead &=
            reader.read(
                requireNonNull(names.get(partition)), partition, identities.apply(partition));
      }
    } finally {
      // When no record could be read, the empty partitions alone must not look like a result.
      boolean isResult = allRead || logs.stream().anyMatch(log -> log.batches().count() > 0);
      logs.forEach(isResult ? intake::add : Log::close);
    }
    clusters.read();
  }

  @Override
  public Optional<Log> join(String name, List<Stretch> stretches, Intake intake) {
    return stretches.get(0).log() instanceof KafkaLog
        ? Optional.of(Splice.join(name, stretches, intake))
        : Optional.empty();
  }

  private static List<PartitionFiles> claimPartitions(Intake intake, LogDirectories directories) {
    Map<Path, List<InputFile>> folders =
        intake.unclaimed().stream()
            .collect(
                Collectors.groupingBy(InputFile::folder, LinkedHashMap::new, Collectors.toList()));
    List<PartitionFiles> partitions = new ArrayList<>();
    for (List<InputFile> files : folders.values()) {
      Set<String> names = files.stream().map(InputFile::fileName).collect(Collectors.toSet());
      List<SegmentFile> segments =
          files.stream().flatMap(file -> claim(file, names, intake).stream()).toList();
      NavigableSet<Long> indexes = new TreeSet<>();
      // A segment that the broker is deleting is renamed before its indexes are.
      names.stream()
          .filter(name -> !names.contains(name.replaceFirst("\\.\\w+$", ".log.deleted")))
          .forEach(name -> SegmentNames.ofIndex(name).ifPresent(indexes::add));
      if (!segments.isEmpty()) {
        partitions.add(PartitionFiles.of(segments, indexes, directories));
      } else if (!indexes.isEmpty() && !files.get(0).folderName().isEmpty()) {
        intake.unreadable(
            files.get(0).folderName(),
            "This Kafka partition has index files, but no readable segment. Ask for its .log files.");
      }
    }
    return partitions;
  }

  /** Claims a file if it is Kafka's, and returns it if it is a segment. */
  private static Optional<SegmentFile> claim(InputFile file, Set<String> siblings, Intake intake) {
    String name = file.fileName();
    // Once the old segment is gone, the cleaner's new one is the only copy of its records.
    boolean replacesSegment =
        name.endsWith(".log" + SWAP)
            && !siblings.contains(name.substring(0, name.length() - SWAP.length()));
    Optional<String> reason =
        COMPANIONS.entrySet().stream()
            .filter(companion -> !replacesSegment && companion.getKey().matcher(name).matches())
            .map(Map.Entry::getValue)
            .findFirst();
    if (reason.isPresent()) {
      intake.skip(file, reason.get());
      return Optional.empty();
    }
    boolean startsWithBatch = SegmentFile.firstHeader(file).isPresent();
    Optional<SegmentFile> segment = SegmentFile.of(file);
    if (segment.isPresent() && name.contains("-") && !startsWithBatch) {
      intake.unreadable(
          file,
          "This segment from tiered storage starts with no record batch. The storage plugin may have compressed or encrypted it. Ask for the broker's own segments.");
      return Optional.empty();
    }
    if (segment.isPresent()) {
      intake.claim(file);
    } else if (startsWithBatch) {
      intake.unreadable(file, "It starts like a Kafka segment, but is cut off in its first batch.");
    } else if (isRedpandas(file)) {
      intake.unreadable(
          file,
          "It is a segment of Redpanda, whose format on disk is not Kafka's, and which Batchscope does not read. Mirror the topic to a Kafka broker, and open that broker's segments.");
    }
    return segment;
  }

  /** Redpanda's header is as long as Kafka's, but little-endian and led by its own checksum. */
  private static boolean isRedpandas(InputFile file) {
    if (file.size() < BatchHeader.BYTES) {
      return false;
    }
    var crc = new CRC32C();
    crc.update(file.head().slice(Integer.BYTES, BatchHeader.BYTES - Integer.BYTES));
    return (int) crc.getValue() == file.head().order(LITTLE_ENDIAN).getInt(0);
  }
}
