package dev.batchscope.fluid.stream;

import dev.batchscope.core.model.Damage;
import dev.batchscope.fluid.wire.Envelope;
import dev.batchscope.fluid.wire.Js;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * A message of a document's stream.
 *
 * @param clientId empty when the server wrote it
 * @param data what a join or a leave says
 * @param file with {@code offset}, where it lies, for the report of any damage
 */
public record Message(
    long sequence,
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

  /** What a message says of its place in an ungrouped batch. */
  enum Marker {
    FIRST,
    LAST,
    NONE
  }

  /** Whether the members are those of a sequenced message. */
  public static boolean isSequenced(Map<String, String> members) {
    return members.containsKey("sequenceNumber")
        && members.containsKey("type")
        && members.containsKey("referenceSequenceNumber");
  }

  public static Message of(Map<String, String> members, String file, long offset)
      throws IOException {
    String contents = present(members, "contents");
    String metadata = present(members, "metadata");
    return new Message(
        number(members, "sequenceNumber"),
        number(members, "timestamp"),
        Js.text(members.get("clientId")),
        new Envelope(
            Js.text(members.get("type")),
            number(members, "clientSequenceNumber"),
            number(members, "referenceSequenceNumber"),
            contents == null ? null : Js.unquoted(contents),
            metadata,
            Js.text(members.get("compression"))),
        switch (metadata == null ? "" : Js.textAt(metadata, "/batch")) {
          case "true" -> Marker.FIRST;
          case "false" -> Marker.LAST;
          default -> Marker.NONE;
        },
        Js.unquoted(members.getOrDefault("data", "null")),
        file,
        offset);
  }

  /** A database may store as null what the client left out. */
  private static @Nullable String present(Map<String, String> members, String name) {
    String json = members.get(name);
    return "null".equals(json) ? null : json;
  }

  static long number(Map<String, String> members, String name) {
    return NumberUtils.toLong(members.get(name), -1);
  }

  public String type() {
    return sent.type();
  }

  /** Whether it is part of a batch, rather than of the protocol. */
  boolean isRuntime() {
    return RUNTIME_TYPES.contains(type());
  }

  /** Whom a leave is about. The id is quoted, unless a tool has parsed the data. */
  String leaver() throws IOException {
    return data.startsWith("\"") ? Js.textAt(data, "") : data;
  }

  public Damage damage(Damage.Type type, String detail) {
    return new Damage(type, file, offset, detail);
  }
}
