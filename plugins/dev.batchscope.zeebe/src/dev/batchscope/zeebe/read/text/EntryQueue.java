package dev.batchscope.zeebe.read.text;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Collects the lines of entries, whose streams may be mixed, and hands the entries on in the order
 * of their starts.
 */
final class EntryQueue {
  /** An entry of a quiet stream takes no more lines once so many others have begun. */
  private static final int MAX_WAITING = 2_000;

  private static final int MAX_WAITING_BYTES = 32 << 20;

  /** Enough of a stack trace to name the release. */
  private static final int USUAL_FRAMES = 12;

  private static final int USUAL_CHARS = 1 << 18;

  private final Map<String, Entry> open = new HashMap<>();
  private final Deque<Entry> waiting = new ArrayDeque<>();
  private final Consumer<Entry> sink;
  private final boolean keepsAll;
  private long lastFrom = -1;
  private int ordinal;

  EntryQueue(Consumer<Entry> sink, boolean keepsAll) {
    this.sink = sink;
    this.keepsAll = keepsAll;
  }

  void begin(Entry entry, FileLines.Place place) {
    ordinal = place.from() == lastFrom ? ordinal + 1 : 0;
    lastFrom = place.from();
    entry.from = place.from();
    entry.to = place.to();
    entry.line = place.number();
    entry.ordinal = ordinal;
    Entry before = open.put(entry.stream(), entry);
    if (before != null) {
      before.isOpen = false;
    }
    waiting.add(entry);
    while (!waiting.element().isOpen
        || waiting.size() > MAX_WAITING
        || (waiting.size() > 1 && entry.from - waiting.element().from > MAX_WAITING_BYTES)) {
      handOn();
    }
  }

  boolean isOpen(String stream) {
    return open.containsKey(stream);
  }

  /** A line before the first entry of its stream, such as a banner, belongs to none. */
  void add(String stream, String text, long to) {
    Entry entry = open.get(stream);
    if (entry == null) {
      return;
    }
    entry.to = Math.max(entry.to, to);
    if (keepsAll
        ? entry.length() < FileLines.MAX_LINE_BYTES
        : entry.length() < USUAL_CHARS && !(isFrame(text) && ++entry.frames > USUAL_FRAMES)) {
      entry.add(text);
    }
  }

  private static boolean isFrame(String line) {
    int at = 0;
    while (at < line.length() && line.charAt(at) <= ' ') {
      at++;
    }
    return at > 0 && line.startsWith("at ", at);
  }

  void close(String stream) {
    Entry entry = open.remove(stream);
    if (entry != null) {
      entry.isOpen = false;
    }
  }

  void finish() {
    while (!waiting.isEmpty()) {
      handOn();
    }
  }

  private void handOn() {
    Entry entry = waiting.remove();
    if (entry.isOpen) {
      open.remove(entry.stream());
    }
    entry.finish();
    sink.accept(entry);
  }
}
