package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import java.util.Map;
import java.util.Optional;

/** Decodes the records of KRaft's log and snapshots. No value of an unknown setting leaves it. */
final class MetadataRecords {
  private static final Map<Integer, RecordType> TYPES =
      Map.ofEntries(
          Map.entry(0, RecordType.REGISTER_BROKER),
          Map.entry(1, RecordType.UNREGISTER_BROKER),
          Map.entry(2, RecordType.TOPIC),
          Map.entry(3, RecordType.PARTITION),
          Map.entry(4, RecordType.CONFIG),
          Map.entry(5, RecordType.PARTITION_CHANGE),
          Map.entry(9, RecordType.REMOVE_TOPIC),
          Map.entry(12, RecordType.FEATURE_LEVEL),
          Map.entry(20, RecordType.NO_OP),
          Map.entry(23, RecordType.BEGIN_TRANSACTION),
          Map.entry(24, RecordType.END_TRANSACTION),
          Map.entry(25, RecordType.ABORT_TRANSACTION));
  private static final int LAST_TYPE = 29;
  private static final int FRAME_VERSION = 1;

  private MetadataRecords() {}

  static Optional<RecordType> typeOf(Wire value) {
    return value.varint() == FRAME_VERSION
        ? Optional.ofNullable(TYPES.get(value.varint()))
        : Optional.empty();
  }

  static InternalRecord of(Wire value) {
    int frame = value.varint();
    if (frame != FRAME_VERSION) {
      return new InternalRecord.Unknown("the frame version " + frame);
    }
    int number = value.varint();
    int version = value.varint();
    RecordType type = TYPES.get(number);
    if (type == null) {
      return number < 0 || number > LAST_TYPE
          ? new InternalRecord.Unknown("the type " + number)
          : new InternalRecord.Other(Value.nil());
    }
    Wire in = value.flexible(true);
    FieldsBuilder fields = Value.fields();
    return type.read(
        version,
        Value.nil(),
        () ->
            switch (type) {
              // Every version starts with the id, and nothing else of it is needed.
              case REGISTER_BROKER, UNREGISTER_BROKER -> fields.put("brokerId", in.int32()).build();
              case TOPIC -> in.end(fields.put("name", in.string()).put("topicId", in.uuid()));
              case PARTITION -> partition(in, version);
              case PARTITION_CHANGE -> change(in);
              case CONFIG -> config(in);
              case REMOVE_TOPIC -> in.end(fields.put("topicId", in.uuid()));
              case FEATURE_LEVEL ->
                  in.end(fields.put("name", in.string()).put("level", in.int16()));
              default -> in.end(fields);
            });
  }

  private static Value partition(Wire in, int version) {
    FieldsBuilder fields =
        Value.fields()
            .put("partition", in.int32())
            .put("topicId", in.uuid())
            .put("replicas", in.numbers())
            .put("isr", in.numbers())
            .put("removing", in.numbers())
            .put("adding", in.numbers())
            .put("leader", in.int32())
            .put("leaderEpoch", in.int32())
            .put("partitionEpoch", in.int32());
    if (version >= 1) {
      fields.put("directories", in.array(item -> new Value.Text(item.uuid())));
    }
    return in.end(fields);
  }

  private static Value change(Wire in) {
    FieldsBuilder fields = Value.fields().put("partition", in.int32()).put("topicId", in.uuid());
    Map<Integer, Wire> tags = in.tags();
    Optional.ofNullable(tags.get(0)).ifPresent(tag -> fields.put("isr", tag.numbers()));
    Optional.ofNullable(tags.get(1)).ifPresent(tag -> fields.put("leader", tag.int32()));
    Optional.ofNullable(tags.get(2)).ifPresent(tag -> fields.put("replicas", tag.numbers()));
    return fields.build();
  }

  private static Value config(Wire in) {
    int resource = in.int8();
    FieldsBuilder fields =
        Value.fields()
            .put(
                "resourceType",
                resource == 2 ? "topic" : resource == 4 ? "broker" : Integer.toString(resource))
            .put("resourceName", in.string());
    Value name = in.string();
    Value value = in.string();
    return in.end(
        fields
            .put("name", name)
            .put(
                "value",
                value.isNil() || TopicSetting.isKnown(name.text())
                    ? value
                    : new Value.Text(InternalTopic.MASKED)));
  }
}
