package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.util.Optional;
import java.util.stream.Stream;

/** The topics in which Kafka keeps its own state. */
public enum InternalTopic {
  OFFSETS("__consumer_offsets"),
  TRANSACTIONS("__transaction_state"),
  METADATA("__cluster_metadata");

  static final String MASKED = "(masked)";

  private final String topic;

  InternalTopic(String topic) {
    this.topic = topic;
  }

  public static Optional<InternalTopic> named(String name) {
    return Stream.of(values()).filter(one -> one.topic.equals(name)).findFirst();
  }

  public String topic() {
    return topic;
  }

  /** The type of the cursor's record, without reading the rest of it. */
  public Optional<RecordType> typeOf(RecordCursor record) {
    try {
      return switch (this) {
        case OFFSETS -> CoordinatorRecords.groupType(new Wire(record.key()).int16());
        case TRANSACTIONS -> Optional.of(RecordType.TRANSACTION);
        case METADATA -> MetadataRecords.typeOf(new Wire(record.value()));
      };
    } catch (Wire.Cut cut) {
      return Optional.empty();
    }
  }

  /** The cursor's record must be no control record. */
  public InternalRecord decode(RecordCursor record) {
    var key = new Wire(record.key());
    Optional<Wire> value =
        record.valueLength() < 0 ? Optional.empty() : Optional.of(new Wire(record.value()));
    try {
      return switch (this) {
        case OFFSETS -> CoordinatorRecords.ofGroups(key, value);
        case TRANSACTIONS -> CoordinatorRecords.ofTransactions(key, value);
        case METADATA -> MetadataRecords.of(new Wire(record.value()));
      };
    } catch (Wire.Cut cut) {
      return new InternalRecord.Cut();
    }
  }

  /** Metadata holds passwords and SCRAM keys, so only what was decoded whole may be shown of it. */
  public boolean maySecretLieIn(InternalRecord record) {
    return this == METADATA
        && !(record instanceof InternalRecord.Known known
            && !known.value().get("value").text().equals(MASKED));
  }

  /** The members of {@link RecordCursor#describe}, with the key and the value decoded. */
  public Value.Fields describe(RecordCursor record) {
    InternalRecord decoded = decode(record);
    Value.Fields raw = record.describe();
    Value key = raw.get("recordKey");
    Value value = maySecretLieIn(decoded) ? new Value.Text(MASKED) : raw.get("value");
    if (decoded instanceof InternalRecord.Known known) {
      key = known.key();
      value = known.value();
    } else if (decoded instanceof InternalRecord.Other other) {
      key = other.key();
    }
    FieldsBuilder fields =
        Value.fields()
            .put("recordKey", key, record.key().remaining())
            .put("value", value, record.value().remaining())
            .put("headers", raw.get("headers"), raw.members().get(2).bytes());
    if (decoded instanceof InternalRecord.Unknown unknown) {
      fields.put("notDecoded", "Batchscope does not know " + unknown.what() + ".");
    } else if (decoded instanceof InternalRecord.Cut) {
      fields.put("notDecoded", "The record ends before its fields do.");
    }
    return fields.build();
  }
}
