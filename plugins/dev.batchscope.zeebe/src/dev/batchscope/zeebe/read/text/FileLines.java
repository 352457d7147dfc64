package dev.batchscope.zeebe.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.io.FileBytes;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.function.LongConsumer;

/** Cuts a stretch of a UTF-8 file into lines, and tells where each one lies. */
final class FileLines {
  static final int MAX_LINE_BYTES = 16 << 20;
  private static final int USUAL_BYTES = 1 << 18;

  /** {@code number} counts from 1 within the stretch, and {@code to} lies behind the line's end. */
  record Place(long from, long to, long number) {}

  interface Listener {
    void line(String text, Place place);

    void tooLong(Place place);
  }

  private final Listener listener;
  private byte[] bytes;
  private long offset;
  private long number = 1;
  private int held;
  private boolean isSkipping;
  private long lastReturn = -2;

  private FileLines(long from, long to, Listener listener) {
    this.listener = listener;
    offset = from;
    bytes = new byte[(int) Math.min(USUAL_BYTES, to - from + 1)];
  }

  static void read(FileChannel file, long from, long to, LongConsumer advance, Listener listener) {
    var lines = new FileLines(from, to, listener);
    for (long at = from; at < to; ) {
      lines.makeRoom();
      int length = (int) Math.min(Math.min(USUAL_BYTES, lines.bytes.length - lines.held), to - at);
      FileBytes.fill(file, at, ByteBuffer.wrap(lines.bytes, lines.held, length));
      lines.scan(lines.held + length);
      at += length;
      advance.accept(length);
    }
    if (lines.held > 0) {
      lines.emit(0, lines.held, lines.held);
    }
  }

  private void makeRoom() {
    if (held >= MAX_LINE_BYTES) {
      if (!isSkipping) {
        listener.tooLong(new Place(offset, offset + held, number));
      }
      isSkipping = true;
      offset += held;
      held = 0;
    } else if (held == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * held);
    }
  }

  private void scan(int end) {
    int start = 0;
    for (int at = lineEnd(held, end); at < end; at = lineEnd(at + 1, end)) {
      if (bytes[at] == '\r' || offset + at != lastReturn + 1) {
        emit(start, at, at + 1);
      }
      lastReturn = bytes[at] == '\r' ? offset + at : lastReturn;
      start = at + 1;
    }
    if (start > 0) {
      System.arraycopy(bytes, start, bytes, 0, end - start);
    }
    offset += start;
    held = end - start;
  }

  private int lineEnd(int from, int end) {
    byte[] text = bytes;
    for (int at = from; at < end; at++) {
      if (text[at] <= '\r' && (text[at] == '\n' || text[at] == '\r')) {
        return at;
      }
    }
    return end;
  }

  private void emit(int from, int to, int next) {
    if (!isSkipping) {
      // A log is made of many writers' bytes. What is no UTF-8 shows as a mark, and costs nothing
      // else.
      listener.line(
          new String(bytes, from, to - from, UTF_8),
          new Place(offset + from, offset + next, number));
    }
    isSkipping = false;
    number++;
  }
}
