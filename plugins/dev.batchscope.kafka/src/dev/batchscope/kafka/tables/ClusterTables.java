package dev.batchscope.kafka.tables;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.TransactionLog;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaPresentation;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Describes a broker as its users know it: by topics and consumer groups. */
@Component(service = Analyzer.class)
public final class ClusterTables implements TableAnalyzer {
  private static final int MAX_ROWS = 1000;

  /** One line of the table: a topic, or Kafka's own topics together. */
  private record Line(String name, List<KafkaTopic> topics) {
    long sum(ToLongFunction<KafkaTopic> figure) {
      return topics.stream().mapToLong(figure).sum();
    }

    String text(Function<KafkaTopic, String> words) {
      return topics.get(0).isInternal() ? "" : words.apply(topics.get(0));
    }

    OptionalLong number(ToLongFunction<KafkaTopic> figure) {
      return topics.stream()
          .filter(one -> !one.isInternal())
          .mapToLong(figure)
          .filter(value -> value >= 0)
          .findFirst();
    }
  }

  @Override
  public String id() {
    return "kafka-cluster";
  }

  @Override
  public int rank() {
    return -1;
  }

  @Override
  public Topic topic() {
    return Topic.INVENTORY;
  }

  @Override
  public boolean appliesTo(Case opened) {
    return KafkaCluster.isIn(opened);
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<KafkaCluster> clusters = KafkaCluster.all(opened, progress);

    List<KafkaTopic> topics =
        clusters.stream().flatMap(cluster -> cluster.topics().stream()).toList();
    List<ConsumerGroup> groups =
        clusters.stream().flatMap(cluster -> cluster.groups().stream()).toList();
    ToLongFunction<KafkaTopic> limit = topic -> topic.limit(options).bytes();

    Result.Builder result =
        Result.builder()
            .addUnlessEmpty(topics(topics, limit))
            .addUnlessEmpty(groups(groups))
            .section(
                "topics",
                Value.items(topics.stream().map(topic -> ClusterJson.of(topic, options)).toList()))
            .section("consumerGroups", Value.items(groups.stream().map(ClusterJson::of).toList()))
            .section(
                "transactionalIds",
                Value.items(
                    clusters.stream()
                        .flatMap(cluster -> cluster.transactions().byProducer().values().stream())
                        .sorted(Comparator.comparing(TransactionLog.State::transactionalId))
                        .map(ClusterJson::of)
                        .toList()));
    describe(clusters, topics, groups, result);
    return result.build();
  }

  private static void describe(
      List<KafkaCluster> clusters,
      List<KafkaTopic> topics,
      List<ConsumerGroup> groups,
      Result.Builder result) {
    long ofUsers = topics.stream().filter(topic -> !topic.isInternal()).count();
    if (ofUsers > 0) {
      result.add(
          new KeyFigure(
              "topics",
              "Topics",
              new Value.Whole(ofUsers),
              Unit.COUNT,
              false,
              Words.count(
                  topics.stream()
                      .filter(topic -> !topic.isInternal())
                      .mapToLong(KafkaTopic::partitionCount)
                      .sum(),
                  "partition"),
              "",
              new Ref.ToTable("topics")));
    }
    if (!groups.isEmpty()) {
      result.add(
          new KeyFigure(
              "lag",
              "Lag",
              new Value.Whole(
                  groups.stream()
                      .mapToLong(group -> group.sum(ConsumerGroup.Position::lag).orElse(0))
                      .sum()),
              Unit.COUNT,
              groups.stream()
                  .flatMap(group -> group.positions().stream())
                  .anyMatch(one -> one.log().isEmpty()),
              "in " + Words.count(groups.size(), "group"),
              "consumer-lag",
              new Ref.ToTable("consumerGroups")));
    }
    if (clusters.stream().anyMatch(KafkaCluster::hasMetadata)) {
      result.say(
          "The metadata names "
              + Words.count(
                  clusters.stream().mapToLong(cluster -> cluster.brokers().size()).sum(), "broker")
              + " and "
              + Words.count(ofUsers, "topic")
              + " besides Kafka's own, and the inputs hold "
              + Words.count(groups.size(), "consumer group")
              + ".");
    }
  }

  private static TableOf<Line> topicColumns(ToLongFunction<KafkaTopic> limit) {
    return new TableOf<Line>("topics", "Topics")
        .text("name", "Topic", Line::name)
        .count("partitions", "Partitions", line -> line.sum(KafkaTopic::partitionCount))
        .summed()
        .count("records", "Records", line -> line.sum(KafkaTopic::records))
        .summed()
        .bytes("bytes", "Size", line -> line.sum(KafkaTopic::bytes))
        .summed()
        .text(
            "policy",
            "Cleanup",
            line -> line.text(topic -> topic.setting(TopicSetting.CLEANUP_POLICY).text()))
        .wholeIfKnown(
            "retentionMillis",
            "Retention",
            Unit.MILLIS,
            line ->
                line.number(
                    topic ->
                        topic.hasPolicy("delete")
                            ? topic.setting(TopicSetting.RETENTION_MS).number()
                            : -1))
        .wholeIfKnown("limitBytes", "Limit", Unit.BYTES, line -> line.number(limit))
        .wholeIfKnown(
            "replicas",
            "Replicas",
            Unit.COUNT,
            line ->
                line.number(
                    topic ->
                        topic.placements().values().stream()
                            .mapToLong(one -> one.replicas().size())
                            .max()
                            .orElse(-1)))
        .text(
            "overrides",
            "Overrides",
            line ->
                line.text(
                    topic ->
                        topic.overrides().entrySet().stream()
                            .map(String::valueOf)
                            .collect(joining(", "))))
        .leadingTo(
            line ->
                line.topics().get(0).isInternal()
                    ? new Ref.ToTable("logs")
                    : new FilterTerm(KafkaSubjects.TOPIC, line.name()).toRecords());
  }

  private static Table topics(List<KafkaTopic> all, ToLongFunction<KafkaTopic> limit) {
    List<KafkaTopic> internal = all.stream().filter(KafkaTopic::isInternal).toList();
    TableOf<Line> columns = topicColumns(limit);
    Table table =
        columns
            .of(
                all.stream()
                    .filter(topic -> !topic.isInternal())
                    .map(topic -> new Line(topic.name(), List.of(topic)))
                    .sorted(Comparator.comparingLong(line -> -line.sum(KafkaTopic::bytes)))
                    .toList())
            .withNote(
                all.stream().allMatch(topic -> topic.setting(TopicSetting.RETENTION_MS).isCertain())
                    ? ""
                    : "Where the inputs give no setting, the default is assumed.")
            .first(MAX_ROWS);
    return internal.isEmpty()
        ? table
        : table.withRows(
            Stream.concat(
                    table.rows().stream(),
                    Stream.of(
                        columns.row(
                            new Line(Words.count(internal.size(), "internal topic"), internal))))
                .toList());
  }

  private static Table groups(List<ConsumerGroup> all) {
    return new TableOf<ConsumerGroup>("consumerGroups", "Consumer groups")
        .text("name", "Group", ConsumerGroup::name)
        .count("members", "Members", ConsumerGroup::members)
        .wholeIfKnown("lag", "Lag", Unit.COUNT, group -> group.sum(ConsumerGroup.Position::lag))
        .summed()
        .wholeIfKnown(
            "lostRecords", "Lost", Unit.COUNT, group -> group.sum(ConsumerGroup.Position::lost))
        .summed()
        .wholeIfKnown("generation", "Generation", Unit.COUNT, ConsumerGroup::generation)
        .text("protocol", "Protocol", ConsumerGroup::protocol)
        .text(
            "topics",
            "Commits for",
            group ->
                Words.listed(
                    group.positions().stream()
                        .map(ConsumerGroup.Position::topic)
                        .distinct()
                        .toList(),
                    3))
        .count("uncommitted", "Partitions without a commit", group -> group.uncommitted().size())
        .wholeIfKnown(
            "lastCommit",
            "Last commit (UTC)",
            Unit.TIME,
            group -> group.positions().stream().mapToLong(ConsumerGroup.Position::commitTime).max())
        .leadingTo(
            group ->
                new Ref.ToListing(
                    Ref.ToListing.RECORDS,
                    new FilterTerm(KafkaPresentation.GROUP, group.name()).text(),
                    ""))
        .of(
            all.stream()
                .sorted(
                    Comparator.comparingLong(
                        group -> -group.sum(ConsumerGroup.Position::lag).orElse(0)))
                .toList())
        .withNote("The lag covers the partitions that have a commit and are among the inputs.")
        .first(MAX_ROWS);
  }
}
