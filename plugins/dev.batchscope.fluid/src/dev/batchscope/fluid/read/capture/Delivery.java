package dev.batchscope.fluid.read.capture;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.input.FoundJson;
import dev.batchscope.core.input.JsonShape;
import dev.batchscope.core.input.SavedNumbers;
import dev.batchscope.fluid.read.stream.Message;
import dev.batchscope.fluid.read.wire.Envelope;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A message as it is found in a file or a boxcar, with what the object around it says. */
record Delivery(Document document, Message message) {
  /** The member in which a boxcar's element, or the server's database, has the message. */
  private static final String OPERATION = "operation";

  private static final String SEQUENCE = "sequenceNumber";
  private static final String REFERENCE_SEQUENCE = "referenceSequenceNumber";
  private static final String CLIENT_SEQUENCE = "clientSequenceNumber";

  static final JsonShape SHAPE =
      new JsonShape(
          List.of(REFERENCE_SEQUENCE, SEQUENCE, CLIENT_SEQUENCE, "type"),
          3,
          Set.of("contents", "data", "metadata", OPERATION),
          Set.of("clientId", "minimumSequenceNumber", "contents"),
          Set.of("type", "tenantId", "documentId", "clientId", "timestamp"));

  /** Empty for what is no part of a stream, such as the message that a nack sends back. */
  static Optional<Delivery> of(FoundJson found, String file, long offset) throws IOException {
    Map<String, String> members = new HashMap<>(32);
    Map<String, String> around = found.around();
    boolean raw = found.member().equals(OPERATION) && "RawOperation".equals(around.get("type"));
    try (JsonParser json = found.parser(JavaScriptJson.FACTORY)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        // A database may store as null what the client left out.
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          // A server holds contents and data in strings, which a tool may have parsed since.
          members.put(
              name,
              json.hasToken(JsonToken.VALUE_STRING)
                  ? json.getText()
                  : JavaScriptJson.compact(json));
        }
      }
      if (!raw && found.member().equals(OPERATION) && !members.containsKey(SEQUENCE)) {
        return Optional.empty();
      }
      if (!members.containsKey("type")
          || (!raw
              && (number(members, SEQUENCE) < 0 || !members.containsKey(REFERENCE_SEQUENCE)))) {
        throw new JsonParseException(json, "not a sequenced message");
      }
    }
    Map<String, String> sender = raw ? around : members;
    String clientId = sender.getOrDefault("clientId", "");
    var sent =
        new Envelope(
            members.getOrDefault("type", ""),
            number(members, CLIENT_SEQUENCE),
            number(members, REFERENCE_SEQUENCE),
            JavaScriptJson.wellFormed(members.get("contents")),
            members.get("metadata"),
            members.getOrDefault("compression", ""));
    return Optional.of(
        new Delivery(
            new Document(
                around.getOrDefault("tenantId", ""), around.getOrDefault("documentId", ""), raw),
            new Message(
                number(members, SEQUENCE),
                number(members, "minimumSequenceNumber"),
                SavedNumbers.epochMillis(sender.getOrDefault("timestamp", "")),
                clientId.equals("null") ? "" : clientId,
                sent,
                Message.Marker.of(sent),
                members.getOrDefault("data", "null"),
                file,
                offset)));
  }

  private static long number(Map<String, String> members, String name) {
    return SavedNumbers.whole(members.getOrDefault(name, "")).orElse(-1);
  }
}
