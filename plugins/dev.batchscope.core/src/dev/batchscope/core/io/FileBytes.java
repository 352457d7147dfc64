package dev.batchscope.core.io;

import dev.batchscope.core.CacheException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Whole reads and writes at an offset. Several threads may share the channel. */
public final class FileBytes {
  private FileBytes() {}

  public static ByteBuffer read(FileChannel file, long offset, int length) {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    fill(file, offset, bytes);
    return bytes.flip();
  }

  public static void fill(FileChannel file, long offset, ByteBuffer bytes) {
    try {
      for (long at = offset; bytes.hasRemaining(); ) {
        int read = file.read(bytes, at);
        if (read < 0) {
          throw new EOFException("the file has become shorter since it was opened");
        }
        at += read;
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  public static void write(FileChannel file, ByteBuffer bytes, long offset) {
    try {
      for (long at = offset; bytes.hasRemaining(); ) {
        at += file.write(bytes, at);
      }
    } catch (IOException failure) {
      throw new CacheException("Cannot write to the cache folder", failure);
    }
  }

  public static void close(FileChannel file) {
    try {
      file.close();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
