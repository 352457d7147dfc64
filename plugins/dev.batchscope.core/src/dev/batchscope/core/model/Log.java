package dev.batchscope.core.model;

import dev.batchscope.core.result.Ref;

/** An ordered, indexed sequence of records in batches. Safe to share between threads. */
public interface Log extends Source {
  String system();

  Limit defaultLimit();

  /** False when sizes were rebuilt rather than read, and must be shown as estimates. */
  boolean sizesExact();

  /** Reads a record from the input: what the index does not hold, its value included. */
  Value.Fields decode(long row);

  /** The record as it is stored. */
  byte[] bytesOf(long row);

  /** A row of {@link #payloads}, decoded. */
  Value decodePayload(long payload);

  /** What a user can do about a kind of payload that clients send again and again. */
  default String remedyForResending(String noun) {
    return "Keep the "
        + noun
        + " outside and send a reference to it, or send it only when it has changed.";
  }

  /** Whether the system filled this batch up to the limit on purpose, and went on in the next. */
  default boolean isFilledOnPurpose(long batch) {
    return false;
  }

  default Ref refTo(long position) {
    return new Ref.ToRecord(name(), position);
  }

  default Records records() {
    return new Records(index());
  }

  default Batches batches() {
    return new Batches(index());
  }
}
