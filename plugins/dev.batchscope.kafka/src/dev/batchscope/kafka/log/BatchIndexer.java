package dev.batchscope.kafka.log;

import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.payload.JsonStructure;
import dev.batchscope.core.payload.Origin;
import dev.batchscope.core.payload.PayloadWriter;
import dev.batchscope.kafka.segment.BatchHeader;
import dev.batchscope.kafka.segment.RecordCursor;
import dev.batchscope.kafka.segment.SegmentReader;
import java.nio.ByteBuffer;
import java.util.List;

/** Writes the rows of one segment. */
final class BatchIndexer implements SegmentReader.Visitor {
  private static final List<String> CONTROL_TYPES =
      List.of(
          "ABORT",
          "COMMIT",
          "LEADER_CHANGE",
          "SNAPSHOT_HEADER",
          "SNAPSHOT_FOOTER",
          "KRAFT_VERSION",
          "KRAFT_VOTERS");

  private final int segment;
  private final Origin origin;
  private final TableWriter records;
  private final TableWriter batches;
  private final PayloadWriter payloads;
  private final JsonStructure structure = new JsonStructure();
  private final int valueKind;
  private final int tombstoneKind;

  long storedBytes;
  long batchCount;
  long firstOffset = -1;
  long lastOffset = -1;

  /** Whether offsets are missing inside the segment, as the cleaner or damage leaves it. */
  boolean compacted;

  BatchIndexer(IndexPart part, int segment, int payloadFloor, Origin origin) {
    this.segment = segment;
    this.origin = origin;
    records = part.table(Records.LAYOUT);
    batches = part.table(KafkaColumns.BATCHES);
    payloads = new PayloadWriter(part, payloadFloor).named(KafkaLog.VALUE);
    valueKind = records.textId(Records.KIND, new Kind("DATA", "VALUE", "").encoded());
    tombstoneKind = records.textId(Records.KIND, new Kind("DATA", "TOMBSTONE", "").encoded());
  }

  @Override
  public void batch(BatchHeader header, ByteBuffer body, long fileOffset) {
    batches.set(Batches.FIRST_ROW, records.row());
    batches.set(Batches.RECORDS, header.records());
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
    addRecords(header, body);
    batches.endRow();

    compacted |=
        header.lastOffset() - (lastOffset < 0 ? header.baseOffset() - 1 : lastOffset)
            != header.records();
    firstOffset = firstOffset < 0 ? header.baseOffset() : firstOffset;
    lastOffset = header.lastOffset();
    storedBytes += header.size();
    batchCount++;
  }

  private void addRecords(BatchHeader header, ByteBuffer body) {
    double storedShare =
        (double) (header.size() - BatchHeader.BYTES) / Math.max(1, body.remaining());
    long keyBytes = 0;
    long valueBytes = 0;
    long headers = 0;
    long tombstones = 0;
    byte[] bytes = body.array();
    for (var cursor = new RecordCursor(bytes, body.position(), body.limit()); cursor.advance(); ) {
      int size = cursor.end() - cursor.start();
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
      } else {
        records.set(Records.KIND, cursor.valueLength() < 0 ? tombstoneKind : valueKind);
        keyBytes += Math.max(0, cursor.keyLength());
        valueBytes += Math.max(0, cursor.valueLength());
        headers += cursor.headers();
        tombstones += cursor.valueLength() < 0 ? 1 : 0;
        payloads.enter(records.row(), cursor.start(), origin);
        payloads.add(bytes, cursor.valueStart(), cursor.valueEnd(), structure);
      }
      records.endRow();
    }
    batches.set(KafkaColumns.KEY_BYTES, keyBytes);
    batches.set(KafkaColumns.VALUE_BYTES, valueBytes);
    batches.set(KafkaColumns.HEADERS, headers);
    batches.set(KafkaColumns.TOMBSTONES, tombstones);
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
