package dev.batchscope.kafka.read.log;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.JsonStructure;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.PayloadWriter;
import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.RecordType;
import dev.batchscope.kafka.read.segment.BatchHeader;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.zip.CRC32C;

/** Writes the rows of batches. */
final class BatchIndexer {
  private static final List<String> CONTROL_TYPES =
      List.of(
          "ABORT",
          "COMMIT",
          "LEADER_CHANGE",
          "SNAPSHOT_HEADER",
          "SNAPSHOT_FOOTER",
          "KRAFT_VERSION",
          "KRAFT_VOTERS");

  private static final Hasher64 HASHER = Hashing.xxh3_64();

  private final Origin origin;
  private final Optional<InternalTopic> internal;
  private final TableWriter records;
  private final TableWriter batches;
  private final PayloadWriter payloads;
  private final JsonStructure structure = new JsonStructure();
  private final int valueKind;
  private final int tombstoneKind;

  private final CRC32C checksum = new CRC32C();

  /** Whether any record had no key. */
  boolean hasKeyless;

  BatchIndexer(IndexPart part, int payloadFloor, KafkaLog.Identity identity) {
    origin = identity.origin();
    internal = identity.internal();
    records = part.table(KafkaColumns.RECORDS);
    batches = part.table(KafkaColumns.BATCHES);
    payloads = new PayloadWriter(part, payloadFloor).named(KafkaLog.VALUE);
    valueKind = records.textId(Records.KIND, new Kind("DATA", "VALUE", "").encoded());
    tombstoneKind = records.textId(Records.KIND, new Kind("DATA", "TOMBSTONE", "").encoded());
  }

  /** Adds a batch with those of its records whose offsets are wanted, and returns their number. */
  long add(
      BatchHeader header, ByteBuffer body, int segment, long fileOffset, LongPredicate wanted) {
    long first = records.row();
    batches.set(Batches.FIRST_ROW, first);
    batches.set(Batches.BYTES, header.size());
    batches.set(Batches.CHARGED, header.size());
    batches.set(Batches.EPOCH, header.leaderEpoch());
    batches.set(KafkaColumns.SEGMENT, segment);
    batches.set(KafkaColumns.FILE_OFFSET, fileOffset);
    batches.set(KafkaColumns.BASE_OFFSET, header.baseOffset());
    batches.set(KafkaColumns.LAST_OFFSET, header.lastOffset());
    batches.set(KafkaColumns.CODEC, header.codec().id);
    batches.set(KafkaColumns.RAW_BYTES, (long) BatchHeader.BYTES + body.remaining());
    batches.set(KafkaColumns.PRODUCER, header.isTransactional() ? header.producerId() : -1);
    batches.set(KafkaColumns.CONTROL, header.isControl() ? 1 : 0);
    batches.set(
        KafkaColumns.SENDER,
        header.producerId() < 0 ? -1 : header.producerId() << Short.SIZE | header.producerEpoch());
    batches.set(KafkaColumns.MAX_TIME, header.maxTimestamp());
    batches.set(KafkaColumns.APPEND_TIME, header.hasAppendTime() ? 1 : 0);
    addRecords(header, body, wanted);
    batches.set(Batches.RECORDS, records.row() - first);
    batches.endRow();
    return records.row() - first;
  }

  private void addRecords(BatchHeader header, ByteBuffer body, LongPredicate wanted) {
    double storedShare =
        (double) (header.size() - BatchHeader.BYTES) / Math.max(1, body.remaining());
    long keyBytes = 0;
    long valueBytes = 0;
    long headers = 0;
    long tombstones = 0;
    byte[] bytes = body.array();
    for (var cursor = new RecordCursor(bytes, body.position(), body.limit()); cursor.advance(); ) {
      if (!wanted.test(header.baseOffset() + cursor.offsetDelta())) {
        continue;
      }
      int size = cursor.end() - cursor.start();
      // Compaction writes a record's time anew, but never its key, value and headers.
      checksum.reset();
      checksum.update(bytes, cursor.contentStart(), cursor.end() - cursor.contentStart());
      records.set(Records.CHECKSUM, checksum.getValue());
      records.set(Records.POSITION, header.baseOffset() + cursor.offsetDelta());
      records.set(Records.TIME, header.timeOf(cursor.timestampDelta()));
      records.set(Records.BYTES, size);
      records.set(Records.CHARGED, Math.round(size * storedShare));
      records.set(Records.KEY, -1);
      records.set(Records.INSTANCE, header.isTransactional() ? header.producerId() : -1);
      records.set(Records.LOCATOR, (long) cursor.start() - body.position());
      if (header.isControl()) {
        records.set(
            Records.KIND, records.textId(Records.KIND, controlKind(body, cursor).encoded()));
        records.set(KafkaColumns.KEY_HASH, 0);
        records.set(KafkaColumns.CONTENT_HASH, 0);
      } else {
        addContent(bytes, cursor);
        hasKeyless |= cursor.keyLength() < 0;
        keyBytes += Math.max(0, cursor.keyLength());
        valueBytes += Math.max(0, cursor.valueLength());
        headers += cursor.headers();
        tombstones += cursor.valueLength() < 0 ? 1 : 0;
      }
      records.endRow();
    }
    batches.set(KafkaColumns.KEY_BYTES, keyBytes);
    batches.set(KafkaColumns.VALUE_BYTES, valueBytes);
    batches.set(KafkaColumns.HEADERS, headers);
    batches.set(KafkaColumns.TOMBSTONES, tombstones);
  }

  private void addContent(byte[] bytes, RecordCursor cursor) {
    boolean isTombstone = cursor.valueLength() < 0;
    records.set(
        Records.KIND,
        internal.isPresent() ? internalKind(cursor) : isTombstone ? tombstoneKind : valueKind);
    records.set(
        KafkaColumns.KEY_HASH,
        cursor.keyLength() < 0
            ? 0
            : hash(bytes, cursor.keyStart(), cursor.keyStart() + cursor.keyLength()));
    records.set(
        KafkaColumns.CONTENT_HASH,
        isTombstone ? 0 : hash(bytes, cursor.contentStart(), cursor.valueEnd()));
    // A payload can be shown, and metadata holds passwords.
    if (internal.isEmpty() || internal.get() != InternalTopic.METADATA) {
      payloads.enter(records.row(), cursor.start(), origin);
      payloads.add(bytes, cursor.valueStart(), cursor.valueEnd(), structure);
    }
  }

  private static long hash(byte[] bytes, int from, int to) {
    return HASHER.hashBytesToLong(bytes, from, to - from) | 1;
  }

  private int internalKind(RecordCursor cursor) {
    return records.textId(
        Records.KIND,
        new Kind(
                "DATA",
                cursor.valueLength() < 0 ? "TOMBSTONE" : "VALUE",
                internal.orElseThrow().typeOf(cursor).map(RecordType::name).orElse(""))
            .encoded());
  }

  private static Kind controlKind(ByteBuffer body, RecordCursor cursor) {
    int type =
        cursor.keyLength() < Integer.BYTES ? -1 : body.getShort(cursor.keyStart() + Short.BYTES);
    return new Kind(
        "CONTROL",
        type >= 0 && type < CONTROL_TYPES.size() ? CONTROL_TYPES.get(type) : Integer.toString(type),
        "");
  }
}
