package dev.batchscope.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/** How far a job has come, and whether it should stop. Workers report; a front end polls. */
public final class Progress {
  private volatile Task task = new Task("", 0, new AtomicLong(), System.nanoTime());
  private volatile boolean cancelled;

  private record Task(String name, long totalBytes, AtomicLong doneBytes, long startNanos) {}

  /** What a front end shows. {@code totalBytes} is 0 for work whose size is not known. */
  public record Status(String task, long doneBytes, long totalBytes, long bytesPerSecond) {
    public double share() {
      return totalBytes == 0 ? 0 : Math.min(1, (double) doneBytes / totalBytes);
    }

    public String describe() {
      return totalBytes == 0
          ? task
          : task
              + ": "
              + Bytes.rounded(doneBytes)
              + " of "
              + Bytes.rounded(totalBytes)
              + ", "
              + Bytes.rounded(bytesPerSecond)
              + "/s";
    }
  }

  public void begin(String name) {
    begin(name, 0);
  }

  public void begin(String name, long totalBytes) {
    check();
    task = new Task(name, totalBytes, new AtomicLong(), System.nanoTime());
  }

  public void advance(long bytes) {
    check();
    task.doneBytes().addAndGet(bytes);
  }

  /** Throws {@link CancellationException} once the user has cancelled. */
  public void check() {
    if (cancelled) {
      throw new CancellationException("Cancelled");
    }
  }

  public void cancel() {
    cancelled = true;
  }

  public Status status() {
    Task current = task;
    long done = current.doneBytes().get();
    double seconds = Math.max(1e-3, (System.nanoTime() - current.startNanos()) / 1e9);
    return new Status(current.name(), done, current.totalBytes(), (long) (done / seconds));
  }
}
