package dev.batchscope.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/** How far a job has come, and whether it should stop. Workers report; a front end polls. */
public final class Progress {
  private volatile Task task = new Task("", 0, true, new AtomicLong(), System.nanoTime());
  private volatile boolean cancelled;

  private record Task(String name, long total, boolean inBytes, AtomicLong done, long startNanos) {}

  /** What a front end shows. {@code total} is 0 for work whose size is not known. */
  public record Status(String task, long done, long total, boolean inBytes, long perSecond) {
    public double share() {
      return total == 0 ? 0 : Math.min(1, (double) done / total);
    }

    public String describe() {
      if (total == 0) {
        return task;
      }
      return task
          + ": "
          + (inBytes
              ? Bytes.rounded(done)
                  + " of "
                  + Bytes.rounded(total)
                  + ", "
                  + Bytes.rounded(perSecond)
                  + "/s"
              : done + " of " + total);
    }
  }

  public void begin(String name) {
    begin(name, 0);
  }

  public void begin(String name, long totalBytes) {
    check();
    task = new Task(name, totalBytes, true, new AtomicLong(), System.nanoTime());
  }

  /** Begins work that advances by one for each of its steps. */
  public void beginSteps(String name, long steps) {
    check();
    task = new Task(name, steps, false, new AtomicLong(), System.nanoTime());
  }

  public void advance(long amount) {
    check();
    task.done().addAndGet(amount);
  }

  /** Throws {@link CancellationException} once the user has cancelled. */
  public void check() {
    if (cancelled) {
      throw new CancellationException("Cancelled");
    }
  }

  /** For work that cannot be ended by throwing, such as that of a native library. */
  public boolean isCancelled() {
    return cancelled;
  }

  public void cancel() {
    cancelled = true;
  }

  public Status status() {
    Task current = task;
    long done = current.done().get();
    double seconds = Math.max(1e-3, (System.nanoTime() - current.startNanos()) / 1e9);
    return new Status(
        current.name(), done, current.total(), current.inBytes(), (long) (done / seconds));
  }
}
