package dev.batchscope.fluid.read.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.Words;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.input.DamageList;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.JsonStructure;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.PayloadWriter;
import dev.batchscope.core.model.Records;
import dev.batchscope.fluid.read.stream.BatchAssembler;
import dev.batchscope.fluid.read.stream.Connection;
import dev.batchscope.fluid.read.stream.IncomingBatch;
import dev.batchscope.fluid.read.stream.Message;
import dev.batchscope.fluid.read.wire.Frame;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Writes a document's index. It keeps the ops themselves too, since no input holds them unpacked.
 */
public final class DocumentIndexer implements BatchAssembler.Listener, AutoCloseable {

  private static final String FACTS = "facts";
  private static final String DISORDERED = "disordered";
  private static final String MISSING = "missing";
  private static final String CONTENT = "content";
  private static final int MAX_VERSIONS = 20;
  private static final String CLIENT_VERSIONS = "clientVersions";

  /** A real client id is a UUID. Findings quote it, so anything much longer is cut. */
  private static final int MAX_CLIENT_ID_CHARS = 64;

  private final IndexWriter index;
  private final IndexPart part;
  private final TableWriter records;
  private final TableWriter batches;
  private final TableWriter frames;
  private final PayloadWriter payloads;
  private final JsonStructure structure = new JsonStructure();
  private final TableWriter messages;
  private final BatchAssembler assembler;
  private final ProtocolIndexer protocol;
  private final LongUnaryOperator positions;
  private final Set<String> versions = new TreeSet<>();
  private final DamageList damage = new DamageList();

  private @Nullable Kind lastKind;
  private int lastKindId;
  private long missing;
  private long content;
  private boolean disordered;

  /** For a stream whose positions count from 1. */
  public DocumentIndexer(IndexWriter index, int payloadFloor) {
    this(index, payloadFloor, true, unused -> 0);
  }

  /** For a capture that takes its positions from another, which holds all of its messages. */
  public DocumentIndexer(IndexWriter index, int payloadFloor, boolean dense, Index whole) {
    this(index, payloadFloor, dense, positionsIn(whole));
  }

  private DocumentIndexer(
      IndexWriter index, int payloadFloor, boolean dense, LongUnaryOperator positions) {
    this.index = index;
    this.positions = positions;
    assembler = new BatchAssembler(this, dense);
    part = index.part(0);
    records = part.table(Records.LAYOUT);
    batches = part.table(FluidColumns.BATCHES);
    frames = part.table(FluidColumns.FRAMES);
    messages = part.table(FluidColumns.MESSAGES);
    payloads = new PayloadWriter(part, payloadFloor);
    protocol = new ProtocolIndexer(index, part, dense);
  }

  /** The position of a batch's first op by its last sequence number, or -1 for no such batch. */
  private static LongUnaryOperator positionsIn(Index whole) {
    ColumnReader lastSequences = whole.reader(FluidColumns.LAST_SEQUENCE);
    var batches = new Batches(whole);
    return sequence -> {
      long batch = batches.count() == 0 ? -1 : lastSequences.floor(sequence);
      return batch >= 0 && lastSequences.get(batch) == sequence ? batches.firstRow(batch) + 1 : -1;
    };
  }

  /** Whether the messages were out of order, or belong to several documents. */
  public static boolean isDisordered(Index index) {
    return Boolean.parseBoolean(index.note(DISORDERED).get(0));
  }

  /** How many sequence numbers its gaps leave out. */
  public static long missing(Index index) {
    return Long.parseLong(index.note(MISSING).get(0));
  }

  /** A hash of all its messages. */
  public static String content(Index index) {
    return index.note(CONTENT).get(0);
  }

  public boolean isDisordered() {
    return disordered || assembler.wentBack();
  }

  public void markDisordered() {
    disordered = true;
  }

  @Override
  public void taken(Message message, long fingerprint) {
    messages.set(FluidColumns.SEQUENCE, message.sequence());
    messages.set(FluidColumns.FINGERPRINT, fingerprint);
    messages.set(FluidColumns.ESSENTIAL, message.isEssential() ? 1 : 0);
    messages.endRow();
    content = 31 * content + fingerprint;
    protocol.add(message);
  }

  @Override
  public void gap(long first, Message next) {
    missing += next.sequence() - first;
    damage.add(
        next.damage(
            Damage.Type.LOG_GAP,
            "Sequence numbers " + first + " to " + (next.sequence() - 1) + " are missing."));
  }

  static List<Fact> facts(Index index) {
    return index.note(FACTS).stream().map(name -> new Fact(name, index.note(name).get(0))).toList();
  }

  static List<String> clientVersions(Index index) {
    return index.note(CLIENT_VERSIONS);
  }

  public void add(Message message) {
    assembler.add(message);
  }

  @Override
  public void damage(Damage found) {
    damage.add(found);
  }

  @Override
  public void batch(IncomingBatch batch, Connection sender) throws IOException {
    long position = positions.applyAsLong(batch.last().sequence());
    if (position < 0) {
      // The other capture shows these ops to be the middle of a longer batch.
      return;
    }
    position = Math.max(position, records.row() + 1);
    // Parsing can fail, so it comes first and leaves no half-written batch.
    List<OpParts> ops = new ArrayList<>();
    for (IncomingBatch.Op op : batch.ops) {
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
      var checksum = new CRC32C();
      checksum.update(bytes);
      records.set(Records.POSITION, position++);
      records.set(Records.CHECKSUM, checksum.getValue());
      records.set(Records.TIME, batch.last().time());
      records.set(Records.BYTES, bytes.length);
      records.set(Records.CHARGED, charged * bytes.length / all.size());
      records.set(Records.KIND, kindIdOf(op.kind()));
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

  private int kindIdOf(Kind kind) {
    if (!kind.equals(lastKind)) {
      lastKind = kind;
      lastKindId = records.textId(Records.KIND, kind.encoded());
    }
    return lastKindId;
  }

  private void describe(IncomingBatch batch, Connection sender) {
    noteVersion(sender);
    batches.set(FluidColumns.FIRST_FRAME, frames.row());
    batches.set(FluidColumns.FRAME_COUNT, batch.frames.size());
    batches.set(FluidColumns.FIRST_SEQUENCE, batch.first.sequence());
    batches.set(FluidColumns.LAST_SEQUENCE, batch.last().sequence());
    batches.set(FluidColumns.CLIENT_SEQUENCE, batch.first.sent().clientSequence());
    batches.set(FluidColumns.REFERENCE_SEQUENCE, batch.first.sent().referenceSequence());
    setClientId(batches, FluidColumns.CLIENT_ID, sender);
    batches.set(FluidColumns.CLIENT_ID_CHARS, batch.first.clientId().length());
    batches.set(FluidColumns.CONNECTION, sender.number);
    var chars = new LongSummaryStatistics();
    long escapedBytes = 0;
    for (IncomingBatch.Op op : batch.ops) {
      chars.accept(op.json().length());
      escapedBytes += JavaScriptJson.quotedBytes(op.json());
    }
    batches.set(FluidColumns.CHARS, chars.getSum());
    batches.set(FluidColumns.ESCAPED_BYTES, escapedBytes);
    batches.set(
        FluidColumns.CLIENT_CHARS,
        sender.isOld() && batch.chunks() == 0
            ? Math.max(0, chars.getMax())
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
  public void lost(IncomingBatch batch, Connection sender, BatchAssembler.Loss loss) {
    TableWriter lost = part.table(FluidColumns.LOST);
    lost.set(FluidColumns.LOST_CONNECTION, sender.number);
    setClientId(lost, FluidColumns.LOST_CLIENT_ID, sender);
    lost.set(FluidColumns.LOST_FIRST_TIME, batch.first.time());
    lost.set(FluidColumns.LOST_LAST_TIME, batch.last().time());
    lost.set(FluidColumns.LOST_FIRST, batch.first.sequence());
    lost.set(FluidColumns.LOST_LAST, batch.last().sequence());
    lost.set(FluidColumns.LOST_MESSAGES, batch.frames.stream().mapToLong(Frame::opMessages).sum());
    lost.set(FluidColumns.LOST_BYTES, batch.frames.stream().mapToLong(Frame::bytes).sum());
    lost.set(FluidColumns.LOST_CHUNKS, batch.chunks());
    lost.set(FluidColumns.LOST_TOTAL_CHUNKS, batch.totalChunks());
    lost.set(FluidColumns.LOST_SENDER_LEFT, loss == BatchAssembler.Loss.SENDER_LEFT ? 1 : 0);
    lost.endRow();
  }

  @Override
  public void left(Connection connection, Message leave, long messagesSinceSummary) {
    noteVersion(connection);
    Message join = connection.join;
    if (join != null && connection.interactive) {
      TableWriter connections = part.table(FluidColumns.CONNECTIONS);
      setClientId(connections, FluidColumns.JOINED_CLIENT_ID, connection);
      connections.set(FluidColumns.JOIN_SEQUENCE, join.sequence());
      connections.set(FluidColumns.LEAVE_SEQUENCE, leave.sequence());
      connections.set(FluidColumns.JOIN_TIME, join.time());
      connections.set(FluidColumns.LEAVE_TIME, leave.time());
      connections.set(FluidColumns.CONTAINER_HASH, hash(connection.container));
      connections.set(FluidColumns.USER_HASH, hash(connection.user));
      connections.set(FluidColumns.SENT, connection.sentAnything() ? 1 : 0);
      connections.set(FluidColumns.SINCE_SUMMARY, messagesSinceSummary);
      connections.endRow();
    }
  }

  private static void setClientId(TableWriter table, Column column, Connection connection) {
    table.set(
        column, table.textId(column, Words.shortened(connection.clientId, MAX_CLIENT_ID_CHARS)));
  }

  private static long hash(String id) {
    return id.isEmpty() ? 0 : Hashing.komihash5_0().hashCharsToLong(id) | 1;
  }

  private void noteVersion(Connection connection) {
    if (!connection.version.isEmpty()) {
      versions.add(connection.version);
    }
  }

  /**
   * Ends the stream, and returns its damage. A gap is a {@code LOG_GAP} here, whatever its cause.
   */
  public List<Damage> finish() {
    assembler.finish();
    protocol.finish();
    List<Fact> facts = new ArrayList<>(assembler.facts());
    if (!versions.isEmpty()) {
      facts.add(
          new Fact(
              "Client version",
              versions.stream().limit(MAX_VERSIONS).collect(Collectors.joining(", "))
                  + (versions.size() > MAX_VERSIONS
                      ? " and " + (versions.size() - MAX_VERSIONS) + " more"
                      : "")));
    }
    index.note(CLIENT_VERSIONS, versions.stream().limit(MAX_VERSIONS).toList());
    index.note(FACTS, facts.stream().map(Fact::name).toList());
    facts.forEach(fact -> index.note(fact.name(), List.of(fact.value())));
    index.note(DISORDERED, List.of(Boolean.toString(isDisordered())));
    index.note(MISSING, List.of(Long.toString(missing)));
    index.note(CONTENT, List.of(Long.toHexString(content)));
    return damage.all();
  }

  @Override
  public void close() {
    part.close();
  }
}
