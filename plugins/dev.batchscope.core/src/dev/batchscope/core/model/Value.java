package dev.batchscope.core.model;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;

/** A decoded value, a table cell or a piece of a JSON result. */
public sealed interface Value {

  record Nil() implements Value {}

  record Flag(boolean value) implements Value {}

  record Whole(long value) implements Value {}

  /** {@code digits} is the number as an input has it, which a double may not hold, or empty. */
  record Decimal(double value, String digits) implements Value {
    public Decimal(double value) {
      this(value, "");
    }

    public static Decimal written(String digits) {
      return new Decimal(Double.parseDouble(digits), digits);
    }
  }

  /** An entity's key. JSON holds it as a string, because keys exceed 2^53. */
  record Key(long value) implements Value {}

  record Text(String value) implements Value {}

  record Binary(ByteBuffer value) implements Value {
    public byte[] toArray() {
      var bytes = new byte[value.remaining()];
      value.duplicate().get(bytes);
      return bytes;
    }
  }

  record Items(List<Member> members, Optional<ByteBuffer> json) implements Value {
    public Items(List<Member> members) {
      this(members, Optional.empty());
    }
  }

  record Fields(List<Member> members, Optional<ByteBuffer> json) implements Value {
    public Fields(List<Member> members) {
      this(members, Optional.empty());
    }
  }

  /** The bytes of a list or map that an input stores as JSON. */
  default Optional<ByteBuffer> json() {
    return Optional.empty();
  }

  /** A field or list item. {@code bytes} is what it takes on disk with its name, or -1. */
  record Member(String name, Value value, int bytes) {}

  /** The fields of a map or the items of a list; nothing for other values. */
  default List<Member> members() {
    return List.of();
  }

  /** The named field, or nil when there is none. */
  default Value get(String name) {
    List<Member> members = members();
    for (int at = 0; at < members.size(); at++) {
      if (members.get(at).name().equals(name)) {
        return members.get(at).value();
      }
    }
    return nil();
  }

  default List<Value> values() {
    return members().stream().map(Member::value).toList();
  }

  /** The text, or an empty one for other values. */
  default String text() {
    return this instanceof Text text ? text.value() : "";
  }

  /** The whole number or key, or -1 for other values. */
  default long number() {
    if (this instanceof Key key) {
      return key.value();
    }
    return this instanceof Whole whole ? whole.value() : -1;
  }

  default boolean isTrue() {
    return this instanceof Flag flag && flag.value();
  }

  default boolean isNil() {
    return this instanceof Nil;
  }

  static Value nil() {
    return new Nil();
  }

  static Items items(List<? extends Value> values) {
    return new Items(values.stream().map(value -> new Member("", value, -1)).toList());
  }

  static FieldsBuilder fields() {
    return new FieldsBuilder();
  }
}
