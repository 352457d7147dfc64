package dev.batchscope.core.browse;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Span;
import java.util.List;
import java.util.Optional;

/** The part of a case that is looked at: some of its logs, within a range of time. */
public record Excerpt(List<Log> logs, Range times) {
  public static Excerpt whole(Case opened) {
    return new Excerpt(opened.logs(), Range.ALL);
  }

  public Excerpt within(Range range) {
    return new Excerpt(logs, range);
  }

  /** Without the logs that were unpacked from others, whose bytes would count twice. */
  public Excerpt withoutDerived() {
    return logs.stream().allMatch(Log::isDerived)
        ? this
        : new Excerpt(logs.stream().filter(log -> !log.isDerived()).toList(), times);
  }

  /** From the earliest record of the logs to the latest, whatever the range is. */
  public Optional<Span> extent(Case opened) {
    return logs.stream().flatMap(log -> LogTimes.of(opened, log).span().stream()).reduce(Span::and);
  }

  /** {@code partition-1}, or {@code 3 logs}. */
  public String name() {
    return logs.size() == 1 ? logs.get(0).name() : Words.count(logs.size(), "log");
  }
}
