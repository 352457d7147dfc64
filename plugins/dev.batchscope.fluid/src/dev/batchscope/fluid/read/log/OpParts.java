package dev.batchscope.fluid.read.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.batchscope.core.model.Kind;
import dev.batchscope.fluid.read.stream.IncomingBatch;
import dev.batchscope.fluid.read.wire.JavaScriptJson;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.commons.lang3.CharUtils;
import org.jspecify.annotations.Nullable;

/**
 * What the index takes from an op.
 *
 * @param bytes the whole op; its position and limit enclose the op's contents
 * @param address the data store and the shared object that it edits
 */
record OpParts(ByteBuffer bytes, Kind kind, String address, long sequence) {
  private static final int MAX_WORD_CHARS = 40;

  /** How many objects lie between an op and its edit's type. */
  private static final int MAX_DEPTH = 4;

  static OpParts of(IncomingBatch.Op op) throws IOException {
    byte[] bytes = op.json().getBytes(UTF_8);
    var whole = new Outline();
    // Jackson refuses half a surrogate pair in a name. Another escape of that length keeps the
    // offsets.
    boolean escapes = op.json().contains("\\u");
    try (JsonParser json =
        JavaScriptJson.FACTORY.createParser(
            escapes ? op.json().replaceAll("\\\\u[dD]", "\\\\u0").getBytes(UTF_8) : bytes)) {
      json.nextToken();
      whole.read(json, 0);
    }
    String inner = op.type().isEmpty() ? whole.type : "";
    // An early op is the edit itself, with no {type, contents} around it.
    Outline edit = inner.isEmpty() ? whole : whole.contents();
    Outline channel = edit.contents().content();
    String type = op.type().isEmpty() && inner.isEmpty() ? "component" : op.type() + inner;
    String store = word(edit.address);
    String object = word(channel.address);
    return new OpParts(
        inner.isEmpty() || whole.contentsFrom < 0
            ? ByteBuffer.wrap(bytes)
            : ByteBuffer.wrap(bytes, whole.contentsFrom, whole.contentsTo - whole.contentsFrom),
        new Kind("", word(type), word(channel.contents().type)),
        store.isEmpty() || object.isEmpty() ? store + object : store + "/" + object,
        op.sequence());
  }

  /**
   * Only a short word is taken as a type or an address. Anything else in that place may be customer
   * data.
   */
  private static String word(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (at == MAX_WORD_CHARS
          || !(CharUtils.isAsciiAlphanumeric(c) || c == '_' || c == '.' || c == '-')) {
        return "";
      }
    }
    return text;
  }

  /** An object's type and address, and those of the objects in it that lead to an edit. */
  private static final class Outline {
    private String type = "";
    private String address = "";
    private @Nullable Outline contents;
    private @Nullable Outline content;
    private int contentsFrom = -1;
    private int contentsTo;

    Outline read(JsonParser json, int depth) throws IOException {
      boolean isObject = depth <= MAX_DEPTH && json.isExpectedStartObjectToken();
      while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
        String name = json.currentName();
        json.nextToken();
        switch (name) {
          case "type" -> type = json.getValueAsString("");
          case "address" -> address = json.getValueAsString("");
          case "content" -> content = new Outline().read(json, depth + 1);
          case "contents" -> {
            contentsFrom = (int) json.currentTokenLocation().getByteOffset();
            contents = new Outline().read(json, depth + 1);
            json.skipChildren().finishToken();
            contentsTo = (int) json.currentLocation().getByteOffset();
          }
          default -> {}
        }
        json.skipChildren();
      }
      return this;
    }

    Outline contents() {
      return contents == null ? new Outline() : contents;
    }

    Outline content() {
      return content == null ? new Outline() : content;
    }
  }
}
