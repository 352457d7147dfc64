package dev.batchscope.fluid.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.model.Kind;
import dev.batchscope.fluid.stream.Draft;
import dev.batchscope.fluid.wire.Js;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What the index takes from an op.
 *
 * @param bytes the whole op; its position and limit enclose the op's contents
 * @param address the data store and the shared object that it edits
 */
record OpParts(ByteBuffer bytes, Kind kind, String address, long sequence) {
  /** Types are the application's own words, and anything else in their place may be its data. */
  private static final Pattern WORD = Pattern.compile("[\\w.-]{1,40}");

  static OpParts of(Draft.Op op) throws IOException {
    String json = op.json();
    String inner = op.type().isEmpty() ? Js.textAt(json, "/type") : "";
    // An early op is the edit itself, with no {type, contents} around it.
    String edit = inner.isEmpty() ? "" : "/contents";
    String type = op.type().isEmpty() && inner.isEmpty() ? "component" : op.type() + inner;
    byte[] bytes = json.getBytes(UTF_8);
    return new OpParts(
        inner.isEmpty() ? ByteBuffer.wrap(bytes) : contentsOf(bytes),
        new Kind("", word(type), word(Js.textAt(json, edit + "/contents/content/contents/type"))),
        Stream.of(
                Js.textAt(json, edit + "/address"),
                Js.textAt(json, edit + "/contents/content/address"))
            .map(OpParts::word)
            .filter(step -> !step.isEmpty())
            .collect(joining("/")),
        op.sequence());
  }

  private static String word(String text) {
    return WORD.matcher(text).matches() ? text : "";
  }

  private static ByteBuffer contentsOf(byte[] op) throws IOException {
    try (JsonParser json = Js.FACTORY.createParser(op)) {
      json.nextToken();
      while (json.nextToken() == JsonToken.FIELD_NAME) {
        json.nextToken();
        int from = (int) json.currentTokenLocation().getByteOffset();
        boolean wanted = json.currentName().equals("contents");
        json.skipChildren().finishToken();
        if (wanted && from >= 0) {
          return ByteBuffer.wrap(op, from, (int) json.currentLocation().getByteOffset() - from);
        }
      }
      return ByteBuffer.wrap(op);
    }
  }
}
