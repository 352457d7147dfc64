package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.internal.RecordType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;

/** One group, as the coordinator's records have left it. It does not change once they are read. */
final class GroupState {
  /** {@code topicId} is empty where the record has none. */
  record Commit(String topic, long partition, String topicId, long offset, long time, Ref ref) {}

  final String name;

  /** The partition of the offsets topic that holds its records. */
  final String log;

  final SortedMap<String, Commit> commits = new TreeMap<>();
  final Rebalances rebalances = new Rebalances();
  Map<String, ConsumerGroup.Member> members = new HashMap<>();

  /** The partitions of each member, by their topic's name or id. */
  final Map<String, List<Value>> assigned = new HashMap<>();

  /** That of the records which describe it, or empty for a group that only commits. */
  Optional<RecordType> protocol = Optional.empty();

  OptionalLong generation = OptionalLong.empty();

  GroupState(String name, String log) {
    this.name = name;
    this.log = log;
  }

  boolean exists() {
    return protocol.isPresent() || !commits.isEmpty();
  }

  void apply(InternalLog.Entry entry) {
    Value key = entry.record().key();
    Value value = entry.record().value();
    String member = key.get("memberId").text();
    switch (entry.record().type()) {
      case OFFSET_COMMIT ->
          commits.compute(
              key.get("topic").text() + "-" + key.get("partition").number(),
              (unused, old) ->
                  value.isNil()
                      ? null
                      : new Commit(
                          key.get("topic").text(),
                          key.get("partition").number(),
                          value.get("topicId").text(),
                          value.get("offset").number(),
                          value.get("commitTimestamp").number(),
                          entry.ref()));
      case GROUP_MEMBER -> {
        if (value.isNil()) {
          members.remove(member);
        } else {
          join(member, value, members, entry.time());
        }
      }
      case MEMBER_ASSIGNMENT ->
          assigned.compute(
              member, (unused, old) -> value.isNil() ? null : value.get("assigned").values());
      default -> describe(entry);
    }
  }

  private void describe(InternalLog.Entry entry) {
    RecordType type = entry.record().type();
    Value value = entry.record().value();
    if (value.isNil()) {
      // A group that changes its protocol ends under the old one, perhaps after it began under the
      // new.
      if (protocol.equals(Optional.of(type))) {
        protocol = Optional.empty();
        generation = OptionalLong.empty();
        members.clear();
        assigned.clear();
      }
      return;
    }
    protocol = Optional.of(type);
    generation =
        OptionalLong.of(
            value.get(type == RecordType.CLASSIC_GROUP ? "generation" : "epoch").number());
    if (type == RecordType.CLASSIC_GROUP) {
      Map<String, ConsumerGroup.Member> before = members;
      members = new HashMap<>();
      assigned.clear();
      for (Value one : value.get("members").values()) {
        join(one.get("memberId").text(), one, before, entry.time());
        assigned.put(one.get("memberId").text(), one.get("assigned").values());
      }
    }
    rebalances.completed(generation.getAsLong(), members.size(), entry.time(), entry.ref());
  }

  private void join(String id, Value fields, Map<String, ConsumerGroup.Member> before, long time) {
    var member =
        new ConsumerGroup.Member(
            fields.get("clientId").text(),
            fields.get("clientHost").text(),
            fields.get("rebalanceTimeoutMs").number());
    if (!before.containsKey(id)) {
      rebalances.joined(member, time);
    }
    members.put(id, member);
  }
}
