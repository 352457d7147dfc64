package dev.batchscope.kafka.read.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads the fields of one of Kafka's messages. A flexible version has shorter lengths, and tags.
 */
final class Wire {
  /** The message ends before its fields do, or a length in it is impossible. */
  static final class Cut extends RuntimeException {
    private static final long serialVersionUID = 1;

    Cut() {
      super(null, null, false, false);
    }
  }

  private static final int UUID_BYTES = 16;
  private final ByteBuffer bytes;
  private final boolean isFlexible;

  Wire(ByteBuffer bytes) {
    this(bytes.slice(), false);
  }

  private Wire(ByteBuffer bytes, boolean isFlexible) {
    this.bytes = bytes;
    this.isFlexible = isFlexible;
  }

  /** Goes on at the same place, in the encoding that a version calls for. */
  Wire flexible(boolean wanted) {
    return new Wire(bytes, wanted);
  }

  int int8() {
    return need(1).get();
  }

  int int16() {
    return need(Short.BYTES).getShort();
  }

  int int32() {
    return need(Integer.BYTES).getInt();
  }

  long int64() {
    return need(Long.BYTES).getLong();
  }

  int varint() {
    int number = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      int next = int8();
      number |= (next & 0x7f) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw new Cut();
  }

  /** In URL-safe base 64, as Kafka writes a topic's id. */
  String uuid() {
    var id = new byte[UUID_BYTES];
    need(UUID_BYTES).get(id);
    return Base64.getUrlEncoder().withoutPadding().encodeToString(id);
  }

  /** It is nil for null. */
  Value string() {
    int length = isFlexible ? varint() - 1 : int16();
    return length == -1 ? Value.nil() : new Value.Text(UTF_8.decode(take(length)).toString());
  }

  /** A message inside this one. Null reads as an empty one. */
  Wire nested() {
    int length = length();
    return new Wire(take(length == -1 ? 0 : length));
  }

  /** Null reads as an empty list. */
  Value array(Function<Wire, Value> item) {
    int count = length();
    need(count == -1 ? 0 : count);
    List<Value> items = new ArrayList<>();
    while (items.size() < count) {
      items.add(item.apply(this));
    }
    return Value.items(items);
  }

  Value numbers() {
    return array(item -> new Value.Whole(item.int32()));
  }

  /** Reads the tagged fields that end a flexible struct, each as a message of its own. */
  Map<Integer, Wire> tags() {
    Map<Integer, Wire> tags = new HashMap<>();
    for (int left = isFlexible ? varint() : 0; left != 0; left--) {
      tags.put(varint(), new Wire(take(varint()), true));
    }
    return tags;
  }

  /** Ends a struct whose tags do not matter. */
  Value.Fields end(FieldsBuilder fields) {
    tags();
    return fields.build();
  }

  private int length() {
    return isFlexible ? varint() - 1 : int32();
  }

  private ByteBuffer take(int length) {
    ByteBuffer part = need(length).slice(bytes.position(), length);
    bytes.position(bytes.position() + length);
    return part;
  }

  private ByteBuffer need(int length) {
    if (length < 0 || length > bytes.remaining()) {
      throw new Cut();
    }
    return bytes;
  }
}
