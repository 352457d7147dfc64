package dev.batchscope.fluid.read.wire;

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
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.batchscope.core.Words;
import dev.batchscope.core.input.FoundJson;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** JSON as JavaScript writes it, since that decides every size on the wire. */
public final class JavaScriptJson {
  /** The most characters in one message, in one batch, and in what a batch unpacks to. */
  public static final int MAX_CHARS = 32 << 20;

  public static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(MAX_CHARS)
                  .maxNameLength(MAX_CHARS)
                  .maxNestingDepth(1000)
                  .build())
          .build();

  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  /** The bytes that each ASCII character takes in a string. */
  private static final int[] QUOTED_ASCII =
      IntStream.range(0, 0x80).map(c -> ESCAPED.indexOf(c) >= 0 ? 2 : c < ' ' ? 6 : 1).toArray();

  /** A double keeps any number of this many digits. */
  private static final int EXACT_DIGITS = 15;

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  private JavaScriptJson() {}

  /**
   * {@code JSON.stringify} of a string. Unlike Jackson, it escapes a lone surrogate, which cutting
   * a chunk can make.
   */
  public static String quote(String text) {
    return quote(text, new StringBuilder(text.length() + 16)).toString();
  }

  private static StringBuilder quote(String text, StringBuilder out) {
    out.append('"');
    int copied = 0;
    for (int at = nextEscaped(text, 0); at < text.length(); at = nextEscaped(text, at + 1)) {
      char c = text.charAt(at);
      out.append(text, copied, at).append('\\');
      copied = at + 1;
      int known = ESCAPED.indexOf(c);
      if (known >= 0) {
        out.append(ESCAPES.charAt(known));
      } else {
        out.append('u').append(HexFormat.of().toHexDigits(c));
      }
    }
    // Appending a whole string is much faster than appending a part of it.
    return out.append(text.substring(copied)).append('"');
  }

  /** Where the next character is that needs an escape, or the text's length. */
  private static int nextEscaped(String text, int from) {
    for (int at = from; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < ' '
          || c == '"'
          || c == '\\'
          || (c >= Character.MIN_SURROGATE && isLoneSurrogate(text, at))) {
        return at;
      }
    }
    return text.length();
  }

  private static boolean isLoneSurrogate(String text, int at) {
    char c = text.charAt(at);
    return Character.isHighSurrogate(c)
        ? at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1))
        : Character.isLowSurrogate(c)
            && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
  }

  /** The UTF-8 bytes of {@link #quote}, without making it. */
  public static int quotedBytes(String text) {
    int bytes = 2;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c < QUOTED_ASCII.length) {
        bytes += QUOTED_ASCII[c];
      } else if (Character.isSurrogate(c)) {
        bytes += isLoneSurrogate(text, at) ? 6 : 2;
      } else {
        bytes += c < 0x800 ? 2 : 3;
      }
    }
    return bytes;
  }

  /** {@code JSON.stringify} of a number, which another program may have saved as 12.0 or 1E3. */
  private static String number(JsonParser json) throws IOException {
    String text = json.getText();
    if (json.isExpectedNumberIntToken() && text.length() <= EXACT_DIGITS) {
      return text.equals("-0") ? "0" : text;
    }
    double value = Double.parseDouble(text);
    if (value == 0 || Double.isInfinite(value)) {
      return value == 0 ? "0" : "null";
    }
    BigDecimal digits = new BigDecimal(text).stripTrailingZeros();
    if (digits.precision() > EXACT_DIGITS) {
      // Unlike Java 17's own, Jackson's fast writer always finds the shortest digits.
      digits = new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
    }
    return Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21
        ? digits.toPlainString()
        : digits.toString().replace('E', 'e');
  }

  /**
   * JSON with each half of a surrogate pair that stands alone as an escape, as {@code
   * JSON.stringify} writes it since 2019. UTF-8 has no bytes for such a half.
   */
  public static @Nullable String wellFormed(@Nullable String json) {
    for (int at = 0; json != null && at < json.length(); at++) {
      if (Character.isSurrogate(json.charAt(at))) {
        return LONE_SURROGATE
            .matcher(json)
            .replaceAll(half -> "\\\\u" + HexFormat.of().toHexDigits(half.group().charAt(0)));
      }
    }
    return json;
  }

  /** A parser that takes whatever JavaScript writes. */
  public static JsonParser parser(String text) throws IOException {
    return text.contains("\\u")
        ? FoundJson.parser(FACTORY, text.toCharArray())
        : FACTORY.createParser(text);
  }

  public static int utf8Bytes(String text) {
    return text.getBytes(UTF_8).length;
  }

  /** The value at the parser's token as {@code JSON.stringify} writes it. */
  public static String compact(JsonParser json) throws IOException {
    if (json.currentToken().isNumeric()) {
      return number(json);
    }
    var out = new StringBuilder();
    int depth = 0;
    for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
      if (out.length() > 0
          && !token.isStructEnd()
          && "[{:".indexOf(out.charAt(out.length() - 1)) < 0) {
        out.append(',');
      }
      switch (token) {
        case FIELD_NAME -> quote(json.getText(), out).append(':');
        case VALUE_STRING -> quote(json.getText(), out);
        case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> out.append(number(json));
        default -> out.append(token.asString());
      }
      depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      if (out.length() > MAX_CHARS) {
        throw tooLong();
      }
      if (depth == 0) {
        return out.toString();
      }
    }
  }

  public static StreamConstraintsException tooLong() {
    return new StreamConstraintsException("more than " + Words.number(MAX_CHARS) + " characters");
  }

  /** The members of the object at the parser's token, each as JSON. None for other values. */
  private static Map<String, String> members(JsonParser json) throws IOException {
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
      if (chars > 2L * MAX_CHARS) {
        throw tooLong();
      }
    }
    return members;
  }

  public static Map<String, String> members(String text) throws IOException {
    try (JsonParser json = parser(text)) {
      json.nextToken();
      return members(json);
    }
  }

  /** The items of an array, each as JSON. */
  public static List<String> items(String text) throws IOException {
    try (JsonParser json = parser(text)) {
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

  /** The text of a string that {@link #compact} wrote. Empty for any other value, and for none. */
  public static String text(@Nullable String json) throws IOException {
    if (json == null || !json.startsWith("\"")) {
      return "";
    }
    return json.indexOf('\\') < 0 ? json.substring(1, json.length() - 1) : textAt(json, "");
  }

  /** The string, number or flag at a JSON pointer, as text. Empty when there is none. */
  public static String textAt(String text, String pointer) throws IOException {
    try (JsonParser all = parser(text);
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
