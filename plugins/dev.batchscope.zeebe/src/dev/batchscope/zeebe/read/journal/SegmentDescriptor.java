package dev.batchscope.zeebe.read.journal;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.batchscope.core.input.InputFile;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.CRC32C;

/**
 * The start of a segment file.
 *
 * @param lastIndex a hint, which a truncation leaves stale; 0 before 8.3 and in the active segment
 * @param maxBytes the size at which the broker starts the next segment
 * @param length where the first entry starts
 */
record SegmentDescriptor(long firstIndex, long lastIndex, int maxBytes, int length) {
  private static final long CHECKSUM_HEADER = 0x0007_0004_0008L;
  private static final long FIRST_VERSION_HEADER = 0x0007_0003_0014L;
  private static final long WITHOUT_SCHEMA_VERSION = 0xffff_ffff_ffffL;
  private static final int CHECKED_FROM = 17;

  /** Empty unless the file starts with an intact descriptor. */
  static Optional<SegmentDescriptor> of(InputFile file) {
    ByteBuffer head = file.head().order(LITTLE_ENDIAN);
    if (head.limit() < 29) {
      return Optional.empty();
    }
    long header = head.getLong(1) & WITHOUT_SCHEMA_VERSION;
    if (head.get(0) == 1 && header == FIRST_VERSION_HEADER) {
      return Optional.of(new SegmentDescriptor(head.getLong(17), 0, head.getInt(25), 29));
    }
    int length = 25 + head.getChar(CHECKED_FROM);
    if (head.get(0) != 2 || header != CHECKSUM_HEADER || length < 45 || length > head.limit()) {
      return Optional.empty();
    }
    var crc = new CRC32C();
    crc.update(head.slice(CHECKED_FROM, length - CHECKED_FROM));
    return crc.getValue() == head.getLong(9)
        ? Optional.of(
            new SegmentDescriptor(
                head.getLong(33), length >= 57 ? head.getLong(45) : 0, head.getInt(41), length))
        : Optional.empty();
  }
}
