package dev.batchscope.kafka.read.internal;

import dev.batchscope.core.model.Value;

/** What a record of an internal topic turned out to be. */
public sealed interface InternalRecord {
  /** {@code value} is nil for a tombstone. */
  record Known(RecordType type, Value key, Value value) implements InternalRecord {}

  /** One of Kafka's types that tells no check anything, so that at most its key is read. */
  record Other(Value key) implements InternalRecord {}

  /** A later Kafka wrote it. {@code what} names its type and version. */
  record Unknown(String what) implements InternalRecord {}

  /** It ends before its fields do. */
  record Cut() implements InternalRecord {}
}
