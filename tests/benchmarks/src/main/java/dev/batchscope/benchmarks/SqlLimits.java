package dev.batchscope.benchmarks;

import dev.batchscope.core.Progress;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.app.Sql;
import dev.batchscope.core.cache.Cache;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.plugin.PluginBundle;
import dev.batchscope.core.plugin.PluginFolder;
import dev.batchscope.core.service.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Measures what a stopwatch around the process cannot: the memory of a query, and how soon a cancel
 * takes effect.
 */
public final class SqlLimits {
  private static final String ENDLESS =
      "SELECT count(*) FROM records a, records b WHERE a.bytes * b.bytes % 7 = 3";

  private SqlLimits() {}

  /** The arguments are the input and the query. */
  public static void main(String[] arguments) throws IOException {
    var services =
        new Services(PluginBundle.extensionsOf(PluginBundle.onClassPath(), PluginFolder.ofUser()));
    try (Case opened =
        services.open(
            List.of(Path.of(arguments[0])), Cache.ofUser(), Options.DEFAULTS, new Progress())) {
      new Sql(services)
          .run(
              arguments[1],
              opened,
              Options.DEFAULTS,
              new Progress(),
              answer -> answer.rows().toList());
      Files.readAllLines(Path.of("/proc/self/status")).stream()
          .filter(line -> line.startsWith("VmHWM"))
          .forEach(
              line ->
                  System.out.println(
                      "  => peak memory of the process: "
                          + Long.parseLong(line.replaceAll("\\D", "")) / 1024
                          + " MiB"));
      for (int delay : List.of(200, 1000, 5000)) {
        System.out.println(
            "  => a cancel after "
                + delay
                + " ms takes: "
                + cancelMillis(new Sql(services), opened, delay)
                + " ms");
      }
    }
  }

  private static long cancelMillis(Sql sql, Case opened, int delay) {
    var progress = new Progress();
    var cancelled = new AtomicLong();
    CompletableFuture.delayedExecutor(delay, TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              cancelled.set(System.nanoTime());
              progress.cancel();
            });
    try {
      sql.run(ENDLESS, opened, Options.DEFAULTS, progress, answer -> answer.rows().toList());
      throw new IllegalStateException("The query ended before it was cancelled.");
    } catch (CancellationException expected) {
      return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - cancelled.get());
    }
  }
}
