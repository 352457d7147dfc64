package dev.batchscope.zeebe.read.dump;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Dump;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the actuator's JSON documents, which it tells apart by their shape. */
final class ActuatorJson {
  private static final Set<String> STATES =
      Set.of("UNKNOWN", "JOINING", "ACTIVE", "LEAVING", "RECOVERING");
  private static final Set<String> ROLES =
      Set.of("INACTIVE", "PASSIVE", "PROMOTABLE", "FOLLOWER", "CANDIDATE", "LEADER");
  private static final int MAX_WORD_CHARS = 40;

  private ActuatorJson() {}

  /**
   * Empty for other JSON. Throws for a dump that lacks something, and for an error in its place.
   */
  static Optional<Dump> read(String name, String node, JsonNode root) {
    if (hasOnlyEmptySides(root)
        || Stream.of("remote", "client").anyMatch(side -> listsStreams(root.path(side)))) {
      return Optional.of(
          new StreamDump(name, node, streams(root.path("remote")), streams(root.path("client"))));
    }
    // An empty list can be told only by its name.
    if (listsStreams(root)
        || (root.isArray()
            && root.isEmpty()
            && name.matches("(?i).*(remote|client|stream|broker|gateway)[^/]*")
            && !name.matches("(?i).*(exporters|backup)[^/]*"))) {
      boolean client =
          root.isEmpty()
              ? name.matches("(?i).*(client|gateway)[^/]*") && !name.matches("(?i).*remote[^/]*")
              : root.path(0).has("connectedTo") || root.path(0).has("id");
      return Optional.of(
          new StreamDump(
              name,
              node,
              streams(root).filter(unused -> !client),
              streams(root).filter(unused -> client)));
    }
    if (isTopology(root)) {
      return Optional.of(TopologyDump.ofJson(name, node, root));
    }
    if (root.path("checkpointStates").isArray()) {
      return Optional.of(BackupDump.of(name, node, root));
    }
    if (field(root, "brokers")
        .valueStream()
        .flatMap(broker -> field(broker, "partitions").valueStream())
        .anyMatch(partition -> !field(partition, "state").isMissingNode())) {
      return Optional.of(cluster(name, node, root));
    }
    if (root.isObject()
        && root.properties().stream().allMatch(member -> member.getKey().matches("\\d{1,4}"))
        && root.valueStream()
            .anyMatch(
                status ->
                    ROLES.contains(keyword(status.path("role")))
                        || status.has("streamProcessorPhase"))) {
      return Optional.of(
          new PartitionsDump(
              name,
              node,
              root.properties().stream()
                  .map(member -> status(Integer.parseInt(member.getKey()), member.getValue()))
                  .toList()));
    }
    if (root.path("status").isInt()
        && root.path("path").asText("").matches("/actuator/(jobstreams|cluster|partitions)\\b.*")) {
      throw new InputException(
          "It holds no dump, but the actuator's error "
              + root.path("status").asInt()
              + ". Ask again, on port 9600 of a node that has this endpoint.");
    }
    return Optional.empty();
  }

  /** A gateway's topology lists brokers and partitions too, under other names. */
  private static boolean isTopology(JsonNode root) {
    return (root.has("partitionsCount") && root.path("brokers").isArray())
        || root.path("brokers")
            .valueStream()
            .flatMap(broker -> broker.path("partitions").valueStream())
            .anyMatch(partition -> partition.has("partitionId"));
  }

  private static boolean hasOnlyEmptySides(JsonNode root) {
    return root.isObject()
        && !root.isEmpty()
        && root.properties().stream()
            .allMatch(
                side ->
                    side.getKey().matches("remote|client")
                        && side.getValue().isArray()
                        && side.getValue().isEmpty());
  }

  private static boolean listsStreams(JsonNode list) {
    return list.isArray()
        && list.valueStream()
            .anyMatch(
                entry ->
                    (entry.has("consumers") || entry.has("connectedTo"))
                        ? entry.has("jobType") || entry.has("metadata")
                        : entry.has("jobType") && entry.path("metadata").has("worker"));
  }

  private static PartitionsDump.Status status(int partition, JsonNode status) {
    JsonNode health = status.path("health");
    return new PartitionsDump.Status(
        partition,
        keyword(status.path("role")),
        keyword(status.path("streamProcessorPhase")),
        keyword(status.path("exporterPhase")),
        position(status.path("processedPosition")),
        position(status.path("exportedPosition")),
        worstHealth(health),
        health.path("children").valueStream().flatMap(ActuatorJson::unhealthyParts).toList());
  }

  /** A report tells its own state and that of its components. */
  private static String worstHealth(JsonNode report) {
    List<String> states =
        List.of(
            keyword(report.isTextual() ? report : report.path("status")),
            keyword(report.path("componentsState")));
    return Stream.of("DEAD", "UNHEALTHY")
        .filter(states::contains)
        .findFirst()
        .orElse(states.get(0));
  }

  private static Stream<String> unhealthyParts(JsonNode report) {
    List<String> inner =
        report.path("children").valueStream().flatMap(ActuatorJson::unhealthyParts).toList();
    return inner.isEmpty() && worstHealth(report).matches("DEAD|UNHEALTHY")
        ? Stream.of(Words.shortened(report.path("id").asText("a component"), MAX_WORD_CHARS))
        : inner.stream();
  }

  /** Tools that pass JSON on write large numbers as strings. */
  private static OptionalLong position(JsonNode number) {
    if (number.isMissingNode() || number.isNull()) {
      return OptionalLong.empty();
    }
    if (!number.isNumber() && !number.asText().strip().matches("-?\\d{1,18}")) {
      throw new InputException("A partition's position is not a number.");
    }
    return OptionalLong.of(number.isNumber() ? (long) number.asDouble() : number.asLong());
  }

  /** A sentence for each state or role that a dump has and no known release prints. */
  static Stream<String> unknownWords(Dump dump) {
    if (dump instanceof ClusterDump cluster) {
      return unknown(
          cluster.replicas().stream().map(ClusterDump.Replica::state), STATES, "state", "active");
    }
    if (dump instanceof TopologyDump topology) {
      return unknown(
          topology.brokers().stream()
              .flatMap(broker -> broker.replicas().stream())
              .map(TopologyDump.Replica::role),
          ROLES,
          "role",
          "running");
    }
    return dump instanceof PartitionsDump broker
        ? unknown(
            broker.partitions().stream().map(PartitionsDump.Status::role), ROLES, "role", "running")
        : Stream.empty();
  }

  private static Stream<String> unknown(
      Stream<String> words, Set<String> known, String noun, String healthy) {
    return words
        .filter(word -> !known.contains(word))
        .distinct()
        .map(
            word ->
                (word.isEmpty()
                        ? "A replica has no " + noun
                        : "A replica has the unknown "
                            + noun
                            + " '"
                            + Words.shortened(word, MAX_WORD_CHARS)
                            + "'")
                    + ", and counts as not "
                    + healthy
                    + ". The rest of the dump is read.");
  }

  private static String keyword(JsonNode text) {
    return text.asText("").strip().toUpperCase(Locale.ROOT);
  }

  /** ISO-8601 text such as {@code PT30S}, or a number of milliseconds. */
  static long timeoutMillis(String text) {
    try {
      return text.isEmpty()
          ? -1
          : text.startsWith("P")
              ? Duration.parse(text).toMillis()
              : Math.round(Double.parseDouble(text));
    } catch (DateTimeParseException | NumberFormatException | ArithmeticException wrong) {
      throw new InputException(
          "A stream's timeout is neither a duration such as PT30S nor a number.");
    }
  }

  private static Optional<List<StreamDump.JobStream>> streams(JsonNode list) {
    return Optional.of(list)
        .filter(JsonNode::isArray)
        .map(all -> all.valueStream().map(ActuatorJson::stream).toList());
  }

  private static StreamDump.JobStream stream(JsonNode entry) {
    JsonNode metadata = entry.path("metadata");
    if (!entry.path("jobType").isTextual()
        || entry.path("jobType").asText().isEmpty()
        || !metadata.isObject()) {
      throw new InputException(
          "A stream lacks its jobType or its metadata, so the dump was changed. Ask for it as the node gave it out.");
    }
    return new StreamDump.JobStream(
        entry.path("jobType").asText(),
        new StreamDump.Metadata(
            metadata.path("worker").asText(""),
            timeoutMillis(metadata.path("timeout").asText("")),
            texts(metadata.path("fetchVariables")),
            Optional.of(metadata.path("tenantIds"))
                .filter(JsonNode::isArray)
                .map(ActuatorJson::texts),
            Optional.of(keyword(metadata.path("tenantFilter")))
                .filter(filter -> !filter.isEmpty())),
        entry.path("id").path("serverStreamId").asText(""),
        texts(entry.path("connectedTo")),
        entry
            .path("consumers")
            .valueStream()
            .map(
                consumer ->
                    new StreamDump.Consumer(
                        consumer.path("id").asText(""), consumer.path("receiver").asText("")))
            .toList());
  }

  private static ClusterDump cluster(String name, String node, JsonNode root) {
    if (!field(root, "brokers")
        .valueStream()
        .allMatch(
            broker ->
                !field(broker, "id").asText("").isEmpty()
                    && field(broker, "partitions")
                        .valueStream()
                        .allMatch(partition -> field(partition, "id").asInt() > 0))) {
      throw new InputException(
          "It lists brokers, but not as /actuator/cluster does: a broker or a partition lacks its id.");
    }
    JsonNode change = field(root, "pendingChange");
    JsonNode tenants = field(root, "physicalTenants");
    Set<String> disabled =
        tenants
            .valueStream()
            .filter(tenant -> field(tenant, "disabled").asBoolean())
            .map(tenant -> field(tenant, "id").asText(""))
            .collect(Collectors.toSet());
    List<ClusterDump.Replica> replicas =
        field(root, "brokers")
            .valueStream()
            .flatMap(
                broker ->
                    field(broker, "partitions")
                        .valueStream()
                        .map(
                            partition ->
                                new ClusterDump.Replica(
                                    name(field(broker, "id")),
                                    field(partition, "physicalTenant")
                                        .asText(ZeebeLog.DEFAULT_GROUP),
                                    field(partition, "id").asInt(),
                                    keyword(field(partition, "state")))))
            .toList();
    boolean severalTenants =
        tenants.size() > 1
            || replicas.stream().map(ClusterDump.Replica::group).distinct().count() > 1;
    return new ClusterDump(
        name,
        node,
        replicas.stream().filter(replica -> !disabled.contains(replica.group())).toList(),
        !severalTenants || change.isObject() || field(root, "version").isNumber(),
        field(change, "pending")
            .valueStream()
            .map(
                step ->
                    field(step, "operation").asText("")
                        + (field(step, "partitionId").asInt() > 0
                            ? " of partition " + field(step, "partitionId").asInt()
                            : "")
                        + " on broker "
                        + field(step, "brokerId").asText("?"))
            .toList(),
        field(change, "completed").size(),
        Stream.concat(
                Stream.of(field(change, "startedAt")),
                field(change, "completed").valueStream().map(step -> field(step, "completedAt")))
            .map(time -> time.asText(""))
            .max(Comparator.naturalOrder())
            .orElse(""));
  }

  /** Some tools print the same data with capitalised names. */
  private static JsonNode field(JsonNode object, String name) {
    return object.has(name)
        ? object.path(name)
        : object.path(Character.toUpperCase(name.charAt(0)) + name.substring(1));
  }

  private static List<String> texts(JsonNode list) {
    if (list.valueStream().anyMatch(item -> item.isNull() || item.isContainerNode())) {
      throw new InputException(
          "A stream's list of variables, tenants or brokers holds something that is no name.");
    }
    return list.valueStream().map(ActuatorJson::name).toList();
  }

  /** A broker's id is a text or a number, which some tools write in floating point. */
  private static String name(JsonNode value) {
    return value.isNumber() ? Long.toString(value.asLong()) : value.asText();
  }
}
