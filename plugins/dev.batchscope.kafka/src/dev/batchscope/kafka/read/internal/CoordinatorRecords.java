package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Decodes the records of the group coordinator and of the transaction coordinator. */
final class CoordinatorRecords {
  private static final Map<Integer, RecordType> GROUP_TYPES =
      Map.of(
          0,
          RecordType.OFFSET_COMMIT,
          1,
          RecordType.OFFSET_COMMIT,
          2,
          RecordType.CLASSIC_GROUP,
          3,
          RecordType.GROUP_EPOCH,
          5,
          RecordType.GROUP_MEMBER,
          8,
          RecordType.MEMBER_ASSIGNMENT);
  private static final int LAST_GROUP_TYPE = 23;
  private static final int FIRST_FLEXIBLE = 4;
  private static final List<String> STATES =
      List.of(
          "Empty",
          "Ongoing",
          "PrepareCommit",
          "PrepareAbort",
          "CompleteCommit",
          "CompleteAbort",
          "Dead",
          "PrepareEpochFence");

  private CoordinatorRecords() {}

  static Optional<RecordType> groupType(int number) {
    return Optional.ofNullable(GROUP_TYPES.get(number));
  }

  static InternalRecord ofGroups(Wire key, Optional<Wire> value) {
    int number = key.int16();
    if (number < 0 || number > LAST_GROUP_TYPE) {
      return new InternalRecord.Unknown("the type " + number);
    }
    FieldsBuilder named = Value.fields().put("type", number).put("group", key.string());
    RecordType type = GROUP_TYPES.get(number);
    if (type == null) {
      return new InternalRecord.Other(named.build());
    }
    if (type == RecordType.OFFSET_COMMIT) {
      named.put("topic", key.string()).put("partition", key.int32());
    } else if (type == RecordType.GROUP_MEMBER || type == RecordType.MEMBER_ASSIGNMENT) {
      named.put("memberId", key.string());
    }
    return read(
        type,
        named.build(),
        value,
        (in, version) ->
            switch (type) {
              case OFFSET_COMMIT -> commit(in.flexible(version >= FIRST_FLEXIBLE), version);
              case CLASSIC_GROUP -> classicGroup(in.flexible(version >= FIRST_FLEXIBLE), version);
              case GROUP_MEMBER -> member(in.flexible(true));
              case MEMBER_ASSIGNMENT -> assignment(in.flexible(true));
              default -> in.flexible(true).end(Value.fields().put("epoch", in.int32()));
            });
  }

  static InternalRecord ofTransactions(Wire key, Optional<Wire> value) {
    int number = key.int16();
    return number != 0
        ? new InternalRecord.Unknown("the type " + number)
        : read(
            RecordType.TRANSACTION,
            Value.fields().put("transactionalId", key.string()).build(),
            value,
            (in, version) -> transaction(in.flexible(version >= 1)));
  }

  private static InternalRecord read(
      RecordType type, Value key, Optional<Wire> value, BiFunction<Wire, Integer, Value> fields) {
    if (value.isEmpty()) {
      return new InternalRecord.Known(type, key, Value.nil());
    }
    int version = value.get().int16();
    return type.read(version, key, () -> fields.apply(value.get(), version));
  }

  private static Value commit(Wire in, int version) {
    FieldsBuilder fields = Value.fields().put("offset", in.int64());
    if (version >= 3) {
      fields.put("leaderEpoch", in.int32());
    }
    fields.put("metadata", in.string()).put("commitTimestamp", in.int64());
    if (version == 1) {
      fields.put("expireTimestamp", in.int64());
    }
    Optional.ofNullable(in.tags().get(0)).ifPresent(tag -> fields.put("topicId", tag.uuid()));
    return fields.build();
  }

  private static Value classicGroup(Wire in, int version) {
    Value protocolType = in.string();
    FieldsBuilder fields =
        Value.fields()
            .put("protocolType", protocolType)
            .put("generation", in.int32())
            .put("protocol", in.string())
            .put("leader", in.string());
    if (version >= 2) {
      fields.put("currentStateTimestamp", in.int64());
    }
    return in.end(
        fields.put(
            "members",
            in.array(
                item -> classicMember(item, version, protocolType.text().equals("consumer")))));
  }

  private static Value classicMember(Wire in, int version, boolean isConsumer) {
    FieldsBuilder fields = Value.fields().put("memberId", in.string());
    if (version >= 3) {
      fields.put("instanceId", in.string());
    }
    fields.put("clientId", in.string()).put("clientHost", in.string());
    if (version >= 1) {
      fields.put("rebalanceTimeoutMs", in.int32());
    }
    fields.put("sessionTimeoutMs", in.int32());
    Wire subscription = in.nested();
    Wire assignment = in.nested();
    if (isConsumer) {
      fields
          .put("topics", clientsList(subscription, Wire::string))
          .put("assigned", clientsList(assignment, CoordinatorRecords::partitionsByName));
    }
    return in.end(fields);
  }

  /**
   * The broker stores these bytes as a client sent them, so a fault in them is none of the
   * record's.
   */
  private static Value clientsList(Wire in, Function<Wire, Value> item) {
    try {
      in.int16();
      return in.array(item);
    } catch (Wire.Cut notAsTheJavaClientWritesIt) {
      return Value.nil();
    }
  }

  private static Value member(Wire in) {
    return in.end(
        Value.fields()
            .put("instanceId", in.string())
            .put("rackId", in.string())
            .put("clientId", in.string())
            .put("clientHost", in.string())
            .put("topics", in.array(Wire::string))
            .put("regex", in.string())
            .put("rebalanceTimeoutMs", in.int32())
            .put("assignor", in.string()));
  }

  private static Value assignment(Wire in) {
    Function<Wire, Value> byId =
        item ->
            item.end(Value.fields().put("topicId", item.uuid()).put("partitions", item.numbers()));
    return in.end(
        Value.fields()
            .put("memberEpoch", in.int32())
            .put("previousMemberEpoch", in.int32())
            .put("state", in.int8())
            .put("assigned", in.array(byId))
            .put("toRevoke", in.array(byId)));
  }

  private static Value transaction(Wire in) {
    FieldsBuilder fields =
        Value.fields()
            .put("producerId", in.int64())
            .put("producerEpoch", in.int16())
            .put("timeoutMs", in.int32());
    int state = in.int8();
    return in.end(
        fields
            .put(
                "state",
                state >= 0 && state < STATES.size() ? STATES.get(state) : Integer.toString(state))
            .put("partitions", in.array(CoordinatorRecords::partitionsByName))
            .put("lastUpdateTimestamp", in.int64())
            .put("startTimestamp", in.int64()));
  }

  private static Value partitionsByName(Wire in) {
    return in.end(Value.fields().put("topic", in.string()).put("partitions", in.numbers()));
  }
}
