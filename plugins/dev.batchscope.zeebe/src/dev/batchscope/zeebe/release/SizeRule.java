package dev.batchscope.zeebe.release;

import dev.batchscope.core.model.Limit;
import java.util.List;

/**
 * How a broker tests a write against {@code maxMessageSize}. A record's length is that of its
 * metadata and its value together.
 */
public enum SizeRule {
  /** Up to 8.1.6. The first 8.1 releases also ran a laxer test, but this one bound. */
  DISPATCHER(60, 8),
  /** 8.1.7 and later 8.1. */
  DISPATCHER_ALIGNED(72, 8),
  /** A client's command up to 8.1, which was written by itself. */
  DISPATCHER_COMMAND(52, 0),
  /** From 8.2. */
  SEQUENCER(32, 8),
  /** The test of each record in 8.1.0 to 8.1.6, which their overflow messages report. */
  EARLY_APPEND(32, 8);

  /** What the log puts in front of each record's metadata. */
  public static final int RECORD_HEADER_BYTES = 52;

  public static final Limit.Phrases PHRASES =
      new Limit.Phrases(
          "is charged",
          "A batch above the limit is refused as a whole, and all its records count together.");

  private final int perRecord;
  private final int perBatch;

  SizeRule(int perRecord, int perBatch) {
    this.perRecord = perRecord;
    this.perBatch = perBatch;
  }

  /** The rule for what the engine writes. */
  public static SizeRule of(BrokerVersion version) {
    return version.atLeast(8, 2)
        ? SEQUENCER
        : version.atLeast(8, 1, 7) ? DISPATCHER_ALIGNED : DISPATCHER;
  }

  public static SizeRule of(BrokerVersion version, boolean clientCommand) {
    return clientCommand && !version.atLeast(8, 2) ? DISPATCHER_COMMAND : of(version);
  }

  /** The rule by which the engine tests each record that it adds to a batch. */
  public static SizeRule ofAppending(BrokerVersion version) {
    return of(version) == DISPATCHER && SizeChanges.EACH_RECORD_IS_TESTED.include(version)
        ? EARLY_APPEND
        : of(version);
  }

  /** The first release of each rule of appending, the newest first. */
  public static List<BrokerVersion> firstReleasesOfAppending() {
    return List.of(
        new BrokerVersion(8, 2, 0), new BrokerVersion(8, 1, 7), new BrokerVersion(8, 1, 0));
  }

  /** What a record takes on disk, with its headers and padding. */
  public static long stored(long length) {
    return align(length + RECORD_HEADER_BYTES);
  }

  /** What a record adds to its batch. */
  public long recordCharge(long length) {
    return length + perRecord;
  }

  /** What a batch is charged, given the sum of its records' charges. */
  public long batchCharge(long recordCharges) {
    return this != SEQUENCER && this != DISPATCHER_COMMAND
        ? align(recordCharges + perBatch)
        : recordCharges + perBatch;
  }

  /**
   * The dispatcher wanted a write to be below the limit; the sequencer accepts one that is at it.
   */
  public int reserve() {
    return this == SEQUENCER ? 0 : 1;
  }

  public boolean fits(long batchCharge, long limit) {
    return batchCharge + reserve() <= limit;
  }

  private static long align(long bytes) {
    return (bytes + 7) & ~7L;
  }
}
