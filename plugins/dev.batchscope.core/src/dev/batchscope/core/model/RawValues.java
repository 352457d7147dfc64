package dev.batchscope.core.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Decodes bytes whose format nobody declared. */
public final class RawValues {
  public static final int MAX_DEPTH = 200;

  /** A tree takes some twenty times the room of its text. */
  private static final int MAX_TREE_BYTES = 8 << 20;

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
          .build();

  private RawValues() {}

  /**
   * A JSON object or array as a tree that knows the bytes of each member, or else as {@link #flat}.
   */
  public static Value decode(byte[] bytes, int from, int to) {
    Value flat = flat(bytes, from, to);
    if (flat instanceof Value.Text && to - from <= MAX_TREE_BYTES) {
      try (JsonParser json = JSON.createParser(bytes, from, to - from)) {
        JsonToken first = json.nextToken();
        Value tree =
            first != null && first.isStructStart()
                ? read(json, Optional.of(ByteBuffer.wrap(bytes, from, to - from).slice()))
                : flat;
        return json.nextToken() == null
            ? whole(tree, ByteBuffer.wrap(bytes, from, to - from))
            : flat;
      } catch (IOException notJson) {
        return flat;
      }
    }
    return flat;
  }

  /** Any JSON value. One that is nested too deeply stays text. */
  public static Value ofJson(String text) {
    try (JsonParser json = JSON.createParser(text)) {
      json.nextToken();
      return read(json);
    } catch (IOException tooDeep) {
      return new Value.Text(text);
    }
  }

  /** The outermost value is stored with the white space around it. */
  private static Value whole(Value tree, ByteBuffer stored) {
    if (tree instanceof Value.Fields) {
      return new Value.Fields(tree.members(), Optional.of(stored));
    }
    return tree instanceof Value.Items
        ? new Value.Items(tree.members(), Optional.of(stored))
        : tree;
  }

  /** Text when it is UTF-8 that a person could have typed, and else bytes. */
  public static Value flat(byte[] bytes, int from, int to) {
    CharBuffer text = CharBuffer.allocate(to - from);
    boolean typed =
        !UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, from, to - from), text, true).isError()
            && text.flip().chars().noneMatch(c -> c < ' ' && c != '\n' && c != '\r' && c != '\t');
    return typed
        ? new Value.Text(text.toString())
        : new Value.Binary(ByteBuffer.wrap(Arrays.copyOfRange(bytes, from, to)));
  }

  /** The value at the parser's token. Members know their bytes only if the parser reads UTF-8. */
  public static Value read(JsonParser json) throws IOException {
    return read(json, Optional.empty());
  }

  private static Value read(JsonParser json, Optional<ByteBuffer> source) throws IOException {
    if (json.currentToken().isStructStart()) {
      boolean named = json.hasToken(JsonToken.START_OBJECT);
      int start = (int) json.currentTokenLocation().getByteOffset();
      List<Value.Member> members = members(json, source);
      Optional<ByteBuffer> stored =
          source.map(all -> all.slice(start, (int) json.currentLocation().getByteOffset() - start));
      return named ? new Value.Fields(members, stored) : new Value.Items(members, stored);
    }
    return switch (json.currentToken()) {
      case VALUE_STRING -> new Value.Text(json.getText());
      case VALUE_NUMBER_INT ->
          json.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? Value.Decimal.written(json.getText())
              : new Value.Whole(json.getLongValue());
      case VALUE_NUMBER_FLOAT -> Value.Decimal.written(json.getText());
      case VALUE_TRUE, VALUE_FALSE -> new Value.Flag(json.getBooleanValue());
      default -> Value.nil();
    };
  }

  private static List<Value.Member> members(JsonParser json, Optional<ByteBuffer> source)
      throws IOException {
    List<Value.Member> members = new ArrayList<>();
    while (!json.nextToken().isStructEnd()) {
      long start = json.currentTokenLocation().getByteOffset();
      String name = "";
      if (json.hasToken(JsonToken.FIELD_NAME)) {
        name = json.currentName();
        json.nextToken();
      }
      Value value = read(json, source);
      members.add(
          new Value.Member(
              name,
              value,
              start < 0 ? -1 : (int) (json.currentLocation().getByteOffset() - start)));
    }
    return members;
  }
}
