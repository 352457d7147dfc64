package dev.batchscope.zeebe.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** Searches the later part of a log, without reading what lies before. */
public final class Rows {
  private Rows() {}

  /** The rows of the wanted kinds, from a row on. */
  public static LongStream from(Log log, long first, Predicate<Kind> wanted, Progress progress) {
    Records records = log.records();
    if (first == 0 || records.kinds().stream().noneMatch(wanted)) {
      return records.rowsOf(wanted, progress);
    }
    boolean[] matches = records.kindsThat(wanted);
    return LongStream.range(first, records.count())
        .filter(
            row -> {
              progress.check();
              return matches[records.kindId(row)];
            });
  }
}
