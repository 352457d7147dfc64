package dev.batchscope.benchmarks;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The yardstick: one thread reads every file below a folder and computes its CRC-32C. */
public final class CrcPass {
  private CrcPass() {}

  public static void main(String[] arguments) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 18);
    var crc = new CRC32C();
    try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (FileChannel in = FileChannel.open(file)) {
          while (in.read(buffer.clear()) > 0) {
            crc.update(buffer.flip());
          }
        }
      }
    }
    System.out.println(crc.getValue());
  }
}
