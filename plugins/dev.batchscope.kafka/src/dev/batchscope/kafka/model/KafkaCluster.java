package dev.batchscope.kafka.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.PassedOver;
import dev.batchscope.kafka.read.log.KafkaLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the inputs hold of one cluster: its topics, its consumer groups and its transactions. */
public final class KafkaCluster {
  public static final Targets<KafkaCluster> EACH =
      targets(
          cluster -> Stream.of(new Targets.Target<>(cluster, cluster.subject(), cluster.label)),
          "No Kafka partition was opened. Ask for the broker's log directory.");

  private final Case opened;
  private final Progress progress;
  private final ClusterSettings settings;
  private final List<KafkaLog> logs;

  /** The cluster's id where the case has several, and otherwise empty. */
  private final String label;

  private KafkaCluster(
      Case opened, Progress progress, ClusterSettings settings, List<ClusterSettings> all) {
    this.opened = opened;
    this.progress = progress;
    this.settings = settings;
    logs =
        opened.sources(KafkaLog.class).stream()
            .filter(log -> ClusterSettings.of(log, all).id().equals(settings.id()))
            .toList();
    label = all.size() > 1 ? settings.id() : "";
  }

  public static boolean isIn(Case opened) {
    return !opened.sources(ClusterSettings.class).isEmpty();
  }

  public static List<KafkaCluster> all(Case opened, Progress progress) {
    List<ClusterSettings> all = opened.sources(ClusterSettings.class);
    return all.stream().map(one -> new KafkaCluster(opened, progress, one, all)).toList();
  }

  static <T> Targets<T> targets(
      Function<KafkaCluster, Stream<Targets.Target<T>>> in, String whenNone) {
    return new Targets<>(
        KafkaLog.SYSTEM,
        KafkaCluster::isIn,
        (opened, progress) ->
            all(opened, progress).stream().filter(one -> !one.logs.isEmpty()).flatMap(in).toList(),
        whenNone);
  }

  public Subject subject() {
    return KafkaSubjects.KAFKA.with(Subject.CLUSTER, label);
  }

  /** A name of a topic or a group, told apart from its namesake in another cluster. */
  String qualified(String name) {
    return label.isEmpty() ? name : name + " in " + label;
  }

  public Set<Long> brokers() {
    return settings.metadata().brokers();
  }

  public boolean hasMetadata() {
    return !settings.metadata().file().isEmpty();
  }

  /**
   * Those with a partition among the inputs, and those that only the metadata names. The
   * controller's log is none.
   */
  public List<KafkaTopic> topics() {
    SortedMap<String, List<KafkaPartition>> byName = new TreeMap<>();
    settings.metadata().topics().keySet().forEach(name -> byName.put(name, new ArrayList<>()));
    logs.stream()
        .filter(log -> !log.isMetadata())
        .forEach(
            log ->
                byName
                    .computeIfAbsent(log.channel(), unused -> new ArrayList<>())
                    .add(new KafkaPartition(log, progress)));
    return byName.entrySet().stream()
        .map(one -> KafkaTopic.of(this, one.getKey(), one.getValue()))
        .toList();
  }

  public List<ConsumerGroup> groups() {
    Map<String, KafkaTopic> topics =
        topics().stream().collect(Collectors.toMap(KafkaTopic::name, topic -> topic));
    return groupLog().groups().stream()
        .map(state -> new ConsumerGroup(this, state, topics))
        .toList();
  }

  public CopyTime copyTime() {
    return model(CopyTime.class, "", () -> CopyTime.of(settings.metadata(), logs, progress));
  }

  /** What the coordinator last wrote of a producer's transaction. */
  public TransactionLog transactions() {
    return model(
        TransactionLog.class,
        "",
        () -> TransactionLog.of(logsOf(InternalTopic.TRANSACTIONS), progress));
  }

  GroupLog groupLog() {
    return model(GroupLog.class, "", () -> GroupLog.of(logsOf(InternalTopic.OFFSETS), progress));
  }

  /** The records that could not be decoded, by their topic. */
  public SortedMap<String, PassedOver> passedOver() {
    return new TreeMap<>(
        Map.of(
            InternalTopic.OFFSETS.topic(),
            groupLog().passedOver(),
            InternalTopic.TRANSACTIONS.topic(),
            transactions().passedOver(),
            InternalTopic.METADATA.topic(),
            settings.metadata().passedOver()));
  }

  /** Whether a log has lost records before its end. */
  boolean isDamaged(String name) {
    List<String> files = opened.log(name).files();
    return opened.damage().stream()
        .anyMatch(one -> one.type() != Damage.Type.TORN_TAIL && files.contains(one.file()));
  }

  /** It is 0 where the topic has no record among the inputs. */
  long newestIn(InternalTopic topic) {
    return logsOf(topic).stream()
        .flatMap(log -> LogTimes.of(opened, log).span().stream())
        .mapToLong(Span::to)
        .max()
        .orElse(0);
  }

  private List<KafkaLog> logsOf(InternalTopic topic) {
    return logs.stream()
        .filter(log -> log.channel().equals(topic.topic()))
        .sorted(Comparator.comparingLong(log -> log.offsets().start()))
        .toList();
  }

  <M> M model(Class<M> type, String of, Supplier<M> build) {
    return opened.models().get(type, List.of(opened.identity(), settings.id(), of), build);
  }

  ClusterSettings settings() {
    return settings;
  }

  Case opened() {
    return opened;
  }

  Progress progress() {
    return progress;
  }
}
