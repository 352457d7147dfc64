package dev.batchscope.fluid.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.JsonPointerBasedFilter;
import com.fasterxml.jackson.core.filter.TokenFilter;
import dev.batchscope.core.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JSON as JavaScript writes it, since that decides every size on the wire. */
public final class Js {
  /** The most characters in one message, in one batch, and in what a batch unpacks to. */
  public static final int MOST_CHARS = 32 << 20;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(MOST_CHARS)
                  .maxNameLength(MOST_CHARS)
                  .maxNestingDepth(1000)
                  .build())
          .build();

  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  private Js() {}

  /**
   * {@code JSON.stringify} of a string. Unlike Jackson, it escapes a lone surrogate, which cutting
   * a chunk can make.
   */
  public static String quote(String text) {
    var out = new StringBuilder(text.length() + 16).append('"');
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      at += Character.charCount(c);
      if (c >= ' '
          && c != '"'
          && c != '\\'
          && (c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE)) {
        out.appendCodePoint(c);
      } else if (ESCAPED.indexOf(c) >= 0) {
        out.append('\\').append(ESCAPES.charAt(ESCAPED.indexOf(c)));
      } else {
        out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
      }
    }
    return out.append('"').toString();
  }

  public static int utf8Bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** The value at the parser's token without spaces. Numbers stay as they were written. */
  public static String compact(JsonParser json) throws IOException {
    var out = new StringBuilder();
    int depth = 0;
    for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
      if (out.length() > 0
          && !token.isStructEnd()
          && "[{:".indexOf(out.charAt(out.length() - 1)) < 0) {
        out.append(',');
      }
      out.append(
          token == JsonToken.VALUE_STRING || token == JsonToken.FIELD_NAME
              ? quote(json.getText())
              : json.getText());
      out.append(token == JsonToken.FIELD_NAME ? ":" : "");
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (out.length() > MOST_CHARS) {
        throw tooLong();
      }
      if (depth == 0) {
        return out.toString();
      }
    }
  }

  public static StreamConstraintsException tooLong() {
    return new StreamConstraintsException("more than " + Words.number(MOST_CHARS) + " characters");
  }

  /** The members of the object at the parser's token, each as JSON. None for other values. */
  public static Map<String, String> members(JsonParser json) throws IOException {
    Map<String, String> members = new LinkedHashMap<>();
    if (!json.isExpectedStartObjectToken()) {
      json.skipChildren();
      return members;
    }
    long chars = 0;
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      String name = json.currentName();
      json.nextToken();
      String value = compact(json);
      members.put(name, value);
      chars += (long) name.length() + value.length();
      if (chars > 2L * MOST_CHARS) {
        throw tooLong();
      }
    }
    return members;
  }

  public static Map<String, String> members(String text) throws IOException {
    try (JsonParser json = FACTORY.createParser(text)) {
      json.nextToken();
      return members(json);
    }
  }

  /** The items of an array, each as JSON. */
  public static List<String> items(String text) throws IOException {
    try (JsonParser json = FACTORY.createParser(text)) {
      if (json.nextToken() != JsonToken.START_ARRAY) {
        throw new JsonParseException(json, "not an array");
      }
      List<String> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(compact(json));
      }
      return items;
    }
  }

  /** The string, number or flag at a JSON pointer, as text. Empty when there is none. */
  public static String textAt(@Nullable String text, String pointer) throws IOException {
    try (JsonParser all = FACTORY.createParser(Objects.requireNonNullElse(text, ""));
        JsonParser json =
            pointer.isEmpty()
                ? all
                : new FilteringParserDelegate(
                    all,
                    new JsonPointerBasedFilter(pointer),
                    TokenFilter.Inclusion.ONLY_INCLUDE_ALL,
                    false)) {
      json.nextToken();
      return json.getValueAsString("");
    }
  }
}
