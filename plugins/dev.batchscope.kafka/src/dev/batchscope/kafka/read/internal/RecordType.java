package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.model.Value;
import java.util.function.Supplier;

/** The internal records that are decoded, each with the newest version that is known. */
public enum RecordType {
  OFFSET_COMMIT(4),
  CLASSIC_GROUP(4),
  GROUP_EPOCH(0),
  GROUP_MEMBER(0),
  MEMBER_ASSIGNMENT(0),
  TRANSACTION(1),
  REGISTER_BROKER(Integer.MAX_VALUE),
  UNREGISTER_BROKER(0),
  TOPIC(0),
  PARTITION(2),
  CONFIG(0),
  PARTITION_CHANGE(2),
  REMOVE_TOPIC(0),
  FEATURE_LEVEL(0),
  NO_OP(0),
  BEGIN_TRANSACTION(0),
  END_TRANSACTION(0),
  ABORT_TRANSACTION(0);

  private final int newestVersion;

  RecordType(int newestVersion) {
    this.newestVersion = newestVersion;
  }

  /** A version that is not known may have moved any field, so none of it is read. */
  InternalRecord read(int version, Value key, Supplier<Value> value) {
    return version < 0 || version > newestVersion
        ? new InternalRecord.Unknown("version " + version + " of " + this)
        : new InternalRecord.Known(this, key, value.get());
  }
}
