package dev.batchscope.core;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Runs independent pieces of work on all cores. */
public final class Parallel {
  /** Each worker holds read buffers, so their number is bounded on very large machines too. */
  private static final int MAX_WORKERS = 8;

  private Parallel() {}

  /** Results come in the order of their numbers. No worker outlives the call, even on failure. */
  public static <T> List<T> map(int count, IntFunction<T> work) {
    if (count == 1) {
      return List.of(work.apply(0));
    }
    int workers = Math.min(MAX_WORKERS, Runtime.getRuntime().availableProcessors());
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    var failed = new AtomicBoolean();
    try {
      List<CompletableFuture<Optional<T>>> results =
          IntStream.range(0, count)
              .mapToObj(
                  number ->
                      CompletableFuture.supplyAsync(
                          () -> unlessFailed(failed, () -> work.apply(number)), pool))
              .toList();
      CompletableFuture.allOf(results.toArray(CompletableFuture<?>[]::new)).join();
      return results.stream().map(result -> result.join().orElseThrow()).toList();
    } catch (CompletionException wrapped) {
      throw ExceptionUtils.<RuntimeException>asRuntimeException(requireNonNull(wrapped.getCause()));
    } finally {
      pool.shutdown();
    }
  }

  private static <T> Optional<T> unlessFailed(AtomicBoolean failed, Supplier<T> work) {
    if (failed.get()) {
      return Optional.empty();
    }
    try {
      return Optional.of(work.get());
    } catch (RuntimeException | Error failure) {
      failed.set(true);
      throw failure;
    }
  }
}
