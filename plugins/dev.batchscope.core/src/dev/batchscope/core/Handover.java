package dev.batchscope.core;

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
 * Hands items to a second thread in batches and in order, so that reading and indexing take a core
 * each.
 */
public final class Handover<T> implements AutoCloseable {
  /** An item of this size does not wait: the sink has had it when {@link #add} returns. */
  public static final int LARGE_BYTES = 1 << 22;

  private static final int BATCH_BYTES = 1 << 17;
  private static final int ITEM_BYTES = 64;
  private static final int MAX_WAITING = 8;

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Deque<CompletableFuture<Void>> waiting = new ArrayDeque<>();
  private final Consumer<T> sink;
  private List<T> batch = new ArrayList<>();
  private long bytes;

  public Handover(Consumer<T> sink) {
    this.sink = sink;
  }

  /** The item's rough size bounds the memory that waits. */
  public void add(T item, long size) {
    batch.add(item);
    bytes += ITEM_BYTES + size;
    if (size >= LARGE_BYTES) {
      finish();
    } else if (bytes >= BATCH_BYTES) {
      List<T> full = takeBatch();
      waiting.add(CompletableFuture.runAsync(() -> full.forEach(sink), thread));
      await(MAX_WAITING);
    }
  }

  /** Returns when the sink has had every item. A short input never starts the second thread. */
  public void finish() {
    await(0);
    takeBatch().forEach(sink);
  }

  private List<T> takeBatch() {
    List<T> full = batch;
    batch = new ArrayList<>();
    bytes = 0;
    return full;
  }

  private void await(int mayWait) {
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
