package dev.batchscope.zeebe.release;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The messages of brokers and gateways that Batchscope knows. Where several fit an entry, the first
 * counts.
 */
public enum BrokerMessage {
  BATCH_RETRIED(
      "A batch was ended early and retried",
      Search.START,
      "exceeded the resulting batch size after processing"),
  EXPIRY_RETRIED(
      "Expired messages did not fit into one batch",
      Search.START,
      "exceeded the resulting batch size after expiring"),
  OVERFLOW("A record did not fit into its batch", Search.ANYWHERE, "currentBatchEntryCount"),
  CLAIM_REFUSED(
      "A batch was above the limit", Search.ANYWHERE, "Expected to claim segment of size"),
  ENDLESS_LOOP(
      "Processing is stuck in an error loop", Search.ANYWHERE, "Entering endless error loop"),
  COMMAND_FAILED(
      "A command failed", Search.START, "Expected to process record", "Expected to process event"),
  WRITE_FAILED(
      "A command's results could not be written",
      Search.START,
      "Expected to write one or more follow",
      "Expected to write rejection for command"),
  BANNED(
      "An instance was banned",
      Search.START,
      "Ban process instance",
      "Blacklist process instance",
      "Blacklist workflow instance"),
  EXPORT_FAILED(
      "An exporter failed",
      Search.START,
      "Error on exporting record with key",
      "on periodically flushing bulk",
      "payload to ES are too large",
      "Error when processing bulk request against",
      "Failed to open exporter"),
  OUT_OF_DISK("The disk is full", Search.START, "Out of disk space. Current available"),
  DISK_AVAILABLE("The disk has room again", Search.QUIET, "Disk space available again"),
  PAUSED_FOR_DISK(
      "Processing was paused for lack of disk space",
      Search.START,
      "Disk space usage is above threshold"),
  RESUMED("Processing was resumed", Search.QUIET, "Disk space usage is below threshold"),
  UNHEALTHY("A component became unhealthy", Search.START, "marking it as unhealthy"),
  DEAD("A component died", Search.START, "marking it as dead"),
  RECOVERED("A component recovered", Search.QUIET, "recovered, marking it as healthy"),
  INACTIVE("A replica stopped", Search.START, "transition to inactive role"),
  OUT_OF_MEMORY("The JVM ran out of memory", Search.START, "Out of memory, exiting now"),
  NO_SPACE("A write failed on a full disk", Search.ANYWHERE, "No space left on device"),
  SIZE_REJECTED(
      "A client's command was rejected for its size",
      Search.ANYWHERE,
      "rejected with code 'EXCEEDED_BATCH_RECORD_SIZE'"),
  GRPC_TOO_LARGE(
      "A gRPC message was too large", Search.ANYWHERE, "gRPC message exceeds maximum size"),
  BACKPRESSURE(
      "A request was refused by backpressure",
      Search.EVERYWHERE,
      "Reached maximum capacity of requests handled",
      "writer buffer is full",
      " limit is exhausted"),
  COMMAND_DROPPED(
      "A command from another partition was dropped", Search.START, "Failed to write command"),
  SNAPSHOT_CORRUPT(
      "A snapshot could not be loaded",
      Search.START,
      "snapshot is most likely corrupted",
      "Cannot load snapshot in"),
  SNAPSHOT_FAILED(
      "A snapshot could not be taken",
      Search.START,
      "Failed to take a snapshot for",
      "No snapshot was taken due to failure"),
  PUSH_FAILED(
      "A job could not be pushed",
      Search.START,
      "Failed to push ",
      "job will remain activated until it times out"),
  STREAM_UNKNOWN(
      "A job was pushed to a stream that is gone",
      Search.START,
      "Expected to push payload to stream"),
  NETWORK_SPLIT(
      "A leader lost contact with its followers",
      Search.START,
      "Suspected network partition after"),
  START_FAILED("A broker failed to start", Search.START, "Failed to start broker"),
  LEGACY_KEY("A legacy setting is in use", Search.START, "should be removed in favor of"),
  STARTED("A node started", Search.QUIET, "Starting broker ", "Starting standalone gateway"),
  RELEASE("A node named its release", Search.QUIET, "Version: "),
  LEADER("A replica became the leader", Search.QUIET, "Transition to LEADER on term"),
  REPLAY("A replica began to replay its log", Search.QUIET, "Processor starts replay of events"),
  SNAPSHOT("A snapshot was taken", Search.QUIET, "Committed new snapshot"),
  COMPACTED("The log was compacted", Search.QUIET, "Compacting Atomix log up to index"),
  REDISTRIBUTED("A distribution was sent again", Search.QUIET, "Retrying to distribute");

  /**
   * Where a message's words are looked for. A message may quote customer data, so most are sought
   * only at its start.
   */
  public enum Search {
    /** At the start of a warning or an error. */
    START,
    /** In a warning or an error, and in its stack trace. */
    ANYWHERE,
    /** At the start of an entry of any level. */
    QUIET,
    /** In all of an entry of any level. */
    EVERYWHERE
  }

  private static final Map<String, BrokerMessage> BY_MEANING =
      Stream.of(values()).collect(toMap(BrokerMessage::meaning, message -> message));

  private final String meaning;
  private final Search search;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> fragments;

  BrokerMessage(String meaning, Search search, String... fragments) {
    this.meaning = meaning;
    this.search = search;
    this.fragments = List.of(fragments);
  }

  public static Optional<BrokerMessage> withMeaning(String meaning) {
    return Optional.ofNullable(BY_MEANING.get(meaning));
  }

  /** What reports say in place of the message, which may quote customer data. */
  public String meaning() {
    return meaning;
  }

  public Search search() {
    return search;
  }

  public List<String> fragments() {
    return fragments;
  }
}
