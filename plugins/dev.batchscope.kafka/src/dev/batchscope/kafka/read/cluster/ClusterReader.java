package dev.batchscope.kafka.read.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.log.LogDirectories;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the metadata and the configuration of each cluster, and gives each log its topic's limit.
 */
public final class ClusterReader {
  private final Intake intake;

  /** The snapshots, by the id of their cluster. */
  private final Map<String, List<InputFile>> snapshots;

  /**
   * Create it before any file is claimed. It takes the snapshots out of the other formats' sight.
   */
  public ClusterReader(Intake intake, LogDirectories directories) {
    this.intake = intake;
    snapshots =
        intake.unclaimed().stream()
            .filter(file -> MetadataReader.endOffsetOf(file).isPresent())
            .collect(groupingBy(file -> directories.clusterId(file.folder()).orElse("")));
    snapshots.values().forEach(files -> files.forEach(intake::claim));
  }

  /** Call it once the logs have been added. */
  public void read() {
    List<ServerProperties> properties = ServerProperties.claimAll(intake);
    List<KafkaLog> logs =
        intake.logs().stream()
            .filter(KafkaLog.class::isInstance)
            .map(KafkaLog.class::cast)
            .toList();
    SortedSet<String> ids =
        Stream.concat(snapshots.keySet().stream(), logs.stream().map(log -> log.home().clusterId()))
            .collect(Collectors.toCollection(TreeSet::new));
    // Files that name no cluster belong to the only one that is named.
    boolean isOne = ids.stream().filter(id -> !id.isEmpty()).count() <= 1;
    List<ClusterSettings> clusters = new ArrayList<>();
    for (String id : isOne ? List.of(ids.isEmpty() ? "" : ids.last()) : ids) {
      List<KafkaLog> own =
          logs.stream().filter(log -> isOne || log.home().clusterId().equals(id)).toList();
      Metadata metadata =
          new MetadataReader(intake)
              .read(
                  isOne
                      ? snapshots.values().stream().flatMap(List::stream).toList()
                      : snapshots.getOrDefault(id, List.of()),
                  own.stream().filter(KafkaLog::isMetadata).toList());
      // A file of configuration names no cluster, so among several it is that of none.
      clusters.add(
          new ClusterSettings(
              id,
              own.stream()
                  .map(log -> log.home().node())
                  .filter(node -> !node.isEmpty())
                  .collect(toSet()),
              metadata,
              isOne ? properties : List.of()));
    }
    if (!isOne) {
      properties.forEach(
          file ->
              intake.unreadable(
                  file.file(),
                  "The inputs are of several Kafka clusters, and this file names none. Open it with one cluster's files."));
    }
    if (!logs.isEmpty()
        || !properties.isEmpty()
        || clusters.stream().anyMatch(one -> !one.metadata().file().isEmpty())) {
      clusters.forEach(intake::addCompanion);
    }
    clusters.stream()
        .map(BrokerConfiguration::new)
        .filter(one -> !one.files().isEmpty())
        .forEach(intake::addCompanion);
    logs.forEach(
        log ->
            log.limitTo(
                ClusterSettings.of(log, clusters)
                    .valueOf(TopicSetting.MAX_MESSAGE_BYTES, log.channel(), log.home().topicId())
                    .asLimit()));
  }
}
