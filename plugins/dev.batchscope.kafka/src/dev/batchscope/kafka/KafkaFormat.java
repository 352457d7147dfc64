package dev.batchscope.kafka;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.kafka.log.KafkaLog;
import dev.batchscope.kafka.log.PartitionIndexer;
import dev.batchscope.kafka.segment.BatchHeader;
import dev.batchscope.kafka.segment.SegmentNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.osgi.service.component.annotations.Component;

/** Reads Kafka log directories, partitions and lone segments. */
@Component
public final class KafkaFormat implements Format {
  /** What the broker adds to the folder of a partition that it moves, deletes or no longer owns. */
  private static final String RENAMED = "\\.\\p{XDigit}{32}-(future|delete|stray)$";

  /** The files that lie beside segments, and why each is not read. */
  private static final Map<Pattern, String> COMPANIONS =
      Map.of(
          Pattern.compile("\\d{20}\\.\\w+\\.(deleted|cleaned|swap)"),
          "A leftover of compaction or retention, which is not part of the log.",
          Pattern.compile("\\d{20}\\.(index|timeindex|txnindex|snapshot)"),
          "An index or producer snapshot. Sizes come from the segments.",
          Pattern.compile(
              "\\d{20}-\\d{10}\\.checkpoint(\\.(deleted|part))?|bootstrap\\.checkpoint"),
          "A snapshot of the cluster's metadata, which is not part of a log.",
          Pattern.compile(
              "[a-z-]+-(offset|epoch)-checkpoint|partition\\.metadata|meta\\.properties|quorum-state|\\.kafka_cleanshutdown"),
          "Kafka's bookkeeping, which holds no records.");

  @Override
  public String lookedFor() {
    return "Kafka log segments (00000000000000000000.log)";
  }

  @Override
  public int rank() {
    return 20;
  }

  @Override
  public void read(Intake intake) {
    Map<Path, List<InputFile>> partitions = new LinkedHashMap<>();
    for (InputFile file : intake.unclaimed()) {
      Optional<String> reason =
          COMPANIONS.entrySet().stream()
              .filter(companion -> companion.getKey().matcher(file.fileName()).matches())
              .map(Map.Entry::getValue)
              .findFirst();
      if (reason.isPresent()) {
        intake.skip(file, reason.get());
      } else if (SegmentNames.isOne(file) || firstBatch(file).isPresent()) {
        intake.claim(file);
        partitions.computeIfAbsent(file.folder(), unused -> new ArrayList<>()).add(file);
      }
    }
    Map<List<InputFile>, String> names =
        DistinctNames.of(
            partitions.values(),
            files -> files.get(0).folderTitle(),
            files -> files.get(0).folderName());
    for (List<InputFile> files : partitions.values()) {
      String partition = files.get(0).folderTitle().replaceFirst(RENAMED, "");
      List<InputFile> segments = inOrder(files, intake);
      intake.add(
          new KafkaLog(
              requireNonNull(names.get(files)),
              partition,
              new PartitionIndexer(partition, segments, intake).open(),
              segments));
    }
  }

  private static List<InputFile> inOrder(List<InputFile> files, Intake intake) {
    var byOffset = new TreeMap<String, InputFile>();
    for (InputFile file :
        files.stream().sorted(Comparator.comparing(one -> !SegmentNames.isOne(one))).toList()) {
      String start =
          SegmentNames.isOne(file)
              ? file.fileName()
              : SegmentNames.of(firstBatch(file).orElseThrow().baseOffset());
      InputFile twin = byOffset.putIfAbsent(start, file);
      if (twin != null) {
        intake.skip(
            file,
            "It starts at the same offset as "
                + twin.fileName()
                + ". Open it by itself to read it.");
      }
    }
    return List.copyOf(byOffset.values());
  }

  private static Optional<BatchHeader> firstBatch(InputFile file) {
    return Optional.of(new BatchHeader(file.head(), 0))
        .filter(
            header ->
                file.size() >= BatchHeader.BYTES
                    && header.isPlausible()
                    && header.size() <= file.size());
  }
}
