package dev.batchscope.kafka.read.segment;

import dev.batchscope.core.InputException;
import dev.batchscope.core.model.RawValues;
import dev.batchscope.core.model.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Walks the records of a batch, and checks every length. The getters describe the current record.
 */
public final class RecordCursor {
  private static final long BAD = Long.MIN_VALUE;

  private final byte[] bytes;
  private final int limit;
  private int at;

  private int start;
  private int end;
  private long timestampDelta;
  private long offsetDelta;
  private int contentStart;
  private int keyStart;
  private int keyLength;
  private int valueStart;
  private int valueLength;
  private int headers;
  private int headersStart;

  public RecordCursor(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    limit = to;
    end = from;
  }

  /** A cursor on bytes that hold exactly one record. */
  public static RecordCursor on(byte[] record) {
    var cursor = new RecordCursor(record, 0, record.length);
    if (!cursor.advance()) {
      throw new InputException(
          "The segments have changed since they were opened. Open them again.");
    }
    return cursor;
  }

  /** False at the end, and at anything that is not a record. */
  public boolean advance() {
    start = end;
    at = end;
    long length = varint(limit);
    if (length < 1 || length > limit - at) {
      return false;
    }
    int stop = at + (int) length;
    at++;
    timestampDelta = varint(stop);
    offsetDelta = varint(stop);
    contentStart = at;
    keyLength = field(stop);
    keyStart = at - Math.max(0, keyLength);
    valueLength = field(stop);
    valueStart = at - Math.max(0, valueLength);
    long count = varint(stop);
    headersStart = at;
    if (timestampDelta == BAD
        || offsetDelta < 0
        || keyLength < -1
        || valueLength < -1
        || count < 0) {
      return false;
    }
    for (headers = 0; headers < count; headers++) {
      if (field(stop) < 0 || field(stop) < -1) {
        return false;
      }
    }
    end = stop;
    return at == stop;
  }

  /** Steps over a length and its bytes. -1 is null, and less is damage. */
  private int field(int stop) {
    long length = varint(stop);
    if (length < -1 || length > stop - at) {
      return -2;
    }
    at += (int) Math.max(0, length);
    return (int) length;
  }

  private long varint(int stop) {
    long zigzag = 0;
    for (int shift = 0; at < stop && shift < Long.SIZE; shift += 7) {
      byte next = bytes[at++];
      zigzag |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (zigzag >>> 1) ^ -(zigzag & 1);
      }
    }
    return BAD;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public long timestampDelta() {
    return timestampDelta;
  }

  public long offsetDelta() {
    return offsetDelta;
  }

  /** Where the key's length lies. The key, the value and the headers fill the rest. */
  public int contentStart() {
    return contentStart;
  }

  public int keyStart() {
    return keyStart;
  }

  /** -1 for null. */
  public int keyLength() {
    return keyLength;
  }

  public int valueStart() {
    return valueStart;
  }

  /** -1 for a tombstone. */
  public int valueLength() {
    return valueLength;
  }

  public int valueEnd() {
    return valueStart + Math.max(0, valueLength);
  }

  public int headers() {
    return headers;
  }

  /** The key, the value and the headers, each with its bytes. Header keys may repeat. */
  public Value.Fields describe() {
    List<Value.Member> all = new ArrayList<>();
    at = headersStart;
    for (int header = 0; header < headers; header++) {
      int from = at;
      Value key = decoded(field(end));
      Value value = decoded(field(end));
      all.add(
          new Value.Member(
              "", Value.fields().put("key", key).put("value", value).build(), at - from));
    }
    return Value.fields()
        .put(
            "recordKey",
            keyLength < 0 ? Value.nil() : RawValues.flat(bytes, keyStart, keyStart + keyLength),
            Math.max(0, keyLength))
        .put(
            "value",
            valueLength < 0 ? Value.nil() : RawValues.decode(bytes, valueStart, valueEnd()),
            Math.max(0, valueLength))
        .put("headers", new Value.Items(all), end - headersStart)
        .build();
  }

  private Value decoded(int length) {
    return length < 0 ? Value.nil() : RawValues.flat(bytes, at - length, at);
  }

  /** It is empty for null. */
  public ByteBuffer key() {
    return ByteBuffer.wrap(bytes, keyStart, Math.max(0, keyLength));
  }

  /** It is empty for a tombstone. */
  public ByteBuffer value() {
    return ByteBuffer.wrap(bytes, valueStart, Math.max(0, valueLength));
  }
}
