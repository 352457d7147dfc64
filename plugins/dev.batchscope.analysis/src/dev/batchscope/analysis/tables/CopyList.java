package dev.batchscope.analysis.tables;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.analysis.model.DuplicateGroup;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Origin;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Lists the records that hold one payload. */
public final class CopyList {
  private static final int MAX_ROWS = 1000;

  private record Copy(
      String log, long position, Kind kind, String payload, Origin origin, long batch, long time) {}

  private CopyList() {}

  public static Table of(Excerpt excerpt, DuplicateGroup group, Progress progress) {
    long hash = group.first().source().payloads().hashLow(group.first().payload());
    List<Copy> copies = new ArrayList<>();
    for (Log log : excerpt.logs()) {
      Payloads payloads = log.payloads();
      Records records = log.records();
      Batches batches = log.batches();
      for (long payload = 0; payload < payloads.count() && copies.size() < MAX_ROWS; payload++) {
        progress.check();
        long row = payloads.hashLow(payload) == hash ? payloads.holder(payload) : -1;
        if (row >= 0 && excerpt.times().contains(records.time(row))) {
          copies.add(
              new Copy(
                  log.name(),
                  records.position(row),
                  records.kind(row),
                  payloads.label(payload),
                  payloads.origin(payload),
                  batches.ofRow(row),
                  records.time(row)));
        }
      }
    }
    Map<List<Object>, Long> byBatch =
        copies.stream()
            .collect(groupingBy(copy -> List.of(copy.log(), copy.batch()), Collectors.counting()));
    ToLongFunction<Copy> together =
        copy -> byBatch.getOrDefault(List.<Object>of(copy.log(), copy.batch()), 1L);
    return new TableOf<Copy>(
            "copies",
            copies.size() < MAX_ROWS
                ? "Its copies in the logs"
                : "Its first " + Words.number(MAX_ROWS) + " copies")
        .column(
            "mark",
            "",
            Unit.MARK,
            copy -> new Value.Text(together.applyAsLong(copy) > 1 ? Severity.WARNING.label() : ""))
        .text("log", "Log", Copy::log)
        .position("position", "Position", Copy::position)
        .text("record", "Record", copy -> copy.kind().title())
        .text(
            "origin",
            "Why",
            copy ->
                switch (copy.origin()) {
                  case SENT -> "sent";
                  case FETCHED -> "fetched";
                  case DERIVED -> "copied";
                })
        .position("batch", "Batch", copy -> copy.batch() + 1)
        .count("together", "Copies in it", together)
        .time("timestamp", "Time (UTC)", Copy::time)
        .text("payload", "As", Copy::payload)
        .leadingTo(copy -> new Ref.ToRecord(copy.log(), copy.position()))
        .of(copies);
  }
}
