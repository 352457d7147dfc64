package dev.batchscope.fluid.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.payload.JsonStructure;
import dev.batchscope.core.payload.Origin;
import dev.batchscope.core.payload.PayloadWriter;
import dev.batchscope.fluid.stream.Assembler;
import dev.batchscope.fluid.stream.Connection;
import dev.batchscope.fluid.stream.Draft;
import dev.batchscope.fluid.stream.Message;
import dev.batchscope.fluid.wire.Frame;
import dev.batchscope.fluid.wire.Js;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes a document's index. It keeps the ops themselves too, since no input holds them unpacked.
 */
public final class DocumentIndexer implements Assembler.Listener, AutoCloseable {
  /** Raise it whenever the same messages would give another index. */
  public static final int VERSION = 3;

  private static final String FACTS = "facts";
  private static final String MIXED = "mixed";
  private static final int MOST_VERSIONS = 20;

  private final IndexWriter index;
  private final IndexPart part;
  private final TableWriter records;
  private final TableWriter batches;
  private final TableWriter frames;
  private final PayloadWriter payloads;
  private final JsonStructure structure = new JsonStructure();
  private final Assembler assembler = new Assembler(this);
  private final Set<String> versions = new TreeSet<>();
  private final DamageList damage = new DamageList();

  public DocumentIndexer(IndexWriter index, int payloadFloor) {
    this.index = index;
    part = index.part(0);
    records = part.table(Records.LAYOUT);
    batches = part.table(FluidColumns.BATCHES);
    frames = part.table(FluidColumns.FRAMES);
    payloads = new PayloadWriter(part, payloadFloor);
  }

  public static boolean isMixed(Index index) {
    return Boolean.parseBoolean(index.note(MIXED).get(0));
  }

  static List<Fact> facts(Index index) {
    return index.note(FACTS).stream().map(name -> new Fact(name, index.note(name).get(0))).toList();
  }

  public void add(Message message) {
    assembler.add(message);
  }

  @Override
  public void damage(Damage found) {
    damage.add(found);
  }

  @Override
  public void batch(Draft batch, Connection sender) throws IOException {
    // Everything that can fail comes before the first row.
    List<OpParts> ops = new ArrayList<>();
    for (Draft.Op op : batch.ops) {
      ops.add(OpParts.of(op));
    }
    var all = new ByteArrayOutputStream();
    ops.forEach(op -> all.writeBytes(op.bytes().array()));
    long charged = Frame.largest(batch.frames, Frame::bytes);
    batches.set(Batches.FIRST_ROW, records.row());
    batches.set(Batches.RECORDS, ops.size());
    batches.set(Batches.BYTES, all.size());
    batches.set(Batches.CHARGED, charged);
    describe(batch, sender);
    batches.endRow();

    long locator = index.keep(all.toByteArray());
    for (OpParts op : ops) {
      byte[] bytes = op.bytes().array();
      records.set(Records.POSITION, records.row() + 1);
      records.set(Records.TIME, batch.last().time());
      records.set(Records.BYTES, bytes.length);
      records.set(Records.CHARGED, charged * bytes.length / all.size());
      records.set(Records.KIND, records.textId(Records.KIND, op.kind().encoded()));
      records.set(Records.KEY, op.sequence());
      records.set(Records.INSTANCE, sender.number);
      records.set(Records.LOCATOR, locator);
      byte[] address = op.address().getBytes(UTF_8);
      payloads.enter(records.row(), 0, Origin.SENT);
      payloads
          .named("op", address, 0, address.length)
          .add(bytes, op.bytes().position(), op.bytes().limit(), structure);
      records.endRow();
      locator += bytes.length;
    }
  }

  private void describe(Draft batch, Connection sender) {
    noteVersion(sender);
    batches.set(FluidColumns.FIRST_FRAME, frames.row());
    batches.set(FluidColumns.FRAME_COUNT, batch.frames.size());
    batches.set(FluidColumns.FIRST_SEQUENCE, batch.first.sequence());
    batches.set(FluidColumns.LAST_SEQUENCE, batch.last().sequence());
    batches.set(FluidColumns.CLIENT_SEQUENCE, batch.first.sent().clientSequence());
    batches.set(FluidColumns.REFERENCE_SEQUENCE, batch.first.sent().referenceSequence());
    batches.set(FluidColumns.CLIENT_ID_CHARS, batch.first.clientId().length());
    batches.set(FluidColumns.CONNECTION, sender.number);
    batches.set(FluidColumns.CHARS, batch.ops.stream().mapToLong(op -> op.json().length()).sum());
    batches.set(
        FluidColumns.ESCAPED_BYTES,
        batch.ops.stream().mapToLong(op -> Js.utf8Bytes(Js.quote(op.json()))).sum());
    batches.set(
        FluidColumns.CLIENT_CHARS,
        sender.isOld() && batch.chunks() == 0
            ? batch.ops.stream().mapToLong(op -> op.json().length()).max().orElse(0)
            : Frame.largest(batch.frames, Frame::clientChars));
    batches.set(FluidColumns.OLD_CLIENT, sender.isOld() ? 1 : 0);
    batches.set(FluidColumns.GROUPED, batch.form().grouped() ? 1 : 0);
    batches.set(FluidColumns.COMPRESSED, batch.form().compressed() ? 1 : 0);
    batches.set(FluidColumns.CHUNKS, batch.chunks());
    batches.set(FluidColumns.CHUNK_CHARS, batch.chunks() > 1 ? batch.form().chunkChars() : 0);
    batches.set(FluidColumns.INTERLEAVED, batch.isInterleaved() ? 1 : 0);
    for (Frame frame : batch.frames) {
      frames.set(FluidColumns.FRAME_BYTES, frame.bytes());
      frames.set(FluidColumns.FRAME_MESSAGES, frame.messages());
      frames.set(FluidColumns.FRAME_OP_MESSAGES, frame.opMessages());
      frames.set(FluidColumns.FRAME_CHARS, frame.chars());
      frames.endRow();
    }
  }

  @Override
  public void lost(Draft batch, Connection sender, Assembler.Loss loss) {
    TableWriter lost = part.table(FluidColumns.LOST);
    lost.set(FluidColumns.LOST_CONNECTION, sender.number);
    lost.set(FluidColumns.LOST_FIRST, batch.first.sequence());
    lost.set(FluidColumns.LOST_LAST, batch.last().sequence());
    lost.set(FluidColumns.LOST_MESSAGES, batch.frames.stream().mapToLong(Frame::opMessages).sum());
    lost.set(FluidColumns.LOST_BYTES, batch.frames.stream().mapToLong(Frame::bytes).sum());
    lost.set(FluidColumns.LOST_CHUNKS, batch.chunks());
    lost.set(FluidColumns.LOST_TOTAL_CHUNKS, batch.totalChunks());
    lost.set(FluidColumns.LOST_SENDER_LEFT, loss == Assembler.Loss.SENDER_LEFT ? 1 : 0);
    lost.endRow();
  }

  @Override
  public void left(Connection connection, Message leave, long messagesSinceSummary) {
    noteVersion(connection);
    Message join = connection.join;
    if (join != null && connection.interactive) {
      TableWriter visits = part.table(FluidColumns.VISITS);
      visits.set(FluidColumns.JOIN_SEQUENCE, join.sequence());
      visits.set(FluidColumns.LEAVE_SEQUENCE, leave.sequence());
      visits.set(FluidColumns.JOIN_TIME, join.time());
      visits.set(FluidColumns.LEAVE_TIME, leave.time());
      visits.set(FluidColumns.CONTAINER_HASH, hash(connection.container));
      visits.set(FluidColumns.USER_HASH, hash(connection.user));
      visits.set(FluidColumns.SENT, connection.sentAnything() ? 1 : 0);
      visits.set(FluidColumns.SINCE_SUMMARY, messagesSinceSummary);
      visits.endRow();
    }
  }

  private static long hash(String id) {
    return id.isEmpty() ? 0 : Hashing.komihash5_0().hashCharsToLong(id) | 1;
  }

  private void noteVersion(Connection connection) {
    if (!connection.version.isEmpty() && versions.size() < MOST_VERSIONS) {
      versions.add(connection.version);
    }
  }

  /** Ends the stream, and returns its damage. */
  public List<Damage> finish() {
    assembler.finish();
    List<Fact> facts = new ArrayList<>(assembler.facts());
    if (!versions.isEmpty()) {
      facts.add(new Fact("Client version", String.join(", ", versions)));
    }
    index.note(FACTS, facts.stream().map(Fact::name).toList());
    facts.forEach(fact -> index.note(fact.name(), List.of(fact.value())));
    index.note(MIXED, List.of(Boolean.toString(assembler.wentBack())));
    return damage.all();
  }

  @Override
  public void close() {
    part.close();
  }
}
