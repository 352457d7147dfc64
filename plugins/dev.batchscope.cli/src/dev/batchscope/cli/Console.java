package dev.batchscope.cli;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Where a command writes: results to {@code out}, and everything else to {@code err}.
 *
 * @param showsProgress whether {@code err} is a terminal
 * @param verbose whether to say how long each piece of work took
 */
public record Console(Writer out, PrintWriter err, boolean showsProgress, boolean verbose) {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final long TICK_MILLIS = 250;

  public Console(Writer out, PrintWriter err, boolean showsProgress) {
    this(out, err, showsProgress, false);
  }

  Console verboseIf(boolean asked) {
    return new Console(out, err, showsProgress, asked);
  }

  /** A reader that has had enough, such as {@code head}, does not change the exit status. */
  void print(String text) throws IOException {
    try {
      out.write(text);
      out.flush();
    } catch (IOException failure) {
      if (!isClosedPipe(failure)) {
        throw failure;
      }
    }
  }

  /** Only the system's message tells it from other failures. */
  static boolean isClosedPipe(IOException failure) {
    return String.valueOf(failure.getMessage()).toLowerCase(Locale.ROOT).contains("broken pipe");
  }

  void warn(String message) {
    err.println("batchscope: " + message.lines().map(Words::printable).collect(joining("\n")));
  }

  /** Does some work, with a line of progress that is gone afterwards. */
  <T> T working(String name, Function<Progress, T> work) {
    long start = System.nanoTime();
    T result = showsProgress ? withProgressLine(work) : work.apply(new Progress());
    if (verbose) {
      warn(name + " took " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms");
    }
    return result;
  }

  private <T> T withProgressLine(Function<Progress, T> work) {
    var progress = new Progress();
    var done = new CountDownLatch(1);
    CompletableFuture<Void> ticker = CompletableFuture.runAsync(() -> tick(progress, done));
    try {
      return work.apply(progress);
    } finally {
      done.countDown();
      ticker.join();
    }
  }

  private void tick(Progress progress, CountDownLatch done) {
    try {
      while (!done.await(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        String line = Words.printable(progress.status().describe());
        err.append(CLEAR_LINE)
            .append(line.length() < 80 ? line : "…" + line.substring(line.length() - 78))
            .flush();
      }
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
    err.append(CLEAR_LINE).flush();
  }
}
