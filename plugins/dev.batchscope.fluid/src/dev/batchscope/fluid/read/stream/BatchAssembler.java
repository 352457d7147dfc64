package dev.batchscope.fluid.read.stream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Fact;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a document's messages into whole batches, in the order in which they take effect: that of
 * their last messages. Other clients' messages may fall between the parts of a batch.
 */
public final class BatchAssembler {
  private static final int MAX_CONNECTIONS = 100_000;

  /** Why a batch never took effect. */
  public enum Loss {
    SENDER_LEFT,
    /** The stream starts, ends or has a gap inside it. */
    CUT_OFF
  }

  /** Is told what becomes of the messages. */
  public interface Listener {
    void batch(IncomingBatch batch, Connection sender) throws IOException;

    void lost(IncomingBatch batch, Connection sender, Loss loss);

    void left(Connection connection, Message leave, long messagesSinceSummary);

    void damage(Damage damage);

    /** Is told of each message once, however often the input repeats it. */
    void taken(Message message, long fingerprint);

    /** The numbers from {@code first} up to the message's own are missing. */
    void gap(long first, Message next);
  }

  private final Listener listener;
  private final boolean dense;
  private final Map<String, Connection> connections = new LinkedHashMap<>();
  private final Map<Connection, IncomingBatch> unfinished = new LinkedHashMap<>();
  private final Map<String, Long> countByType = new TreeMap<>();
  private final RecentMessages recent = new RecentMessages();
  private @Nullable LeadingOps leadingOps = new LeadingOps();
  private long connectionCount;
  private long lastSequence;
  private boolean started;
  private long sinceSummary;
  private long repeated;
  private boolean wentBack;

  /** In a stream that is not {@code dense}, numbers are left out although no message is missing. */
  public BatchAssembler(Listener listener, boolean dense) {
    this.listener = listener;
    this.dense = dense;
  }

  public void add(Message message) {
    long fingerprint = message.fingerprint();
    if (!recent.add(message.sequence(), fingerprint)) {
      // Pages may overlap, and Kafka delivers at least once.
      repeated++;
      return;
    }

    if (dense && started && message.sequence() != lastSequence + 1) {
      jump(message);
    }
    started = true;
    listener.taken(message, fingerprint);
    lastSequence = message.sequence();
    sinceSummary = message.type().equals("summaryAck") ? 0 : sinceSummary + 1;
    countByType.merge(
        countByType.size() < 100 ? Words.shortened(message.type(), 40) : "(others)", 1L, Long::sum);
    if (leadingOps != null) {
      if (leadingOps.holds(message)) {
        return;
      }
      releaseLeadingOps(leadingOps.isEndedBy(message));
    }
    handle(message);
  }

  private void releaseLeadingOps(boolean midway) {
    List<Message> held = leadingOps == null ? List.of() : leadingOps.messages();
    leadingOps = null;
    if (midway) {
      unfinished.put(senderOf(held.get(0)), IncomingBatch.joinedMidway(held.get(0)));
    }
    held.forEach(this::handle);
  }

  private void jump(Message message) {
    finish();
    leadingOps = new LeadingOps();
    if (message.sequence() > lastSequence) {
      listener.gap(lastSequence + 1, message);
      return;
    }
    wentBack = true;
    listener.damage(
        message.damage(
            Damage.Type.MIXED_SOURCES,
            "Sequence number "
                + message.sequence()
                + " follows "
                + lastSequence
                + " and is not a repeated message. That happens when two documents are mixed. Both are counted, as one log. Save each document in a file of its own."));
  }

  /** Whether a message came out of order, or under the number of another. */
  public boolean wentBack() {
    return wentBack;
  }

  private void handle(Message message) {
    try {
      if (message.isRuntime()) {
        addPart(senderOf(message), message);
      } else if (message.type().equals("join")) {
        open(Connection.joined(connectionCount + 1, message));
      } else if (message.type().equals("leave")) {
        Connection connection = connections.remove(message.leaver());
        if (connection != null) {
          lose(connection, Loss.SENDER_LEFT);
          listener.left(connection, message, sinceSummary);
        }
      }
    } catch (IOException failure) {
      boolean beyond = failure instanceof StreamConstraintsException;
      listener.damage(
          message.damage(
              beyond ? Damage.Type.BEYOND_LIMIT : Damage.Type.BROKEN_TEXT,
              "Message "
                  + message.sequence()
                  + (beyond
                      ? " or its batch is too long, or nested too deeply"
                      : " cannot be decoded")
                  + (message.isRuntime()
                      ? ". Its batch is left out."
                      : ". This " + message.type() + " is left out.")));
    }
  }

  private Connection senderOf(Message message) {
    Connection known = connections.get(message.clientId());
    return known != null
        ? known
        : open(Connection.joinedEarlier(connectionCount + 1, message.clientId()));
  }

  private Connection open(Connection connection) {
    if (connections.size() == MAX_CONNECTIONS) {
      lose(
          requireNonNull(connections.remove(connections.keySet().iterator().next())), Loss.CUT_OFF);
    }
    connectionCount++;
    connections.put(connection.clientId, connection);
    return connection;
  }

  private void addPart(Connection sender, Message message) throws IOException {
    sender.messages++;
    IncomingBatch batch = unfinished.computeIfAbsent(sender, unused -> new IncomingBatch(message));
    if (unfinished.size() > 1) {
      batch.markInterleaved();
    }
    try {
      batch.add(message);
    } catch (IOException failure) {
      batch.markBroken();
      throw failure;
    } finally {
      if (batch.isComplete()) {
        complete(batch, sender);
      }
    }
  }

  private void complete(IncomingBatch batch, Connection sender) throws IOException {
    if (batch.lacksStart() || batch.isBroken()) {
      lose(sender, Loss.CUT_OFF);
    } else {
      unfinished.remove(sender);
      listener.batch(batch, sender);
    }
  }

  /** A broken batch was reported as damage already. */
  private void lose(Connection sender, Loss loss) {
    IncomingBatch batch = unfinished.remove(sender);
    if (batch != null && !batch.isBroken()) {
      listener.lost(batch, sender, loss);
    }
  }

  /** Gives up the batches that are still open. */
  public void finish() {
    releaseLeadingOps(false);
    List.copyOf(unfinished.keySet()).forEach(sender -> lose(sender, Loss.CUT_OFF));
  }

  public List<Fact> facts() {
    List<Fact> facts = new ArrayList<>();
    facts.add(
        new Fact(
            "Messages",
            countByType.entrySet().stream()
                .map(type -> Words.number(type.getValue()) + " " + type.getKey())
                .collect(joining(", "))));
    facts.add(new Fact("Connections", Words.number(connectionCount)));
    if (repeated > 0) {
      facts.add(new Fact("Repeated messages, counted once", Words.number(repeated)));
    }
    return facts;
  }
}
