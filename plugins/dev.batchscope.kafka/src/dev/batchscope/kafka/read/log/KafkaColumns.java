package dev.batchscope.kafka.read.log;

import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;

/** What a partition's index holds beyond the columns of every log. */
public final class KafkaColumns {
  static final Layout RECORDS = Records.LAYOUT.extended();

  /** A hash of the key, or 0 without one and in a control record. */
  public static final Column KEY_HASH = RECORDS.column("keyHash");

  /** A hash of the key and the value, or 0 in a tombstone and in a control record. */
  public static final Column CONTENT_HASH = RECORDS.column("contentHash");

  static final Layout BATCHES = Batches.LAYOUT.extended();
  public static final Column SEGMENT = BATCHES.column("segment");
  static final Column FILE_OFFSET = BATCHES.column("fileOffset");
  public static final Column BASE_OFFSET = BATCHES.column("baseOffset");
  public static final Column LAST_OFFSET = BATCHES.column("lastOffset");
  public static final Column CODEC = BATCHES.column("codec");

  /** The size that the batch would have without compression. */
  public static final Column RAW_BYTES = BATCHES.column("rawBytes");

  /** The producer of a transactional batch or marker, or -1. */
  public static final Column PRODUCER = BATCHES.column("producer");

  public static final Column CONTROL = BATCHES.column("control");

  /** The producer's id above its 16-bit epoch, or -1 for a producer that is not idempotent. */
  public static final Column SENDER = BATCHES.column("sender");

  /** The largest timestamp in the batch's header, by which retention and rolling go. */
  public static final Column MAX_TIME = BATCHES.column("maxTime");

  /** 1 where the broker has put its own time in place of the producer's. */
  public static final Column APPEND_TIME = BATCHES.column("appendTime");

  // Sums over the batch's records; 0 in a control batch.
  public static final Column KEY_BYTES = BATCHES.column("keyBytes");
  public static final Column VALUE_BYTES = BATCHES.column("valueBytes");
  public static final Column HEADERS = BATCHES.column("headers");
  public static final Column TOMBSTONES = BATCHES.column("tombstones");

  private KafkaColumns() {}
}
