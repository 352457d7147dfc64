package dev.batchscope.fluid.stream;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.Fact;
import dev.batchscope.fluid.wire.Envelope;
import dev.batchscope.fluid.wire.Js;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a document's messages into whole batches, in the order in which they take effect: that of
 * their last messages. Other clients' messages may fall between the parts of a batch.
 */
public final class Assembler {
  /** Early clients sent these as messages of their own. Later ones wrap them in an op. */
  private static final Set<String> RUNTIME_TYPES =
      Set.of(Envelope.OP, "attach", "chunkedOp", "blobAttach", "alias", "component");

  private static final int MOST_CONNECTIONS = 100_000;
  private static final int MOST_REMEMBERED = 1 << 17;

  /** Why a batch never took effect. */
  public enum Loss {
    SENDER_LEFT,
    /** The stream starts, ends or has a gap inside it. */
    CUT_OFF
  }

  /** Hears what becomes of the messages. */
  public interface Listener {
    void batch(Draft batch, Connection sender) throws IOException;

    void lost(Draft batch, Connection sender, Loss loss);

    void left(Connection connection, Message leave, long messagesSinceSummary);

    void damage(Damage.Type type, String detail);
  }

  private final Listener listener;
  private final Map<String, Connection> connections = new LinkedHashMap<>();
  private final Map<Connection, Draft> drafts = new LinkedHashMap<>();
  private final Map<String, Long> countByType = new TreeMap<>();
  private final Long2LongLinkedOpenHashMap recent = new Long2LongLinkedOpenHashMap();
  private long connectionCount;
  private long lastSequence = -1;
  private long sinceSummary;
  private long repeated;
  private boolean wentBack;

  public Assembler(Listener listener) {
    this.listener = listener;
  }

  public void add(Message message) {
    long fingerprint = Objects.hash(message.time(), message.clientId(), message.type());
    if (recent.getOrDefault(message.sequence(), Long.MIN_VALUE) == fingerprint) {
      // Pages may overlap, and Kafka delivers at least once.
      repeated++;
      return;
    }
    recent.put(message.sequence(), fingerprint);
    if (recent.size() > MOST_REMEMBERED) {
      recent.removeFirstLong();
    }
    if (lastSequence >= 0 && message.sequence() != lastSequence + 1) {
      jump(message.sequence());
    }
    lastSequence = message.sequence();
    sinceSummary = message.type().equals("summaryAck") ? 0 : sinceSummary + 1;
    countByType.merge(
        countByType.size() < 100 ? Words.shortened(message.type(), 40) : "(others)", 1L, Long::sum);
    try {
      handle(message);
    } catch (IOException failure) {
      drafts.remove(connections.get(message.clientId()));
      boolean beyond = failure instanceof StreamConstraintsException;
      listener.damage(
          beyond ? Damage.Type.BEYOND_LIMIT : Damage.Type.CORRUPT_ENTRY,
          "Message "
              + message.sequence()
              + (beyond ? " makes a batch that is too long or too deep" : " cannot be decoded")
              + ", so its batch is left out.");
    }
  }

  private void jump(long sequence) {
    wentBack |= sequence <= lastSequence;
    listener.damage(
        sequence <= lastSequence ? Damage.Type.CORRUPT_ENTRY : Damage.Type.LOG_GAP,
        sequence <= lastSequence
            ? "Sequence number "
                + sequence
                + " follows "
                + lastSequence
                + ", and is no repeat. Both are counted."
            : "Sequence numbers " + (lastSequence + 1) + " to " + (sequence - 1) + " are missing.");
    finish();
  }

  /** Whether a number came again with another message, as when two documents are mixed. */
  public boolean wentBack() {
    return wentBack;
  }

  private void handle(Message message) throws IOException {
    if (message.type().equals("join")) {
      open(Js.textAt(message.data(), "/clientId"), message);
    } else if (message.type().equals("leave")) {
      Connection connection = connections.remove(Js.textAt(message.data(), ""));
      if (connection != null) {
        lose(connection, Loss.SENDER_LEFT);
        listener.left(connection, message, sinceSummary);
      }
    } else if (RUNTIME_TYPES.contains(message.type())) {
      Connection known = connections.get(message.clientId());
      Connection sender = known == null ? open(message.clientId(), null) : known;
      sender.messages++;
      addPart(sender, message);
    }
  }

  private Connection open(String clientId, @Nullable Message join) throws IOException {
    if (connections.size() == MOST_CONNECTIONS) {
      lose(
          requireNonNull(connections.remove(connections.keySet().iterator().next())), Loss.CUT_OFF);
    }
    var connection = new Connection(++connectionCount, join);
    connections.put(clientId, connection);
    return connection;
  }

  private void addPart(Connection sender, Message message) throws IOException {
    Draft draft = drafts.computeIfAbsent(sender, unused -> new Draft(message));
    if (drafts.size() > 1) {
      draft.markInterleaved();
    }
    if (draft.add(message)) {
      if (draft.lacksStart()) {
        lose(sender, Loss.CUT_OFF);
      } else {
        drafts.remove(sender);
        listener.batch(draft, sender);
      }
    }
  }

  private void lose(Connection sender, Loss loss) {
    Draft draft = drafts.remove(sender);
    if (draft != null) {
      listener.lost(draft, sender, loss);
    }
  }

  /** Gives up the batches that are still open. */
  public void finish() {
    List.copyOf(drafts.keySet()).forEach(sender -> lose(sender, Loss.CUT_OFF));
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
