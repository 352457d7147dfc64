package dev.batchscope.core.model;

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

  default Records records() {
    return new Records(index());
  }

  default Batches batches() {
    return new Batches(index());
  }
}
