package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.core.service.Options;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.cluster.Metadata;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.log.PartitionFiles;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A topic with its settings.
 *
 * @param id empty where no file names it
 * @param partitions those among the inputs, without the folders that the broker has given up
 */
public record KafkaTopic(
    KafkaCluster cluster, String name, String id, List<KafkaPartition> partitions) {
  /** The topics with records among the inputs, Kafka's own included. */
  public static final Targets<KafkaTopic> EACH = targets(topic -> true);

  public static final Targets<KafkaTopic> OF_USERS = targets(topic -> !topic.isInternal());

  /** The users' topics whose past the cleaner has not thinned. */
  public static final Targets<KafkaTopic> NEVER_CLEANED =
      targets(topic -> !topic.isInternal() && !Compaction.wasCleaned(topic));

  private static Targets<KafkaTopic> targets(Predicate<KafkaTopic> wanted) {
    return KafkaCluster.targets(
        cluster ->
            cluster.topics().stream()
                .filter(topic -> !topic.partitions.isEmpty())
                .filter(wanted)
                .map(
                    topic ->
                        new Targets.Target<>(
                            topic, topic.subject(), cluster.qualified(topic.name))),
        "No partition of a Kafka topic was opened. Ask for the broker's log directory.");
  }

  static KafkaTopic of(KafkaCluster cluster, String name, List<KafkaPartition> namesakes) {
    Optional<String> current =
        Optional.ofNullable(cluster.settings().metadata().topics().get(name))
            .map(Metadata.Topic::id);
    List<KafkaPartition> live =
        namesakes.stream()
            .filter(one -> one.stored().home().place() != PartitionFiles.Place.ABANDONED)
            .filter(
                one ->
                    current.isEmpty()
                        || one.stored().home().topicId().isEmpty()
                        || current.get().equals(one.stored().home().topicId()))
            .toList();
    List<KafkaPartition> own =
        (live.isEmpty() && current.isEmpty() ? namesakes : live)
            .stream().sorted(Comparator.comparingLong(KafkaPartition::number)).toList();
    return new KafkaTopic(
        cluster, name, current.orElseGet(() -> own.get(0).stored().home().topicId()), own);
  }

  /** A setting of the topic that a log is a partition of. */
  public static ClusterSettings.InForce settingOf(Case opened, Log log, TopicSetting setting) {
    var own = (KafkaLog) log;
    return ClusterSettings.of(own, opened.sources(ClusterSettings.class))
        .valueOf(setting, log.channel(), own.home().topicId());
  }

  public Subject subject() {
    boolean isNamedByHand =
        partitions.stream()
            .flatMap(one -> one.subject().path().stream())
            .anyMatch(part -> part.kind().equals(KafkaSubjects.TOPIC) && part.fromFileName());
    return isNamedByHand
        ? cluster.subject().withName(KafkaSubjects.TOPIC, name)
        : cluster.subject().with(KafkaSubjects.TOPIC, name);
  }

  /** Whether Kafka keeps it for itself. */
  public boolean isInternal() {
    return name.startsWith("__");
  }

  /** Where its partitions lie, by their numbers, as far as the metadata tells. */
  public SortedMap<Long, Metadata.Placement> placements() {
    return Optional.ofNullable(cluster.settings().metadata().topics().get(name))
        .map(Metadata.Topic::partitions)
        .orElseGet(TreeMap::new);
  }

  public long partitionCount() {
    return Math.max(
        placements().size(), partitions.stream().map(KafkaPartition::number).distinct().count());
  }

  /** Of several logs with that number, it is the one that reaches furthest. */
  public Optional<KafkaPartition> partition(long number) {
    return partitions.stream()
        .filter(one -> one.number() == number)
        .max(Comparator.comparingLong(KafkaPartition::highWatermark));
  }

  public Map<String, String> overrides() {
    return cluster.settings().overridesOf(name, id).orElse(Map.of());
  }

  public ClusterSettings.InForce setting(TopicSetting setting) {
    return cluster.settings().valueOf(setting, name, id);
  }

  /**
   * {@code policy} is {@code compact} or {@code delete}. The topics of groups and of transactions
   * are always compacted.
   */
  public boolean hasPolicy(String policy) {
    return InternalTopic.named(name).isPresent()
        ? policy.equals("compact")
        : setting(TopicSetting.CLEANUP_POLICY).text().contains(policy);
  }

  public boolean isTiered() {
    return setting(TopicSetting.REMOTE_STORAGE).text().equals("true");
  }

  /** The limit of its batches, unless the user has given one. */
  public Limit limit(Options options) {
    return options
        .forSystem(KafkaLog.SYSTEM)
        .limitOr(setting(TopicSetting.MAX_MESSAGE_BYTES).asLimit());
  }

  public long records() {
    return partitions.stream().mapToLong(one -> one.log().records().count()).sum();
  }

  public long bytes() {
    return partitions.stream()
        .flatMap(one -> segmentsOf(one).all().stream())
        .mapToLong(Segments.Segment::bytes)
        .sum();
  }

  public Segments segmentsOf(KafkaPartition partition) {
    return cluster.model(Segments.class, partition.name(), () -> Segments.of(partition));
  }

  public Transactions transactionsOf(KafkaPartition partition) {
    return cluster.model(Transactions.class, partition.name(), () -> Transactions.of(partition));
  }

  public Optional<TopKey> topKeyOf(KafkaPartition partition) {
    return Optional.of(cluster.model(TopKey.class, partition.name(), () -> TopKey.of(partition)))
        .filter(key -> key.records() > 0);
  }
}
