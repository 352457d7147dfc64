package dev.batchscope.fluid.read.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.Words;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.IndexWriter;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.fluid.read.stream.Message;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps a document's system messages, and follows how far each client has seen the stream. */
final class ProtocolIndexer {
  private static final int MAX_CLIENTS = 100_000;
  private static final int MAX_NAME_CHARS = 64;

  private final IndexWriter index;
  private final TableWriter table;
  private final boolean dense;
  private final Map<String, Seen> clients = new HashMap<>();
  private @Nullable Message first;
  private @Nullable Message last;
  private long minimumSince = -1;

  private record Seen(long sequence, long time) {}

  ProtocolIndexer(IndexWriter index, IndexPart part, boolean dense) {
    this.index = index;
    this.dense = dense;
    table = part.table(FluidColumns.PROTOCOL);
  }

  void add(Message message) {
    minimumSince =
        last == null || last.minimumSequence() != message.minimumSequence()
            ? message.time()
            : minimumSince;
    first = last == null || message.sequence() != last.sequence() + 1 ? message : first;
    last = message;
    String client = clientOf(message);
    if (message.type().equals("leave")) {
      clients.remove(client);
    } else if (!client.isEmpty() && (clients.size() < MAX_CLIENTS || clients.containsKey(client))) {
      // A client that joins is taken to have seen what all others have.
      clients.put(
          client,
          new Seen(
              message.type().equals("join")
                  ? message.minimumSequence()
                  : message.sent().referenceSequence(),
              message.time()));
    }
    if (!message.isRuntime() && !message.type().equals("noop")) {
      keep(message, client);
    }
  }

  private static String clientOf(Message message) {
    try {
      return Words.shortened(
          switch (message.type()) {
            case "join" -> JavaScriptJson.textAt(message.data(), "/clientId");
            case "leave" -> message.leaver();
            default -> message.clientId();
          },
          MAX_NAME_CHARS);
    } catch (IOException reportedByTheAssembler) {
      return "";
    }
  }

  private void keep(Message message, String client) {
    byte[] said =
        Objects.requireNonNullElse(message.sent().contents(), message.data()).getBytes(UTF_8);
    table.set(FluidColumns.PROTOCOL_SEQUENCE, message.sequence());
    table.set(FluidColumns.PROTOCOL_MINIMUM, message.minimumSequence());
    table.set(FluidColumns.PROTOCOL_TIME, message.time());
    table.set(
        FluidColumns.PROTOCOL_TYPE,
        table.textId(FluidColumns.PROTOCOL_TYPE, Words.shortened(message.type(), MAX_NAME_CHARS)));
    table.set(
        FluidColumns.PROTOCOL_CLIENT_ID, table.textId(FluidColumns.PROTOCOL_CLIENT_ID, client));
    table.set(FluidColumns.PROTOCOL_LOCATOR, index.keep(said));
    table.set(FluidColumns.PROTOCOL_BYTES, said.length);
    table.endRow();
  }

  void finish() {
    if (first == null || last == null) {
      new StreamEnd(false, -1, -1, -1, -1, -1, -1, "").write(index);
      return;
    }
    long minimum = last.minimumSequence();
    Optional<Map.Entry<String, Seen>> slowest =
        clients.entrySet().stream()
            .filter(client -> client.getValue().sequence() <= minimum)
            .min(
                Comparator.comparingLong(
                        (Map.Entry<String, Seen> client) -> client.getValue().time())
                    .thenComparing(Map.Entry::getKey));
    new StreamEnd(
            dense && minimum >= 0,
            first.sequence(),
            first.time(),
            last.sequence(),
            last.time(),
            minimum,
            minimumSince,
            slowest.map(Map.Entry::getKey).orElse(""))
        .write(index);
  }
}
