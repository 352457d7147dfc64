package dev.batchscope.fluid.read.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.batchscope.core.model.Damage;
import dev.batchscope.fluid.read.wire.Envelope;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * A message of a document's stream.
 *
 * @param minimumSequence up to where every client has seen the stream, or -1 when the capture does
 *     not tell
 * @param clientId empty when the server wrote it
 * @param data the details of a join or a leave
 * @param file with {@code offset}, where it lies, for the report of any damage
 */
public record Message(
    long sequence,
    long minimumSequence,
    long time,
    String clientId,
    Envelope sent,
    Marker marker,
    String data,
    String file,
    long offset) {
  /** Early clients sent these as messages of their own. Later ones wrap them in an op. */
  private static final Set<String> RUNTIME_TYPES =
      Set.of(Envelope.OP, "attach", "chunkedOp", "blobAttach", "alias", "component");

  private static final Hasher64 HASHER = Hashing.komihash5_0();

  /** What a message says of its place in an ungrouped batch. */
  public enum Marker {
    FIRST,
    LAST,
    NONE;

    public static Marker of(Envelope sent) throws IOException {
      String metadata = sent.metadata();
      return switch (metadata == null ? "" : JavaScriptJson.textAt(metadata, "/batch")) {
        case "true" -> FIRST;
        case "false" -> LAST;
        default -> NONE;
      };
    }
  }

  public Message numbered(long number) {
    return new Message(number, minimumSequence, time, clientId, sent, marker, data, file, offset);
  }

  /** The same in every capture of the message, and also before it is sequenced. */
  public long fingerprint() {

    // A tool may have parsed the data of a join or a leave, and written it in its own way.
    String said =
        isRuntime()
            ? Objects.requireNonNullElse(sent.contents(), "")
            : StringUtils.replaceChars(data, "\" ", "");
    long words =
        HASHER.hashLongLongLongToLong(
            HASHER.hashCharsToLong(type()),
            HASHER.hashBytesToLong(clientId.getBytes(UTF_8)),
            HASHER.hashBytesToLong(said.getBytes(UTF_8)));
    return HASHER.hashLongLongLongToLong(time, sent.clientSequence(), words);
  }

  /** Whether batches or connections depend on it. The sequencer drops and adds other messages. */
  public boolean isEssential() {
    return isRuntime() || type().equals("join") || type().equals("leave");
  }

  public String type() {
    return sent.type();
  }

  /** Whether it is part of a batch, rather than of the protocol. */
  public boolean isRuntime() {
    return RUNTIME_TYPES.contains(type());
  }

  /** The id of the client that leaves. The id is quoted, unless a tool has parsed the data. */
  public String leaver() throws IOException {
    return data.startsWith("\"") ? JavaScriptJson.textAt(data, "") : data;
  }

  public Damage damage(Damage.Type type, String detail) {
    return new Damage(type, file, offset, detail);
  }

  /** Roughly how much text it holds. */
  public long chars() {
    return (long) data.length()
        + clientId.length()
        + type().length()
        + StringUtils.length(sent.contents())
        + StringUtils.length(sent.metadata());
  }
}
