package dev.batchscope.zeebe.sample.broker;

import java.util.ArrayDeque;
import java.util.Queue;

/** The room that a synthetic worker has for jobs. Those that find none wait in order. */
public final class Places {
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int free;
  private boolean isClosed;

  Places(int count) {
    free = count;
  }

  public void take(Runnable work) {
    waiting.add(work);
    hand();
  }

  public void release() {
    free++;
    hand();
  }

  /** The story ends here, with the jobs that still wait. */
  public void close() {
    isClosed = true;
  }

  private void hand() {
    if (!isClosed && free > 0 && !waiting.isEmpty()) {
      free--;
      waiting.remove().run();
    }
  }
}
