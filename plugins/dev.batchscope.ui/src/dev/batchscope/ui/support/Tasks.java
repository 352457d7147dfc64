package dev.batchscope.ui.support;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.core.runtime.jobs.Job;

/** Runs work off the UI thread and brings its outcome back. Use it on the UI thread only. */
public final class Tasks {
  private final Executor uiThread;
  private final Map<Object, Progress> running;
  private final Set<Progress> own = new HashSet<>();

  private record Export(Path file) {}

  public Tasks(Executor uiThread) {
    this(uiThread, new LinkedHashMap<>());
  }

  private Tasks(Executor uiThread, Map<Object, Progress> running) {
    this.uiThread = uiThread;
    this.running = running;
  }

  /** For a part of the window. Its tasks count among these, and can also be stopped alone. */
  public Tasks ofPart() {
    return new Tasks(uiThread, running);
  }

  /** Stops the tasks that were started here, without a word to their owners. */
  public void cancelOwn() {
    own.forEach(Progress::cancel);
    running.values().removeAll(own);
  }

  /** Starts work, and cancels what the same owner had started before. */
  public <T> void run(
      Object owner, Function<Progress, T> work, Consumer<T> done, Consumer<String> failed) {
    run(owner, work, done, failed, unused -> {});
  }

  /** {@code discard} gets a result that came too late to be wanted. */
  public <T> void run(
      Object owner,
      Function<Progress, T> work,
      Consumer<T> done,
      Consumer<String> failed,
      Consumer<T> discard) {
    var progress = new Progress();
    cancel(owner);
    running.put(owner, progress);
    own.add(progress);
    Job.createSystem(
            "Batchscope",
            monitor -> {
              try {
                T result = work.apply(progress);
                finish(owner, progress, () -> done.accept(result), () -> discard.accept(result));
              } catch (RuntimeException | Error failure) {
                finish(owner, progress, () -> failed.accept(explain(failure)), () -> {});
              }
            })
        .schedule();
  }

  /** Its outcome is still heard when the case closes under it, since the user awaits the file. */
  public void runExport(
      Path file, Function<Progress, String> work, Consumer<String> done, Consumer<String> failed) {
    run(new Export(file), work, done, failed);
  }

  private void finish(Object owner, Progress progress, Runnable wanted, Runnable unwanted) {
    uiThread.execute(
        () -> {
          own.remove(progress);
          (running.remove(owner, progress) ? wanted : unwanted).run();
        });
  }

  private static String explain(Throwable failure) {
    if (failure instanceof InputException || failure instanceof CancellationException) {
      return String.valueOf(failure.getMessage());
    }
    return failure instanceof OutOfMemoryError
        ? "Out of memory. Start with more, for example with BATCHSCOPE_JAVA_OPTS=-Xmx2g."
        : "Internal error: " + failure;
  }

  /** Of the tasks that have a name, the one that has run longest. */
  public Optional<Progress.Status> status() {
    return running.values().stream()
        .map(Progress::status)
        .filter(status -> !status.task().isEmpty())
        .findFirst();
  }

  public boolean isIdle() {
    return running.isEmpty();
  }

  /** Asks every task to stop. Each owner hears of it as a failure. */
  public void interruptAll() {
    running.values().forEach(Progress::cancel);
  }

  /** Stops an owner's task without a word to it. */
  public void cancel(Object owner) {
    Progress progress = running.remove(owner);
    if (progress != null) {
      progress.cancel();
    }
  }

  public void cancelAll() {
    interruptAll();
    running.keySet().removeIf(owner -> !(owner instanceof Export));
  }
}
