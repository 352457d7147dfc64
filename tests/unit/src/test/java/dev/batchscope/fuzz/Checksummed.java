package dev.batchscope.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.zip.CRC32C;

/** Bytes whose stretches carry CRC-32C checksums, which are mended after a change. */
record Checksummed(ByteBuffer intact, List<Stretch> stretches) {
  private static final int MAX_CHANGES = 12;

  /** The bytes that a checksum covers, and where the checksum lies. */
  record Stretch(int from, int to, int checksumAt) {
    int checksum(byte[] bytes) {
      var crc = new CRC32C();
      crc.update(bytes, from, to - from);
      return (int) crc.getValue();
    }
  }

  Checksummed {
    for (Stretch stretch : stretches) {
      assertEquals(intact.getInt(stretch.checksumAt()), stretch.checksum(intact.array()));
    }
  }

  static Checksummed ofKafka(byte[] segment) {
    List<Stretch> batches = new ArrayList<>();
    for (int at = 0; at < segment.length; ) {
      int end = at + 12 + ByteBuffer.wrap(segment).getInt(at + 8);
      batches.add(new Stretch(at + 21, end, at + 17));
      at = end;
    }
    return new Checksummed(ByteBuffer.wrap(segment), batches);
  }

  static Checksummed ofZeebe(byte[] segment) {
    ByteBuffer bytes = ByteBuffer.wrap(segment).order(ByteOrder.LITTLE_ENDIAN);
    // The descriptor's length differs between releases; entries start with their template and
    // schema.
    int at = 1;
    while (bytes.get(at) != 1 || bytes.getInt(at + 3) != (7 << 16 | 1)) {
      at++;
    }
    List<Stretch> entries = new ArrayList<>();
    while (at < bytes.limit() && bytes.get(at) == 1) {
      int end = at + 21 + bytes.getInt(at + 17);
      entries.add(new Stretch(at + 21, end, at + 9));
      at = end;
    }
    return new Checksummed(
        ByteBuffer.wrap(Arrays.copyOf(segment, at)).order(bytes.order()), entries);
  }

  byte[] changed(SplittableRandom random) {
    byte[] bytes = intact.array().clone();
    for (int left = 1 + random.nextInt(MAX_CHANGES); left > 0; left--) {
      Stretch stretch = stretches.get(random.nextInt(stretches.size()));
      Mutations.changeByte(bytes, stretch.from(), stretch.to(), random);
      ByteBuffer.wrap(bytes)
          .order(intact.order())
          .putInt(stretch.checksumAt(), stretch.checksum(bytes));
    }
    return bytes;
  }
}
