package dev.batchscope.zeebe.log;

import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.payload.Origin;
import dev.batchscope.core.payload.PayloadWriter;
import dev.batchscope.zeebe.pack.KeyOrder;
import dev.batchscope.zeebe.pack.MalformedPackException;
import dev.batchscope.zeebe.pack.PackCursor;
import dev.batchscope.zeebe.pack.PayloadFinder;
import dev.batchscope.zeebe.pack.Property;
import dev.batchscope.zeebe.record.BrokerVersion;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.record.RecordFrame;
import dev.batchscope.zeebe.record.SizeRule;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Writes one record's index row and payloads. This is the scan's hot loop. */
final class RecordIndexer {
  private static final int JOB_BATCH_ACTIVATED =
      Names.code(new Kind(Names.EVENT, "JOB_BATCH", "ACTIVATED"));

  private static final int MOST_KINDS = 1024;

  private record SeenKind(int id, KeyOrder keys) {}

  private final BiFunction<Integer, BrokerVersion, Kind> kinds;
  private final TableWriter records;
  private final PayloadWriter payloads;
  private final PayloadFinder finder;
  private final PackCursor cursor = new PackCursor();

  /** Sparse, since a probe that must go on is a mispredicted branch for every record. */
  private final Int2ObjectMap<SeenKind> kindsByCode = new Int2ObjectOpenHashMap<>(256, 0.25f);

  private @Nullable BrokerVersion version;
  private int versionId;
  private boolean mayHoldPayloads;
  private boolean fetchesAllVariables;

  RecordIndexer(IndexPart part, int payloadFloor, BiFunction<Integer, BrokerVersion, Kind> kinds) {
    this.kinds = kinds;
    records = part.table(ZeebeRecords.LAYOUT);
    payloads = new PayloadWriter(part, payloadFloor);
    finder = new PayloadFinder(payloads);
  }

  long nextRow() {
    return records.row();
  }

  /** {@code start} is where the frame lies in the array. */
  void add(RecordFrame frame, byte[] bytes, int start, long locator, long charge) {
    boolean client = frame.isClientCommand();
    records.set(Records.POSITION, frame.position());
    records.set(Records.TIME, frame.timestamp());
    records.set(Records.BYTES, SizeRule.stored(frame.length()));
    records.set(Records.CHARGED, charge);
    records.set(Records.KEY, frame.key());
    records.set(
        Records.CAUSE_DISTANCE,
        frame.sourcePosition() < 0 ? 0 : frame.position() - frame.sourcePosition());
    records.set(Records.LOCATOR, locator);
    records.set(Records.INSTANCE, -1);
    records.set(ZeebeRecords.SCOPE, -1);
    records.set(ZeebeRecords.LENGTH, frame.length());
    records.set(ZeebeRecords.METADATA_LENGTH, frame.metadataLength());
    records.set(
        ZeebeRecords.FLAGS,
        (client ? ZeebeRecords.CLIENT : 0)
            | (frame.isProcessed() ? ZeebeRecords.PROCESSED : 0)
            | (frame.rejectionType() + 1) << ZeebeRecords.REJECTION_SHIFT);
    setVersion(frame.brokerVersion());
    SeenKind kind = kindOf(frame);
    records.set(Records.KIND, kind.id());
    readProperties(kind.keys(), bytes, frame.valueStart(), frame.valueEnd());
    if (mayHoldPayloads) {
      boolean fetched = fetchesAllVariables && frame.kindCode() == JOB_BATCH_ACTIVATED;
      payloads.enter(
          records.row(), start, client ? Origin.SENT : fetched ? Origin.FETCHED : Origin.DERIVED);
      finder.search(bytes, frame.valueStart(), frame.valueEnd());
    }
    records.endRow();
  }

  private void setVersion(BrokerVersion written) {
    if (!written.equals(version)) {
      version = written;
      versionId = records.textId(ZeebeRecords.VERSION, written.toString());
      // A few intents changed their names between versions.
      kindsByCode.clear();
    }
    records.set(ZeebeRecords.VERSION, versionId);
  }

  private SeenKind kindOf(RecordFrame frame) {
    int code = frame.kindCode();
    SeenKind kind = kindsByCode.get(code);
    if (kind == null) {
      if (kindsByCode.size() == MOST_KINDS) {
        kindsByCode.clear();
      }
      String name = kinds.apply(code, frame.brokerVersion()).encoded();
      kind = new SeenKind(records.textId(Records.KIND, name), new KeyOrder());
      kindsByCode.put(code, kind);
    }
    return kind;
  }

  /** A value that is not a sound map keeps the properties that came before the fault. */
  private void readProperties(KeyOrder keys, byte[] bytes, int from, int to) {
    mayHoldPayloads = false;
    fetchesAllVariables = false;
    try {
      if (cursor.reset(bytes, from, to).next() == PackCursor.Token.MAP) {
        for (long entry = 0, entries = cursor.number(); entry < entries; entry++) {
          readValue(keys.read(cursor, bytes, entry), bytes);
        }
      }
    } catch (MalformedPackException malformed) {
      mayHoldPayloads = true;
    }
  }

  private void readValue(Property property, byte[] bytes) {
    int start = cursor.offset();
    PackCursor.Token token = cursor.next();
    if (token == PackCursor.Token.STRING) {
      setText(property, bytes);
    } else if (token != PackCursor.Token.INTEGER) {
      fetchesAllVariables |=
          property == Property.VARIABLES && token == PackCursor.Token.ARRAY && cursor.number() == 0;
      cursor.finish(token);
      mayHoldPayloads |= cursor.offset() - start >= payloads.floor();
    } else if (property == Property.INSTANCE) {
      records.set(Records.INSTANCE, cursor.number());
    } else if (property == Property.PARENT_INSTANCE) {
      records.set(ZeebeRecords.PARENT_INSTANCE, cursor.number());
    } else if (property == Property.SCOPE) {
      records.set(ZeebeRecords.SCOPE, cursor.number());
    }
  }

  private void setText(Property property, byte[] bytes) {
    Column column =
        switch (property) {
          case PROCESS -> ZeebeRecords.PROCESS;
          case WORKER -> ZeebeRecords.WORKER;
          case ELEMENT -> ZeebeRecords.ELEMENT;
          case ELEMENT_TYPE -> ZeebeRecords.ELEMENT_TYPE;
          case NAME, RESOURCE_NAME -> ZeebeRecords.NAME;
          default -> null;
        };
    if (column != null) {
      records.setText(column, bytes, cursor.contentStart(), cursor.contentLength());
    }
  }
}
