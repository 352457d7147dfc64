package dev.batchscope.analysis.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.analysis.model.LogSizes;
import dev.batchscope.analysis.model.SystemReleases;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/**
 * Starts the headline: which system and release wrote the input, what time it covers, and how much
 * it holds.
 */
@Component
public final class HeadlineAnalyzer implements TableAnalyzer {
  @Override
  public String id() {
    return "headline";
  }

  @Override
  public int rank() {
    return -1;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    Map<String, List<Log>> bySystem =
        opened.logs().stream()
            .collect(groupingBy(Log::system, LinkedHashMap::new, Collectors.toList()));
    bySystem.forEach(
        (system, logs) ->
            result
                .say(origin(system, logs, opened))
                .say(
                    volume(
                        logs.stream().map(log -> LogSizes.of(opened, log, progress)).toList(),
                        options)));
    List<Store> stores = opened.newestStores();
    if (opened.logs().isEmpty()) {
      result.say(withoutLogs(stores, opened));
    }
    state(stores).ifPresent(result::say);
    return result.build();
  }

  private static String origin(String system, List<Log> logs, Case opened) {
    boolean one = logs.size() == 1;
    String which =
        logs.size() < opened.logs().size()
            ? Words.number(logs.size()) + " of the logs"
            : one ? "this log" : "these logs";
    return SystemReleases.of(system, opened).describe()
        + " wrote "
        + which
        + logs.stream()
            .flatMap(log -> LogTimes.of(opened, log).span().stream())
            .reduce(Span::and)
            .map(span -> (one ? ", which covers " : ", which cover ") + span.describe())
            .orElse("")
        + "."
        + (logs.stream().allMatch(Log::isDerived)
            ? (one ? " It was" : " They were") + " unpacked from the records of another log."
            : "");
  }

  private static String volume(List<LogSizes> logs, Options options) {
    LogSizes fullest =
        Collections.max(
            logs,
            Comparator.comparingDouble(
                sizes -> sizes.largestShareOf(options.limitOf(sizes.log()))));
    Limit limit = options.limitOf(fullest.log());
    long batches = logs.stream().mapToLong(sizes -> sizes.batchBytes().count()).sum();
    String holder =
        logs.size() == 1
            ? fullest.log().name() + " holds "
            : "The " + Words.number(logs.size()) + " logs hold ";
    if (batches == 0) {
      return holder + "no records.";
    }
    return holder
        + Words.count(logs.stream().mapToLong(sizes -> sizes.recordBytes().count()).sum(), "record")
        + " in "
        + Words.count(batches, "batch")
        + (logs.stream().allMatch(sizes -> sizes.log().sizesExact()) ? " (" : " (an estimated ")
        + Bytes.rounded(logs.stream().mapToLong(sizes -> sizes.batchBytes().sum()).sum())
        + "). The largest batch takes "
        + Words.percent(fullest.largestShareOf(limit))
        + " of the limit of "
        + limit.describe()
        + ".";
  }

  private static String withoutLogs(List<Store> stores, Case opened) {
    if (stores.isEmpty()) {
      return "The input holds "
          + (opened.dumps().isEmpty()
              ? "no record log or state."
              : Words.count(opened.dumps().size(), "dump")
                  + " from a running system, and no log or state.");
    }
    Set<Optional<String>> systems =
        stores.stream().map(store -> store.subject().id(Subject.SYSTEM)).collect(toSet());
    return systems
        .iterator()
        .next()
        .filter(system -> systems.size() == 1)
        .map(
            system ->
                SystemReleases.of(system, opened).describe()
                    + " wrote "
                    + (stores.size() == 1
                        ? "this state"
                        : "these " + Words.count(stores.size(), "state"))
                    + ". The input holds no log.")
        .orElse(
            "The input holds " + Words.count(stores.size(), "key-value store") + ", and no log.");
  }

  private static Optional<String> state(List<Store> stores) {
    List<Store.Family> families =
        stores.stream()
            .flatMap(store -> store.families().stream())
            .filter(Store.Family::isState)
            .toList();
    return families.stream()
        .max(Comparator.comparingLong(Store.Family::bytes))
        .map(
            largest ->
                "The state holds "
                    + Words.count(families.stream().mapToLong(Store.Family::keys).sum(), "key")
                    + " ("
                    + Bytes.rounded(families.stream().mapToLong(Store.Family::bytes).sum())
                    + "). Its largest column family is "
                    + largest.name()
                    + ".");
  }
}
