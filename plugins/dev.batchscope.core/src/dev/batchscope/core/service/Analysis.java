package dev.batchscope.core.service;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Skipped;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Runs every analyzer on a case and joins the results. */
final class Analysis {
  /** Scripts rely on these members, whichever analyzers are installed or apply. */
  private static final List<String> PROMISED_LISTS =
      List.of("logs", "stores", "duplicates", "jobStreams");

  private Analysis() {}

  static Result run(List<Analyzer> analyzers, Case opened, Options options, Progress progress) {
    var cache = new ResultCache(analyzers, opened, options);
    return cache
        .read()
        .orElseGet(
            () -> {
              var failed = new AtomicBoolean();
              Result result = runAll(analyzers, opened, options, progress, failed);
              // The cause of a failure, such as a full disk, may pass.
              if (!failed.get()) {
                cache.write(result);
              }
              return result;
            });
  }

  private static Result runAll(
      List<Analyzer> analyzers,
      Case opened,
      Options options,
      Progress progress,
      AtomicBoolean failed) {
    progress.begin("Analyzing");
    Result.Builder all = Result.builder();
    PROMISED_LISTS.forEach(name -> all.section(name, Value.items(List.of())));
    Parallel.map(
            analyzers.size(),
            number -> runOne(analyzers.get(number), opened, options, progress, failed))
        .forEach(all::addAll);
    Table skipped =
        new TableOf<Skipped>("skipped", "Passed over")
            .text("input", "Input", Skipped::input)
            .text("reason", "Reason", Skipped::reason)
            .of(opened.skipped());
    return all.addUnlessEmpty(skipped).section("skipped", skipped.toValue()).build();
  }

  private static Result runOne(
      Analyzer analyzer, Case opened, Options options, Progress progress, AtomicBoolean failed) {
    try {
      return analyzer.analyze(opened, options, progress).about(analyzer.topic());
    } catch (CancellationException cancelled) {
      throw cancelled;
    } catch (InputException failure) {
      failed.set(true);
      return Result.builder()
          .notChecked(analyzer.id(), String.valueOf(failure.getMessage()))
          .build();
    } catch (RuntimeException failure) {
      failed.set(true);

      // The message is left out, because it might quote customer data.
      String place =
          Stream.of(failure.getStackTrace())
              .filter(frame -> frame.getClassName().startsWith("dev.batchscope."))
              .findFirst()
              .map(frame -> " at " + frame)
              .orElse("");
      return Result.builder()
          .notChecked(
              analyzer.id(),
              "The analyzer failed with " + failure.getClass().getSimpleName() + place + ".")
          .build();
    }
  }
}
