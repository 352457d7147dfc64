package dev.batchscope.zeebe.read.pack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.model.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.msgpack.core.MessagePack;

/** Decodes MessagePack into values that know how many bytes each field takes. */
public final class PackDecoder {
  /** Anything nested deeper stays bytes. */
  public static final int MAX_DEPTH = 200;

  private static final int USUAL_FIELDS = 32;

  /** Binaries that hold a client's MessagePack. Only the property's name tells. */
  private static final Set<String> DOCUMENTS =
      Set.of("variables", "value", "decisionOutput", "inputValue", "outputValue");

  private static final Set<String> KEY_LISTS =
      Set.of("elementInstancePath", "processDefinitionPath");

  private enum Mode {
    /** Nothing is interpreted. */
    PLAIN,
    /** The broker's own properties, for people to read. */
    SHOWN,
    /** The same, inside a property that holds entity keys. */
    KEYS
  }

  private final byte[] bytes;
  private final PackCursor cursor;

  private PackDecoder(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    cursor = new PackCursor().reset(bytes, from, to);
  }

  /** The value as it is stored. Bytes that are not exactly one value stay bytes. */
  public static Value plain(byte[] bytes, int from, int to) {
    return decode(bytes, from, to, Mode.PLAIN, 0);
  }

  /** A record's or row's value with documents unpacked, keys marked and secrets masked. */
  public static Value shown(byte[] bytes, int from, int to) {
    return decode(bytes, from, to, Mode.SHOWN, 0);
  }

  /** The content of a binary that {@link #plain} left packed. */
  public static Value unpack(Value packed) {
    return unpack(packed, 0);
  }

  private static Value unpack(Value packed, int depth) {
    if (packed instanceof Value.Binary binary) {
      ByteBuffer content = binary.value();
      int from = content.arrayOffset() + content.position();
      return decode(content.array(), from, from + content.remaining(), Mode.PLAIN, depth);
    }
    return packed;
  }

  private static Value decode(byte[] bytes, int from, int to, Mode mode, int depth) {
    var decoder = new PackDecoder(bytes, from, to);
    try {
      Value value = decoder.value(mode, depth);
      return decoder.cursor.offset() == to ? value : decoder.opaque(from, to, mode);
    } catch (MalformedPackException notPack) {
      return decoder.opaque(from, to, mode);
    }
  }

  private Value value(Mode mode, int depth) {
    int start = cursor.offset();
    if (depth > MAX_DEPTH) {
      cursor.skip();
      return opaque(start, cursor.offset(), mode);
    }
    return switch (cursor.next()) {
      case MAP -> fields(cursor.number(), mode, depth);
      case ARRAY -> items(cursor.number(), mode, depth);
      case STRING -> text(mode);
      case BINARY -> slice(cursor.contentStart(), cursor.offset());
      case INTEGER -> integer(start, mode);
      case OTHER -> other(start);
    };
  }

  private Value text(Mode mode) {
    var text = new String(bytes, cursor.contentStart(), cursor.contentLength(), UTF_8);
    return new Value.Text(mode == Mode.PLAIN ? text : Secrets.masked(text));
  }

  /** Bytes that were meant to be a value, and are shown as bytes. */
  private Value opaque(int from, int to, Mode mode) {
    if (mode == Mode.PLAIN) {
      return slice(from, to);
    }
    byte[] copy = Arrays.copyOfRange(bytes, from, to);
    Secrets.maskValue(copy, 0, copy.length);
    return new Value.Binary(ByteBuffer.wrap(copy));
  }

  /** Whether a binary property holds the customer's own bytes. */
  static boolean isContent(String property) {
    return DOCUMENTS.contains(property) || property.equals("resource");
  }

  private Value integer(int start, Mode mode) {
    long number = cursor.number();
    if (number < 0 && bytes[start] == MessagePack.Code.UINT64) {
      return Value.Decimal.written(Long.toUnsignedString(number));
    }
    return mode == Mode.KEYS ? new Value.Key(number) : new Value.Whole(number);
  }

  private Value other(int start) {
    return switch (bytes[start]) {
      case MessagePack.Code.NIL -> Value.nil();
      case MessagePack.Code.TRUE -> new Value.Flag(true);
      case MessagePack.Code.FALSE -> new Value.Flag(false);
      case MessagePack.Code.FLOAT32 -> {
        float number = ByteBuffer.wrap(bytes).getFloat(start + 1);
        yield new Value.Decimal(number, Float.isFinite(number) ? Float.toString(number) : "");
      }
      case MessagePack.Code.FLOAT64 ->
          new Value.Decimal(ByteBuffer.wrap(bytes).getDouble(start + 1));
      default -> slice(start, cursor.offset());
    };
  }

  private Value items(long count, Mode mode, int depth) {
    List<Value.Member> members = new ArrayList<>();
    for (long item = 0; item < count; item++) {
      int start = cursor.offset();
      members.add(new Value.Member("", value(mode, depth + 1), cursor.offset() - start));
    }
    return new Value.Items(members);
  }

  /** Millions of values repeat a few names, which are decoded once. */
  private String name(long field, int depth) {
    int start = cursor.offset();
    if (depth <= MAX_DEPTH && cursor.next() == PackCursor.Token.STRING) {
      return PropertyNames.of(bytes, cursor.contentStart(), cursor.contentLength());
    }
    cursor.seek(start);
    Value key = value(Mode.PLAIN, depth);
    return key instanceof Value.Whole ? Long.toString(key.number()) : "(key " + field + ")";
  }

  private Value fields(long count, Mode mode, int depth) {
    List<Value.Member> members = new ArrayList<>((int) Math.min(count, USUAL_FIELDS));
    for (long field = 0; field < count; field++) {
      int start = cursor.offset();
      String name = name(field, depth + 1);
      Value value = mode == Mode.PLAIN ? value(mode, depth + 1) : property(name, depth + 1);
      members.add(new Value.Member(name, value, cursor.offset() - start));
    }
    return new Value.Fields(members);
  }

  private Value property(String name, int depth) {
    boolean holdsKeys =
        name.equals("key")
            || name.endsWith("Key")
            || name.endsWith("Keys")
            || KEY_LISTS.contains(name);
    Value value = value(holdsKeys ? Mode.KEYS : Mode.SHOWN, depth);
    if (Secrets.isSecret(name)) {
      Value content = unpack(value, depth);
      return content.text().isEmpty()
              && content.members().isEmpty()
              && !(content instanceof Value.Binary)
          ? content
          : new Value.Text(Secrets.MASK);
    }
    if (name.equals(Secrets.HEADERS) && value instanceof Value.Fields) {
      return new Value.Fields(
          value.members().stream()
              .map(
                  header ->
                      Secrets.isSecretHeader(header.name())
                          ? new Value.Member(
                              header.name(), new Value.Text(Secrets.MASK), header.bytes())
                          : header)
              .toList());
    }
    if (value instanceof Value.Binary binary
        && !isContent(name)
        && unpack(value, depth) instanceof Value.Fields) {
      return opaque(cursor.offset() - binary.value().remaining(), cursor.offset(), Mode.SHOWN);
    }
    return DOCUMENTS.contains(name) ? unpack(value, depth) : value;
  }

  private Value slice(int from, int to) {
    return new Value.Binary(ByteBuffer.wrap(bytes, from, to - from));
  }
}
