package dev.batchscope.kafka.read.cluster;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Subject;
import dev.batchscope.kafka.read.internal.TopicSetting;
import dev.batchscope.kafka.read.log.KafkaLog;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that the inputs say of one cluster's settings.
 *
 * @param id empty where no file names it
 * @param nodes the brokers whose log directories were opened, as far as they are named
 */
public record ClusterSettings(
    String id, Set<String> nodes, Metadata metadata, List<ServerProperties> properties)
    implements Source {
  public static final ClusterSettings NONE =
      new ClusterSettings("", Set.of(), Metadata.NONE, List.of());

  /**
   * A setting's value for a topic.
   *
   * @param isCertain false where something that is not among the inputs could set another
   */
  public record InForce(String name, String text, Limit.Origin origin, boolean isCertain) {
    public long number() {
      return Long.parseLong(text);
    }

    public Limit asLimit() {
      return new Limit(
          KafkaLog.DEFAULT_LIMIT.setting(), number(), origin, KafkaLog.DEFAULT_LIMIT.phrases());
    }
  }

  /** Whose settings hold for a log. One that names no cluster belongs to the only one. */
  public static ClusterSettings of(KafkaLog log, List<ClusterSettings> all) {
    return all.stream()
        .filter(one -> all.size() == 1 || one.id.equals(log.home().clusterId()))
        .findFirst()
        .orElse(NONE);
  }

  /**
   * The overrides of a topic. A folder of an earlier topic with that name has none that are known.
   */
  public Optional<Map<String, String>> overridesOf(String topic, String topicId) {
    Metadata.Topic known = metadata.topics().get(topic);
    return (known == null
            ? !metadata.isComplete()
            : topicId.isEmpty() || topicId.equals(known.id()))
        ? Optional.of(metadata.overrides().getOrDefault(topic, Map.of()))
        : Optional.empty();
  }

  public InForce valueOf(TopicSetting setting, String topic, String topicId) {
    Optional<Map<String, String>> overrides = overridesOf(topic, topicId);
    return overrides
        .map(all -> all.get(setting.key()))
        .flatMap(text -> setting.read(setting.key(), text))
        .map(text -> new InForce(setting.key(), text, Limit.Origin.METADATA, true))
        .orElseGet(
            () -> {
              InForce general = atBrokers(setting);
              return new InForce(
                  general.name(),
                  general.text(),
                  general.origin(),
                  general.isCertain() && overrides.isPresent() && metadata.isComplete());
            });
  }

  /**
   * What a topic without an override gets. Where brokers differ it is the lowest value, since any
   * may lead.
   */
  InForce atBrokers(TopicSetting setting) {
    List<String> brokers =
        !nodes.isEmpty()
            ? List.copyOf(nodes)
            : properties.isEmpty()
                ? List.of("")
                : properties.stream().map(ServerProperties::node).toList();
    return brokers.stream()
        .map(node -> atBroker(setting, node))
        .min(
            Comparator.comparing((InForce one) -> !one.isCertain())
                .thenComparing(one -> one.text().length())
                .thenComparing(InForce::text))
        .orElseThrow();
  }

  InForce atBroker(TopicSetting setting, String node) {
    // Another broker's file is better evidence than the default, since a cluster is mostly set up
    // alike.
    List<ServerProperties> own =
        properties.stream().filter(one -> one.node().equals(node)).toList();
    return Stream.concat(
            Stream.of(node, "")
                .flatMap(
                    one ->
                        valueIn(
                            metadata.dynamic().getOrDefault(one, Map.of()),
                            setting,
                            Limit.Origin.METADATA)
                            .stream())
                .limit(1),
            (own.isEmpty() ? properties : own)
                .stream()
                    .flatMap(
                        file ->
                            valueIn(file.values(), setting, Limit.Origin.CONFIGURATION).stream())
                    .sorted(
                        Comparator.comparing((InForce one) -> one.text().length())
                            .thenComparing(InForce::text)))
        .findFirst()
        .orElseGet(
            () ->
                new InForce(
                    setting.key(),
                    setting.byDefault(),
                    Limit.Origin.DEFAULT,
                    !properties.isEmpty() || setting.brokerKeys().isEmpty()));
  }

  private static Optional<InForce> valueIn(
      Map<String, String> values, TopicSetting setting, Limit.Origin origin) {
    return setting.brokerKeys().stream()
        .flatMap(
            name ->
                Stream.ofNullable(values.get(name))
                    .flatMap(text -> setting.read(name, text).stream())
                    .map(text -> new InForce(name, text, origin, true)))
        .findFirst();
  }

  @Override
  public String name() {
    return ("Kafka cluster " + id).strip();
  }

  @Override
  public Subject subject() {
    return Subject.ofSystem(KafkaLog.SYSTEM);
  }

  @Override
  public List<Fact> facts() {
    return metadata.file().isEmpty()
        ? List.of()
        : List.of(
            new Fact("Metadata", metadata.file() + (metadata.isComplete() ? "" : ", incomplete")),
            new Fact(
                "Brokers",
                Words.listed(metadata.brokers().stream().map(String::valueOf).toList(), 20)));
  }
}
