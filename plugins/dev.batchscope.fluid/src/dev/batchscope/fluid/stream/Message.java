package dev.batchscope.fluid.stream;

import dev.batchscope.fluid.wire.Envelope;
import dev.batchscope.fluid.wire.Js;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * A message of a document's stream.
 *
 * @param clientId empty when the server wrote it
 * @param data what a join or a leave says, as JSON
 */
public record Message(long sequence, long time, String clientId, Envelope sent, String data) {
  /** Whether the members are those of a sequenced message. */
  public static boolean isSequenced(Map<String, String> members) {
    return members.containsKey("sequenceNumber")
        && members.containsKey("type")
        && members.containsKey("referenceSequenceNumber");
  }

  public static Message of(Map<String, String> members) throws IOException {
    String contents = members.get("contents");
    return new Message(
        number(members, "sequenceNumber"),
        number(members, "timestamp"),
        Js.textAt(members.get("clientId"), ""),
        new Envelope(
            Js.textAt(members.get("type"), ""),
            number(members, "clientSequenceNumber"),
            number(members, "referenceSequenceNumber"),
            contents == null || contents.equals("null") ? null : asSent(contents),
            members.get("metadata"),
            Js.textAt(members.get("compression"), "")),
        asSent(members.getOrDefault("data", "null")));
  }

  /** A reply holds JSON in a string, as it was sent. fetch-tool has parsed it. */
  private static String asSent(String json) throws IOException {
    return json.startsWith("\"") ? Js.textAt(json, "") : json;
  }

  static long number(Map<String, String> members, String name) {
    return NumberUtils.toLong(members.get(name), -1);
  }

  public String type() {
    return sent.type();
  }
}
