package dev.batchscope.kafka.read.segment;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** A record batch of format 2 that starts at a place in a big-endian buffer. */
public record BatchHeader(ByteBuffer buffer, int at) {
  public static final int BYTES = 61;

  /**
   * The largest batch that is read, before and after compression. It is above the default {@code
   * socket.request.max.bytes}.
   */
  public static final int MAX_BYTES = 128 << 20;

  static final int PREFIX_BYTES = 12;
  static final int MAGIC_AT = 16;
  private static final int CHECKED_FROM = 21;

  /** Whether the header could be a batch's. Only the checksum proves it. */
  public boolean isPlausible() {
    return buffer.get(at + MAGIC_AT) == 2
        && size() >= BYTES
        && baseOffset() >= 0
        && attributes() >>> 7 == 0
        && Codec.withId(attributes() & 7).isPresent()
        && records() >= 0
        && lastOffset() - baseOffset() >= records() - 1L;
  }

  /** The whole batch must be in the buffer. */
  public boolean checksumMatches() {
    var crc = new CRC32C();
    crc.update(buffer.array(), at + CHECKED_FROM, (int) size() - CHECKED_FROM);
    return (int) crc.getValue() == buffer.getInt(at + MAGIC_AT + 1);
  }

  public long size() {
    return PREFIX_BYTES + (long) buffer.getInt(at + 8);
  }

  public long baseOffset() {
    return buffer.getLong(at);
  }

  public long lastOffset() {
    return baseOffset() + buffer.getInt(at + 23);
  }

  public int leaderEpoch() {
    return buffer.getInt(at + 12);
  }

  public Codec codec() {
    return Codec.withId(attributes() & 7).orElseThrow();
  }

  public boolean isTransactional() {
    return (attributes() & 0x10) != 0;
  }

  public boolean isControl() {
    return (attributes() & 0x20) != 0;
  }

  /** With log-append time, the broker's one timestamp stands for every record. */
  public long timeOf(long timestampDelta) {
    return hasAppendTime() ? maxTimestamp() : buffer.getLong(at + 27) + timestampDelta;
  }

  public boolean hasAppendTime() {
    return (attributes() & 0x08) != 0;
  }

  public long maxTimestamp() {
    return buffer.getLong(at + 35);
  }

  public int producerEpoch() {
    return buffer.getShort(at + 51) & 0xffff;
  }

  public long producerId() {
    return buffer.getLong(at + 43);
  }

  public int records() {
    return buffer.getInt(at + 57);
  }

  /** The records, decompressed. Uncompressed ones are not copied. */
  public ByteBuffer body() throws IOException {
    return codec() == Codec.NONE
        ? ByteBuffer.wrap(buffer.array(), at + BYTES, (int) size() - BYTES)
        : ByteBuffer.wrap(
            codec().decompress(buffer.array(), at + BYTES, at + (int) size(), MAX_BYTES));
  }

  private int attributes() {
    return buffer.getShort(at + CHECKED_FROM) & 0xffff;
  }
}
