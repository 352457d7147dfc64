package dev.batchscope.zeebe.dump;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Dump;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Reads the actuator's JSON documents, which it tells apart by their shape. */
final class ActuatorJson {
  private static final Set<String> STATES =
      Set.of("UNKNOWN", "JOINING", "ACTIVE", "LEAVING", "RECOVERING");
  private static final Set<String> ROLES =
      Set.of("INACTIVE", "PASSIVE", "PROMOTABLE", "FOLLOWER", "CANDIDATE", "LEADER");
  private static final int MOST_WORD_CHARS = 40;

  private ActuatorJson() {}

  static Optional<Dump> read(String name, String node, JsonNode root) {
    if (root.path("remote").isArray() || root.path("client").isArray()) {
      return Optional.of(
          new StreamDump(name, node, streams(root.path("remote")), streams(root.path("client"))));
    }
    // An empty list can be told only by its name.
    if (root.isArray()
        && (root.path(0).has("jobType")
            || (root.isEmpty()
                && name.matches("(?i).*(remote|client|stream|broker|gateway)[^/]*")))) {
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
    if (items(field(root, "brokers")).anyMatch(broker -> field(broker, "partitions").isArray())) {
      return Optional.of(cluster(name, node, root));
    }
    if (root.isObject()
        && root.properties().stream().allMatch(member -> member.getKey().matches("\\d{1,4}"))
        && items(root).anyMatch(status -> status.has("role"))) {
      return Optional.of(
          new PartitionsDump(
              name,
              node,
              root.properties().stream()
                  .map(
                      member ->
                          new PartitionsDump.Status(
                              Integer.parseInt(member.getKey()),
                              keyword(member.getValue().path("role")),
                              keyword(member.getValue().path("exporterPhase"))))
                  .toList()));
    }
    return Optional.empty();
  }

  /** A sentence for each state or role that a dump has and no known release prints. */
  static Stream<String> unknownWords(Dump dump) {
    if (dump instanceof ClusterDump cluster) {
      return unknown(
          cluster.replicas().stream().map(ClusterDump.Replica::state), STATES, "state", "active");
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
                            + Words.shortened(word, MOST_WORD_CHARS)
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
        .map(all -> items(all).map(ActuatorJson::stream).toList());
  }

  private static StreamDump.JobStream stream(JsonNode entry) {
    JsonNode metadata = entry.path("metadata");
    if (!entry.has("jobType") || !metadata.isObject()) {
      throw new InputException("A stream lacks its jobType or its metadata.");
    }
    return new StreamDump.JobStream(
        entry.path("jobType").asText(),
        new StreamDump.Metadata(
            metadata.path("worker").asText(""),
            timeoutMillis(metadata.path("timeout").asText("")),
            texts(metadata.path("fetchVariables")),
            Optional.of(metadata.path("tenantIds"))
                .filter(JsonNode::isArray)
                .map(ActuatorJson::texts)),
        entry.path("id").path("serverStreamId").asText(""),
        texts(entry.path("connectedTo")),
        items(entry.path("consumers"))
            .map(
                consumer ->
                    new StreamDump.Consumer(
                        consumer.path("id").asText(""), consumer.path("receiver").asText("")))
            .toList());
  }

  private static ClusterDump cluster(String name, String node, JsonNode root) {
    if (!items(field(root, "brokers"))
        .allMatch(
            broker ->
                field(broker, "id").isValueNode()
                    && items(field(broker, "partitions"))
                        .allMatch(partition -> field(partition, "id").asInt() > 0))) {
      throw new InputException(
          "It lists brokers, but not as /actuator/cluster does: a broker or a partition lacks its id. A gateway's topology, as zbctl status prints it, is not read.");
    }
    JsonNode change = field(root, "pendingChange");
    return new ClusterDump(
        name,
        node,
        items(field(root, "brokers"))
            .flatMap(
                broker ->
                    items(field(broker, "partitions"))
                        .map(
                            partition ->
                                new ClusterDump.Replica(
                                    field(broker, "id").asText(),
                                    field(partition, "id").asInt(),
                                    keyword(field(partition, "state")))))
            .toList(),
        items(field(change, "pending"))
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
                items(field(change, "completed")).map(step -> field(step, "completedAt")))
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
    return items(list).map(JsonNode::asText).toList();
  }

  private static Stream<JsonNode> items(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false);
  }
}
