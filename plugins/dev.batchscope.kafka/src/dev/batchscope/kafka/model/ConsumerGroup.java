package dev.batchscope.kafka.model;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.RecordType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** A consumer group, with how far it is behind in each partition. */
public final class ConsumerGroup {
  public static final Targets<ConsumerGroup> EACH =
      KafkaCluster.targets(
          cluster ->
              cluster.groups().stream()
                  .map(
                      group ->
                          new Targets.Target<>(
                              group, group.subject(), cluster.qualified(group.name()))),
          "No consumer group is among the inputs. Ask for the __consumer_offsets folders of every broker.");

  /** A commit that was passed over may be the group's last. */
  public static final Requirement<ConsumerGroup> ALL_DECODED =
      Requirement.of(
          "decoded offsets",
          group -> group.cluster.groupLog().passedOver().unknown() == 0,
          "Some records of __consumer_offsets have a version that Batchscope does not know. Ask for the output of kafka-consumer-groups.sh --describe.");

  /** The same holds for one that damage has taken. */
  public static final Requirement<ConsumerGroup> INTACT =
      Requirement.of(
          "intact offsets",
          group -> !group.cluster.isDamaged(group.state.log),
          "Its partition of __consumer_offsets is damaged. Ask for the output of kafka-consumer-groups.sh --describe.");

  /** {@code rebalanceTimeoutMillis} is the client's max.poll.interval.ms. */
  public record Member(String clientId, String host, long rebalanceTimeoutMillis) {}

  /**
   * A group's committed offset in a partition. {@code log} is empty where that partition was not
   * opened.
   */
  public record Position(
      String topic,
      long partition,
      long committed,
      long commitTime,
      Optional<KafkaPartition> log,
      boolean isTiered,
      Ref ref) {
    /** As Kafka's own tool counts it, with markers and compacted offsets. */
    public OptionalLong lag() {
      return log.stream()
          .mapToLong(one -> Math.max(0, one.highWatermark() - committed))
          .findFirst();
    }

    /**
     * The offsets that were deleted before the group came to them. A partial copy cannot tell, and
     * with tiered storage the log starts before the broker's folder.
     */
    public OptionalLong lost() {
      return log.stream()
          .filter(one -> one.isWhole() && (!isTiered || committed >= one.startOffset()))
          .mapToLong(one -> Math.max(0, one.startOffset() - committed))
          .findFirst();
    }

    public String name() {
      return topic + "-" + partition;
    }
  }

  private final KafkaCluster cluster;
  private final GroupState state;
  private final Map<String, KafkaTopic> topics;

  ConsumerGroup(KafkaCluster cluster, GroupState state, Map<String, KafkaTopic> topics) {
    this.cluster = cluster;
    this.state = state;
    this.topics = topics;
  }

  public String name() {
    return state.name;
  }

  public KafkaCluster cluster() {
    return cluster;
  }

  public Subject subject() {
    return cluster.subject().with(KafkaSubjects.GROUP, name());
  }

  /**
   * {@code classic}, or {@code consumer} for that of KIP-848. A group that only commits counts as
   * classic.
   */
  public String protocol() {
    return state.protocol.equals(Optional.of(RecordType.GROUP_EPOCH)) ? "consumer" : "classic";
  }

  public long members() {
    return state.members.size();
  }

  /** The generation or the group epoch. */
  public OptionalLong generation() {
    return state.generation;
  }

  public List<Rebalances.Series> rebalances() {
    return state.rebalances.all();
  }

  /**
   * The time of the newest record in the offsets topic, up to which the commits are surely known.
   */
  public long knownUntil() {
    return cluster.newestIn(InternalTopic.OFFSETS);
  }

  /** A commit for an earlier topic of the same name says nothing of this one. */
  public List<Position> positions() {
    return state.commits.values().stream()
        .filter(commit -> commit.offset() >= 0)
        .map(
            commit ->
                new Position(
                    commit.topic(),
                    commit.partition(),
                    commit.offset(),
                    commit.time(),
                    Optional.ofNullable(topics.get(commit.topic()))
                        .filter(
                            topic ->
                                topic.id().isEmpty()
                                    || commit.topicId().isEmpty()
                                    || topic.id().equals(commit.topicId()))
                        .flatMap(topic -> topic.partition(commit.partition())),
                    Optional.ofNullable(topics.get(commit.topic()))
                        .filter(KafkaTopic::isTiered)
                        .isPresent(),
                    commit.ref()))
        .toList();
  }

  /**
   * The sum of a figure over the positions that have it. It is empty when there are positions, and
   * none has.
   */
  public OptionalLong sum(Function<Position, OptionalLong> figure) {
    List<Position> all = positions();
    return all.isEmpty()
        ? OptionalLong.of(0)
        : all.stream().flatMapToLong(one -> figure.apply(one).stream()).reduce(Long::sum);
  }

  /** The partitions that a member holds, and for which the group has never committed. */
  public List<String> uncommitted() {
    return state.assigned.values().stream()
        .flatMap(List::stream)
        .flatMap(
            topic -> {
              String name =
                  topic.get("topicId").isNil()
                      ? topic.get("topic").text()
                      : topics.values().stream()
                          .filter(one -> one.id().equals(topic.get("topicId").text()))
                          .map(KafkaTopic::name)
                          .findFirst()
                          .orElse(topic.get("topicId").text());
              return topic.get("partitions").values().stream()
                  .map(number -> name + "-" + number.number());
            })
        .filter(partition -> !state.commits.containsKey(partition))
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether such a partition has records, or may have some. */
  public boolean mayHaveUncommittedRecords() {
    return uncommitted().stream()
        .anyMatch(
            name ->
                Optional.ofNullable(topics.get(name.substring(0, name.lastIndexOf('-'))))
                    .flatMap(
                        topic ->
                            topic.partition(
                                Long.parseLong(name.substring(name.lastIndexOf('-') + 1))))
                    .map(one -> one.log().records().count() > 0)
                    .orElse(true));
  }

  /** What waits for the group in a partition that was opened. */
  public Backlog unreadAt(Position position) {
    KafkaPartition partition = position.log().orElseThrow();
    return Backlog.in(
        partition,
        requireNonNull(topics.get(position.topic())).transactionsOf(partition),
        position.committed());
  }
}
