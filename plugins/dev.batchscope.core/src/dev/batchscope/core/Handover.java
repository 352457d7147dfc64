package dev.batchscope.zeebe.read.text;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Hands entries to a second thread in batches, so that cutting the text and indexing it take a core
 * each.
 */
final class Handover implements AutoCloseable {
  private static final int BATCH_CHARS = 1 << 17;
  private static final int ENTRY_CHARS = 64;
  private static final int MAX_WAITING = 4;

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>();
  private final Consumer<Entry> sink;
  private List<Entry> batch = new ArrayList<>();
  private long chars;

  Handover(Consumer<Entry> sink) {
    this.sink = sink;
  }

  void add(Entry entry) {
    batch.add(entry);
    chars += ENTRY_CHARS + entry.length();
    if (chars >= BATCH_CHARS) {
      send(MAX_WAITING);
    }
  }

  /** Returns when the sink has had every entry. */
  void finish() {
    send(0);
  }

  private void send(int mayWait) {
    List<Entry> full = batch;
    batch = new ArrayList<>();
    chars = 0;
    waiting.add(CompletableFuture.runAsync(() -> full.forEach(sink), thread));
    while (waiting.size() > mayWait) {
      try {
        waiting.remove().join();
      } catch (CompletionException wrapped) {
        throw ExceptionUtils.<RuntimeException>asRuntimeException(
            requireNonNull(wrapped.getCause()));
      }
    }
  }

  /** The sink must not run on after a failure, because its index is closed then. */
  @Override
  public void close() {
    thread.shutdown();
    waiting.forEach(sent -> sent.exceptionally(failure -> null).join());
  }
}
