package dev.batchscope.core.model;

import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** An ordered, indexed sequence of records in batches. Safe to share between threads. */
public interface Log extends IndexedSource {
  String system();

  @Override
  default Subject subject() {
    return Subject.ofSystem(system()).withName(Subject.INPUT, name());
  }

  /** The limit where no option gives one: what the inputs state, or else the system's default. */
  Limit defaultLimit();

  /** False when sizes were rebuilt rather than read, and must be shown as estimates. */
  boolean sizesExact();

  /** Reads a record from the input: what the index does not hold, its value included. */
  Value.Fields decode(long row);

  /** The record as it is stored. */
  byte[] bytesOf(long row);

  /** The same for people to see, with the system's own secrets overwritten. */
  default byte[] maskedBytesOf(long row) {
    return bytesOf(row);
  }

  /**
   * Tells the rows that list an entity among others, as a batch lists its members. For one thread.
   */
  default LongPredicate listingKey(long key) {
    return row -> false;
  }

  /** The same for the entities of an instance. */
  default LongPredicate listingInstance(long instance) {
    return row -> false;
  }

  /** A row of {@link #payloads}, decoded. */
  default Value decodePayload(long payload) {
    Payloads payloads = payloads();
    int from = payloads.offset(payload);
    return RawValues.decode(
        bytesOf(payloads.holder(payload)), from, from + payloads.bytes(payload));
  }

  /**
   * The message that a record carries for another program, from which a format may derive a log.
   */
  default Optional<byte[]> carried(long row) {
    return Optional.empty();
  }

  /** Whether it was unpacked from another log's records, so that its bytes are counted there. */
  default boolean isDerived() {
    return false;
  }

  /**
   * The log's identity in its system, such as a topic and a partition. Only logs of one system and
   * lineage are compared to find copies, so it should be as narrow as the files allow.
   */
  default String lineage() {
    return "";
  }

  /** Where clients send to. One payload sent once to each of two channels is not sent again. */
  default String channel() {
    return system();
  }

  /**
   * Tells what a row belongs to in its users' eyes, such as a topic. It may be empty. For one
   * thread.
   */
  default LongFunction<String> owners() {
    return row -> name();
  }

  /** Tells the rows of commands for whose answer a client waits. For one thread. */
  default LongPredicate requests() {
    return row -> false;
  }

  /** The roles that its system's records can have, whether or not this log holds one of each. */
  default List<String> roles() {
    return records().kinds().stream().map(Kind::role).distinct().toList();
  }

  /** Whether its system keeps a state beside it, for which a check of stores may ask. */
  default boolean hasState() {
    return false;
  }

  /** What the users of its system call it. */
  default String noun() {
    return "log";
  }

  default Terms terms() {
    return Terms.USUAL;
  }

  /** Whether the system filled this batch up to the limit on purpose, and went on in the next. */
  default boolean isFilledOnPurpose(long batch) {
    return false;
  }

  /** Whether the system keeps this log for itself, so that it holds no users' records. */
  default boolean isInternal() {
    return false;
  }

  default Records records() {
    return new Records(index());
  }

  default Batches batches() {
    return new Batches(index());
  }

  /** In the order of their keys. */
  default Stream<SystemMessage> systemMessages() {
    return Stream.empty();
  }
}
