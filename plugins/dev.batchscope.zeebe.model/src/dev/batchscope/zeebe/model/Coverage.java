package dev.batchscope.zeebe.model;

import dev.batchscope.core.Bisection;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.zeebe.model.data.PartitionData;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * What the inputs hold of a partition's history, and so what the absence of a record proves.
 *
 * @param span from the log's first record to its last, or empty without a log
 * @param stateTime the time that the state is of, if the log holds that moment
 * @param statePosition the last command whose results the state holds, or 0 without any
 * @param firstUnbrokenRow the row after the log's last gap. What has no answer before it may have
 *     one in the gap.
 * @param firstRowAfterState the first unbroken row whose event the state does not hold
 * @param lacksHistory whether records are missing between the log and the state, or else the
 *     partition's start
 * @param isComplete false for an export that leaves records out
 * @param kinds those of the log's records
 */
public record Coverage(
    Optional<Span> span,
    OptionalLong stateTime,
    long statePosition,
    long firstUnbrokenRow,
    long firstRowAfterState,
    boolean lacksHistory,
    boolean isComplete,
    List<Kind> kinds) {
  static Coverage of(PartitionData data) {
    long statePosition =
        Math.max(0, data.store().map(ZeebeStore::lastProcessedPosition).orElse(0L));
    if (data.log().isEmpty()) {
      return new Coverage(
          Optional.empty(), OptionalLong.empty(), statePosition, 0, 0, false, true, List.of());
    }
    ZeebeLog log = data.log().get();
    Records records = log.records();
    long stateRow =
        data.store().map(state -> records.rowOf(state.lastProcessedPosition())).orElse(-1L);
    // An export leaves kinds of records out rather than stretches of time, so it has no gap.
    long unbroken = log.sizesExact() ? rowAfterLastGap(records) : 0;
    return new Coverage(
        Optional.of(new Span(records.time(0), records.time(records.count() - 1))),
        stateRow < 0 ? OptionalLong.empty() : OptionalLong.of(records.time(stateRow)),
        statePosition,
        unbroken,
        rowAfter(statePosition, unbroken, records),
        records.position(unbroken) > statePosition + 1,
        log.isComplete(),
        records.kinds());
  }

  /** The results of a command follow it at some distance, in the order of the commands. */
  private static long rowAfter(long statePosition, long unbroken, Records records) {
    long row = Math.max(unbroken, records.rowAtOrBefore(statePosition) + 1);
    while (statePosition > 0 && row < records.count() && records.cause(row) <= statePosition) {
      row++;
    }
    return row;
  }

  private static long rowAfterLastGap(Records records) {
    long last = records.count() - 1;
    long skipped = records.position(last) - last;
    return Bisection.largest(last, row -> records.position(row) - row < skipped).orElse(-1) + 1;
  }

  /** The time of the log's last record, which is the present for every age. */
  public OptionalLong endTime() {
    return span.stream().mapToLong(Span::to).findFirst();
  }

  /**
   * Why the log might not hold such records although they were written. Exporters are usually set
   * to leave out commands, rejections, jobs and their activations.
   */
  public Optional<String> omits(String nouns, Predicate<Kind> needed) {
    return isComplete || kinds.stream().anyMatch(needed)
        ? Optional.empty()
        : Optional.of(
            "The export leaves records out, and has no " + nouns + ". Ask for the log segments.");
  }

  /** From a time to the end of the log, which must be there. */
  public Span untilEnd(long time) {
    long end = span.orElseThrow().to();
    return new Span(Math.min(time, end), end);
  }

  /**
   * From a row to the end of the log. With a negative row it is the least age of something that
   * only the state holds, which is not known where the state is newer than the log.
   */
  public Optional<Span> since(Records records, long row) {
    boolean isFromBefore = stateTime.isPresent() || firstRowAfterState < records.count();
    return row < 0 && !isFromBefore
        ? Optional.empty()
        : Optional.of(untilEnd(records.time(row < 0 ? firstUnbrokenRow : row)));
  }
}
