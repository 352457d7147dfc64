package dev.batchscope.kafka.read.segment;

import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes records as a producer does, so that a batch can be measured in another form. */
public final class BatchEncoder {
  private final ByteArrayOutputStream records = new ByteArrayOutputStream();

  public static int varintBytes(long value) {
    return Math.max(1, (Long.SIZE - Long.numberOfLeadingZeros(value << 1 ^ value >> 63) + 6) / 7);
  }

  /** {@code headers} is their encoded list, led by their count. */
  public void add(
      long timestampDelta,
      long offsetDelta,
      byte @Nullable [] key,
      byte @Nullable [] value,
      byte[] headers) {
    var body = new ByteArrayOutputStream();
    body.write(0);
    varint(body, timestampDelta);
    varint(body, offsetDelta);
    field(body, key);
    field(body, value);
    body.writeBytes(headers);
    field(records, body.toByteArray());
  }

  public int recordBytes() {
    return records.size();
  }

  /** The size of the batch of the records so far. */
  public long batchBytes(Codec codec) {
    return (long) BatchHeader.BYTES + codec.compressedBytes(records.toByteArray());
  }

  private static void field(ByteArrayOutputStream out, byte @Nullable [] bytes) {
    varint(out, bytes == null ? -1 : bytes.length);
    if (bytes != null) {
      out.writeBytes(bytes);
    }
  }

  private static void varint(ByteArrayOutputStream out, long value) {
    long zigzag = value << 1 ^ value >> 63;
    for (; (zigzag & ~0x7fL) != 0; zigzag >>>= 7) {
      out.write((int) ((zigzag & 0x7f) | 0x80));
    }
    out.write((int) zigzag);
  }

  /** The bytes of a record without the length in front of it. */
  public static long bodyBytes(long recordBytes) {
    return recordBytes - varintBytes(recordBytes - varintBytes(recordBytes));
  }
}
