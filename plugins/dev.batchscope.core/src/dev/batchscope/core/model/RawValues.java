package dev.batchscope.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Decodes bytes whose format nobody declared. */
public final class RawValues {
  public static final int MOST_DEPTH = 200;

  /** A tree takes some twenty times the room of its text. */
  private static final int MOST_TREE_BYTES = 8 << 20;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNestingDepth(MOST_DEPTH).build())
          .build();

  private RawValues() {}

  /**
   * A JSON object or array as a tree that knows the bytes of each member, or else as {@link #flat}.
   */
  public static Value decode(byte[] bytes, int from, int to) {
    Value flat = flat(bytes, from, to);
    if (flat instanceof Value.Text && to - from <= MOST_TREE_BYTES) {
      try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
        JsonToken first = json.nextToken();
        Value tree = first != null && first.isStructStart() ? read(json) : flat;
        return json.nextToken() == null ? tree : flat;
      } catch (IOException notJson) {
        return flat;
      }
    }
    return flat;
  }

  /** Text when it is UTF-8 that a person could have typed, and else bytes. */
  public static Value flat(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, UTF_8);
    return text.chars()
            .anyMatch(c -> c == 0xfffd || (c < ' ' && c != '\n' && c != '\r' && c != '\t'))
        ? new Value.Binary(ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to)))
        : new Value.Text(text);
  }

  /** The value at the parser's token. Members know their bytes only if the parser reads UTF-8. */
  public static Value read(JsonParser json) throws IOException {
    return switch (json.currentToken()) {
      case START_OBJECT -> new Value.Fields(members(json));
      case START_ARRAY -> new Value.Items(members(json));
      case VALUE_STRING -> new Value.Text(json.getText());
      case VALUE_NUMBER_INT ->
          json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? new Value.Decimal(json.getDoubleValue())
              : new Value.Whole(json.getLongValue());
      case VALUE_NUMBER_FLOAT -> new Value.Decimal(json.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> new Value.Flag(json.getBooleanValue());
      default -> Value.nil();
    };
  }

  private static List<Value.Member> members(JsonParser json) throws IOException {
    List<Value.Member> members = new ArrayList<>();
    while (!json.nextToken().isStructEnd()) {
      long start = json.currentTokenLocation().getByteOffset();
      String name = "";
      if (json.hasToken(JsonToken.FIELD_NAME)) {
        name = json.currentName();
        json.nextToken();
      }
      Value value = read(json);
      members.add(
          new Value.Member(
              name,
              value,
              start < 0 ? -1 : (int) (json.currentLocation().getByteOffset() - start)));
    }
    return members;
  }
}
