package dev.batchscope.kafka.read.log;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.model.Subject;
import dev.batchscope.kafka.read.segment.SegmentNames;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files of one folder that holds a partition.
 *
 * @param title what the log is called: the folder's name, or the partition's in tiered storage
 * @param name the topic and the partition, such as {@code orders-0}
 * @param topicId empty when unknown, and likewise {@code clusterId} and {@code node}
 * @param segments by their base offsets
 * @param indexes the base offsets of the index files in the folder
 */
public record PartitionFiles(
    String title,
    String name,
    String topicId,
    String clusterId,
    String node,
    Place place,
    List<SegmentFile> segments,
    NavigableSet<Long> indexes) {
  /** What the broker adds to the folder of a partition that it moves, deletes or no longer owns. */
  private static final Pattern RENAMED =
      Pattern.compile("(.+)\\.\\p{XDigit}{32}-(future|delete|stray)");

  /** The layouts of Aiven's storage plugin, and of Kafka's own for a local disk. */
  private static final List<Pattern> TIERED =
      Stream.of(
              "(?:.*/)?(?<topic>[^/]+)-(?<id>" + SegmentNames.ID + ")/(?<partition>\\d+)",
              "(?:.*/)?(?<topic>[^/]+)-(?<partition>\\d+)-(?<id>" + SegmentNames.ID + ")")
          .map(Pattern::compile)
          .toList();

  private static final Pattern TOPIC_AND_NUMBER = Pattern.compile("(.+)-(\\d{1,9})");

  /** Where a partition's folder lies. */
  public enum Place {
    /** The log directory's checkpoints describe it. */
    LOG_DIRECTORY,
    /**
     * The broker no longer uses it, so the checkpoints may describe another partition of that name.
     */
    ABANDONED,
    /** Tiered storage, which holds no compacted topic. */
    REMOTE
  }

  /** The segments must lie in one folder. */
  public static PartitionFiles of(
      List<SegmentFile> found, NavigableSet<Long> indexes, LogDirectories directories) {
    List<SegmentFile> segments =
        found.stream()
            .sorted(
                Comparator.comparingLong(SegmentFile::baseOffset)
                    .thenComparing(segment -> !segment.hasOwnName())
                    .thenComparing(segment -> segment.file().fileName()))
            .toList();
    InputFile first = segments.get(0).file();
    // A local segment's name has no dash, whatever its topic is called.
    Optional<Matcher> tiered =
        TIERED.stream()
            .map(layout -> layout.matcher(first.folder().toString().replace('\\', '/')))
            .filter(layout -> first.fileName().contains("-") && layout.matches())
            .findFirst();
    if (tiered.isPresent()) {
      String name = tiered.get().group("topic") + "-" + tiered.get().group("partition");
      return new PartitionFiles(
          name, name, tiered.get().group("id"), "", "", Place.REMOTE, segments, indexes);
    }
    Matcher renamed = RENAMED.matcher(first.folderTitle());
    boolean isRenamed = renamed.matches();
    return new PartitionFiles(
        first.folderTitle(),
        isRenamed ? renamed.group(1) : first.folderTitle(),
        directories.topicId(first.folder()).orElse(""),
        directories.clusterId(first.folder()).orElse(""),
        directories.nodeId(first.folder()).orElse(""),
        isRenamed && !renamed.group(2).equals("future") ? Place.ABANDONED : Place.LOG_DIRECTORY,
        segments,
        indexes);
  }

  /** What each folder shares with the other copies of its partition. */
  public static Function<PartitionFiles, KafkaLog.Identity> identitiesAmong(
      List<PartitionFiles> all) {
    Function<PartitionFiles, String> lineage = lineagesAmong(all);
    Map<String, Set<String>> lineagesByName =
        all.stream().collect(groupingBy(PartitionFiles::name, mapping(lineage, toSet())));
    // Unrelated partitions with one name come from two clusters, or from a topic that was created
    // again.
    return one ->
        new KafkaLog.Identity(
            one.topic(),
            lineage.apply(one),
            lineagesByName.getOrDefault(one.name(), Set.of()).size() > 1
                ? one.subject().withName(Subject.INPUT, one.folderName())
                : one.subject(),
            new KafkaLog.Home(
                one.clusterId(),
                one.node(),
                one.topicId(),
                one.place(),
                one.isGivenWhole() && !(one.topicId().isEmpty() && one.indexes().isEmpty())));
  }

  /**
   * A copy that came without its topic id or cluster id takes that of the folders with the same
   * name, if they all agree.
   */
  private static Function<PartitionFiles, String> lineagesAmong(List<PartitionFiles> all) {
    Function<PartitionFiles, String> topic =
        completed(all, PartitionFiles::topicId, PartitionFiles::name);
    Function<PartitionFiles, String> ofTopic = one -> one.name() + " " + topic.apply(one);
    Function<PartitionFiles, String> cluster = completed(all, PartitionFiles::clusterId, ofTopic);
    return one -> ofTopic.apply(one) + " " + cluster.apply(one);
  }

  private static Function<PartitionFiles, String> completed(
      List<PartitionFiles> all,
      Function<PartitionFiles, String> id,
      Function<PartitionFiles, String> group) {
    Map<String, String> agreed =
        all.stream()
            .filter(one -> !id.apply(one).isEmpty())
            .collect(Collectors.toMap(group, id, (one, other) -> one.equals(other) ? one : ""));
    return one ->
        id.apply(one).isEmpty() ? agreed.getOrDefault(group.apply(one), "") : id.apply(one);
  }

  PartitionFiles with(List<SegmentFile> others) {
    return new PartitionFiles(
        title, name, topicId, clusterId, node, place, others, new TreeSet<>());
  }

  /**
   * No segment names its topic, so the folder has to. Its name is trusted when the broker's own
   * files show that the broker made it. Loose segments may lie in a folder that a person named.
   */
  private Subject subject() {
    Subject kafka = Subject.ofSystem(KafkaLog.SYSTEM);
    Matcher parts = TOPIC_AND_NUMBER.matcher(name);
    if (!parts.matches()) {
      return kafka.withName(Subject.INPUT, title);
    }
    return topicId.isEmpty() && indexes.isEmpty()
        ? kafka.withName(KafkaLog.TOPIC, parts.group(1)).withName(Subject.PARTITION, parts.group(2))
        : kafka.with(KafkaLog.TOPIC, parts.group(1)).with(Subject.PARTITION, parts.group(2));
  }

  private String topic() {
    return name.replaceFirst("-\\d+$", "");
  }

  Path folder() {
    return segments.get(0).file().folder();
  }

  /** What the user knows the folder as, also when a segment was given by itself. */
  public String folderName() {
    InputFile first = segments.get(0).file();
    return first.folderName().isEmpty() ? first.folderTitle() : first.folderName();
  }

  /** Whether the user gave the folder, rather than segments out of it. */
  boolean isGivenWhole() {
    return !segments.get(0).file().folderName().isEmpty();
  }
}
