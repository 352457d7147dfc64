package dev.batchscope.kafka.read.log;

import dev.batchscope.core.InputException;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.io.SmallFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The small files in which a broker describes its partitions. They are read where they lie, also
 * when the user gave only a partition's folder.
 */
public final class LogDirectories {
  static final String LOG_START = "log-start-offset-checkpoint";
  static final String CLEANER = "cleaner-offset-checkpoint";

  private static final String REPLICATION = "replication-offset-checkpoint";
  private static final Pattern ENTRY = Pattern.compile("(\\S+) (\\d+) (\\d{1,18})");

  private final Intake intake;
  private final Map<Path, InputFile> inputs = new HashMap<>();
  private final Map<Path, Optional<Map<String, Long>>> checkpoints = new HashMap<>();
  private final Map<List<Object>, Optional<String>> ids = new HashMap<>();

  /** Create it before any file is claimed, since it looks at the unclaimed ones. */
  public LogDirectories(Intake intake) {
    this.intake = intake;
    intake.unclaimed().forEach(file -> inputs.put(file.path(), file));
  }

  Optional<String> topicId(Path partition) {
    return idIn(partition.resolve("partition.metadata"), "topic_id:");
  }

  public Optional<String> clusterId(Path partition) {
    return idIn(partition.resolveSibling("meta.properties"), "cluster.id=");
  }

  Optional<String> nodeId(Path partition) {
    Path file = partition.resolveSibling("meta.properties");
    return idIn(file, "node.id=").or(() -> idIn(file, "broker.id="));
  }

  /** Only checkpoints among the inputs count here, since no record's count depends on them. */
  Offsets.Checkpoints checkpointsOf(PartitionFiles partition) {
    Function<String, Optional<Long>> given =
        name ->
            Optional.of(name)
                .filter(
                    unused ->
                        partition.place() == PartitionFiles.Place.LOG_DIRECTORY
                            && inputs.containsKey(partition.folder().resolveSibling(name)))
                .flatMap(checkpoint -> offsetIn(checkpoint, partition));
    return new Offsets.Checkpoints(
        Optional.of(REPLICATION)
            .filter(
                unused ->
                    inputs.containsKey(partition.folder().resolveSibling(".kafka_cleanshutdown")))
            .flatMap(given)
            .filter(offset -> offset > 0),
        given.apply(CLEANER));
  }

  /** A damaged file is ignored, since copies can also be recognised by their records. */
  private Optional<String> idIn(Path file, String lead) {
    return ids.computeIfAbsent(
        List.of(file, lead),
        unused -> {
          try {
            return Optional.of(file)
                .filter(Files::isRegularFile)
                .flatMap(
                    found ->
                        SmallFiles.readText(found)
                            .lines()
                            .filter(line -> line.startsWith(lead))
                            .findFirst())
                .map(line -> line.substring(lead.length()).strip());
          } catch (InputException damaged) {
            return Optional.empty();
          }
        });
  }

  /** A partition's offset in a checkpoint: 0 if it is not listed, and empty without the file. */
  Optional<Long> offsetIn(String checkpoint, PartitionFiles partition) {
    Path path = partition.folder().resolveSibling(checkpoint);
    InputFile input = inputs.get(path);
    String name = input == null ? partition.folderName() + "/../" + checkpoint : input.name();
    Optional<Long> offset =
        checkpoints
            .computeIfAbsent(path, unused -> read(path, name))
            .map(offsets -> offsets.getOrDefault(partition.name(), 0L));
    if (input == null && offset.orElse(0L) > 0) {
      intake.skip(
          name,
          "It lies beside the input, and gives the offset "
              + offset.get()
              + " for "
              + partition.name()
              + ".");
    }
    return offset;
  }

  /** A checkpoint has a version, a count, and a line for each partition. A new one is empty. */
  private Optional<Map<String, Long>> read(Path path, String name) {
    if (!Files.isRegularFile(path)) {
      return Optional.empty();
    }
    try {
      List<String> lines =
          SmallFiles.readText(path)
              .lines()
              .map(String::strip)
              .filter(line -> !line.isEmpty())
              .toList();
      Map<String, Long> offsets = new HashMap<>();
      lines.stream()
          .map(ENTRY::matcher)
          .filter(Matcher::matches)
          .forEach(
              entry ->
                  offsets.put(entry.group(1) + "-" + entry.group(2), Long.valueOf(entry.group(3))));
      if (lines.isEmpty()
          || (lines.size() == offsets.size() + 2
              && lines.subList(0, 2).equals(List.of("0", Integer.toString(offsets.size()))))) {
        return Optional.of(offsets);
      }
      intake.unreadable(
          name,
          "This checkpoint of Kafka's is cut short or damaged, so it is unknown "
              + (path.endsWith(LOG_START)
                  ? "which records were deleted."
                  : path.endsWith(CLEANER)
                      ? "how far the logs were compacted."
                      : "how far the logs were replicated."));
    } catch (InputException failure) {
      intake.unreadable(name, String.valueOf(failure.getMessage()));
    }
    return Optional.empty();
  }
}
