package dev.batchscope.zeebe.read.dump;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Dump;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.read.text.Wrappers;
import dev.batchscope.zeebe.release.BrokerVersion;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The cluster as a gateway sees it, from {@code zbctl status} or {@code /v2/topology}. A number
 * that it does not give is 0.
 */
public record TopologyDump(
    String name,
    String node,
    int clusterSize,
    int partitions,
    int replicationFactor,
    String gatewayVersion,
    List<Broker> brokers)
    implements ActuatorDump {
  private static final Pattern SIZE =
      Pattern.compile(
          "Cluster size:\\h*+(\\d{1,6})\\s++Partitions count:\\h*+(\\d{1,4})\\s++Replication factor:\\h*+(\\d{1,4})(?:\\s++Gateway version:\\h*+(\\d[\\w.-]{0,40}))?");
  private static final Pattern BROKER =
      Pattern.compile("Broker (\\d{1,4}) - ([\\w.:\\[\\]-]{1,300})");
  private static final Pattern VERSION = Pattern.compile("Version:\\h*+(\\d[\\w.-]{0,40})");
  private static final Pattern REPLICA =
      Pattern.compile(
          "Partition (\\d{1,4})\\h*+:\\h*+(Leader|Follower|Inactive)(?:,\\h*+(Healthy|Unhealthy|Dead))?");

  public record Broker(String id, String host, String version, List<Replica> replicas) {}

  /** The role and the health are in capitals. Old releases give no health. */
  public record Replica(int partition, String role, String health) {}

  /** It searches and does not split, since some releases leave out line breaks. */
  static Optional<TopologyDump> ofText(String name, String node, String printed) {
    String text = Wrappers.plain(printed);
    List<MatchResult> sizes = SIZE.matcher(text).results().toList();
    List<MatchResult> starts = BROKER.matcher(text).results().toList();
    if (sizes.size() > 1) {
      throw new InputException(
          "It holds the output of zbctl status several times. Save each to a file of its own.");
    }
    List<Broker> brokers =
        IntStream.range(0, starts.size())
            .mapToObj(
                number -> {
                  String own =
                      text.substring(
                          starts.get(number).end(),
                          number + 1 < starts.size()
                              ? starts.get(number + 1).start()
                              : text.length());
                  return new Broker(
                      starts.get(number).group(1),
                      starts.get(number).group(2),
                      VERSION
                          .matcher(own)
                          .results()
                          .map(version -> version.group(1))
                          .findFirst()
                          .orElse(""),
                      REPLICA
                          .matcher(own)
                          .results()
                          .map(
                              one ->
                                  new Replica(
                                      Integer.parseInt(one.group(1)),
                                      one.group(2).toUpperCase(Locale.ROOT),
                                      Objects.toString(one.group(3), "").toUpperCase(Locale.ROOT)))
                          .toList());
                })
            .toList();
    return sizes.stream()
        .findFirst()
        .map(
            size ->
                new TopologyDump(
                    name,
                    node,
                    Integer.parseInt(size.group(1)),
                    Integer.parseInt(size.group(2)),
                    Integer.parseInt(size.group(3)),
                    Objects.toString(size.group(4), ""),
                    brokers));
  }

  /** Protobuf's JSON leaves a default out: the node 0, the role LEADER and the health HEALTHY. */
  static TopologyDump ofJson(String name, String node, JsonNode root) {
    return new TopologyDump(
        name,
        node,
        root.path("clusterSize").asInt(),
        Math.min(Keys.MAX_PARTITIONS, root.path("partitionsCount").asInt()),
        root.path("replicationFactor").asInt(),
        root.path("gatewayVersion").asText(""),
        root.path("brokers")
            .valueStream()
            .map(
                broker ->
                    new Broker(
                        Integer.toString(broker.path("nodeId").asInt()),
                        broker.path("host").asText(""),
                        broker.path("version").asText(""),
                        broker
                            .path("partitions")
                            .valueStream()
                            .map(
                                one ->
                                    new Replica(
                                        one.path("partitionId").asInt(),
                                        wordOf(one.path("role"), "LEADER", "FOLLOWER", "INACTIVE"),
                                        wordOf(one.path("health"), "HEALTHY", "UNHEALTHY", "DEAD")))
                            .toList()))
            .toList());
  }

  /** Some clients print the number of an enum's constant. */
  private static String wordOf(JsonNode value, String... constants) {
    return value.isTextual()
        ? Words.shortened(value.asText().strip().toUpperCase(Locale.ROOT), 40)
        : value.asInt() >= 0 && value.asInt() < constants.length ? constants[value.asInt()] : "";
  }

  @Override
  public Subject subject() {
    return Subject.ofSystem(ZeebeLog.SYSTEM);
  }

  @Override
  public List<String> releases() {
    return brokers.stream()
        .flatMap(broker -> BrokerVersion.tryParse(broker.version()).stream())
        .distinct()
        .map(BrokerVersion::toString)
        .toList();
  }

  @Override
  public Dump onNode(String other) {
    return new TopologyDump(
        name, other, clusterSize, partitions, replicationFactor, gatewayVersion, brokers);
  }
}
