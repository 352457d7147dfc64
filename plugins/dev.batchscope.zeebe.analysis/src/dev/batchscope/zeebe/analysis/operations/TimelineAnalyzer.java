package dev.batchscope.zeebe.analysis.operations;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.Pushes;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Leader changes, gaps in client traffic and backups, and the last record of each kind. */
@Component(service = Analyzer.class)
public final class TimelineAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "checkpoint-incomplete";
  private static final long LEAST_GAP_MILLIS = 10_000;
  private static final int GAP_TIMES_USUAL = 50;
  private static final long AROUND_MILLIS = 10_000;
  private static final long SPIKE_MILLIS = 200;

  /** Rows between two looks at the segment number, which is slow to ask for every row. */
  private static final int SEGMENT_STRIDE = 1024;

  private static final int MOST_EVENTS = 200;
  private static final int MOST_CHECKPOINTS = 10_000;

  private record Happening(String log, long time, String what, String detail, Ref place) {}

  private record Last(String log, Kind kind, long time, long position) {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 19;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<ZeebeLog> logs =
        opened.logs(ZeebeLog.class).stream().filter(log -> log.records().count() > 0).toList();
    List<Happening> all = new ArrayList<>();
    List<Last> lasts = new ArrayList<>();
    Map<Long, Map<String, Long>> checkpoints = new TreeMap<>();
    for (ZeebeLog log : logs) {
      addLeadersAndGaps(log, all, progress);
      addSlowSegmentStarts(log, all);
      addCheckpoints(log, all, checkpoints, progress);
      addLasts(log, lasts, progress);
    }
    Result.Builder result =
        Needs.log(opened, ID)
            .addUnlessEmpty(
                new TableOf<Happening>("timeline", "Leader changes, gaps and backups")
                    .time("time", "Time (UTC)", Happening::time)
                    .text("log", "Log", Happening::log)
                    .text("event", "Event", Happening::what)
                    .text("detail", "Detail", Happening::detail)
                    .leadingTo(Happening::place)
                    .of(
                        all.stream()
                            .sorted(Comparator.comparingLong(Happening::time))
                            .limit(MOST_EVENTS)
                            .toList())
                    .withNote(
                        all.size() > MOST_EVENTS ? "These are the first " + MOST_EVENTS + "." : ""))
            .addUnlessEmpty(
                new TableOf<Last>("lastRecords", "The last record of each kind")
                    .text("log", "Log", Last::log)
                    .text("record", "Record", last -> last.kind().label())
                    .time("time", "Time (UTC)", Last::time)
                    .position("position", "Position", Last::position)
                    .leadingTo(last -> new Ref.ToRecord(last.log(), last.position()))
                    .of(lasts));
    checkpoints.forEach((id, times) -> incomplete(id, times, logs).ifPresent(result::add));
    if (!checkpoints.isEmpty() && logs.size() == 1) {
      result.notChecked(
          ID, "A backup needs its checkpoint on every partition. Ask for the logs of all.");
    }
    return result.build();
  }

  private static void addLeadersAndGaps(ZeebeLog log, List<Happening> all, Progress progress) {
    Batches batches = log.batches();
    Records records = log.records();
    ZeebeRecords details = log.details();
    LongSummaryStatistics pushes =
        records
            .rowsOf(kind -> kind.is("JOB_BATCH", "ACTIVATED"), progress)
            .filter(Pushes.test(log))
            .summaryStatistics();
    long clients = 0;
    long lastClient = -1;
    for (long batch = 0; batch < batches.count() && all.size() < 10 * MOST_EVENTS; batch++) {
      progress.check();
      long row = batches.firstRow(batch);
      if (batch > 0 && batches.epoch(batch) != batches.epoch(batch - 1)) {
        String push =
            pushes.getMin() >= row
                ? ""
                : pushes.getMax() >= row
                    ? "; job push resumed"
                    : "; job push did not resume in this log";
        all.add(
            new Happening(
                log.name(),
                records.time(row),
                "leader change",
                "term " + batches.epoch(batch) + push,
                log.refTo(records.position(row))));
      }
      if (details.isClientCommand(row)) {
        long gap = lastClient < 0 ? 0 : records.time(row) - records.time(lastClient);
        if (gap >= LEAST_GAP_MILLIS
            && clients >= GAP_TIMES_USUAL
            && gap >= GAP_TIMES_USUAL * (records.time(lastClient) - records.time(0)) / clients) {
          boolean sameLeader = batches.epoch(batches.ofRow(lastClient)) == batches.epoch(batch);
          all.add(
              new Happening(
                  log.name(),
                  records.time(lastClient),
                  "gap in client traffic",
                  Words.duration((double) gap)
                      + (sameLeader ? ", with no leader change" : ", across a leader change"),
                  log.refTo(records.position(row))));
        }
        clients++;
        lastClient = row;
      }
    }
  }

  /** Creating a segment can stall the log, which shows as a spike that falls on the boundary. */
  private static void addSlowSegmentStarts(ZeebeLog log, List<Happening> all) {
    Records records = log.records();
    for (long row = 1; row < records.count(); row += SEGMENT_STRIDE) {
      long end = Math.min(records.count() - 1, row + SEGMENT_STRIDE - 1);
      if (log.segmentOf(end) != log.segmentOf(row - 1)) {
        LongStream.rangeClosed(row, end)
            .filter(first -> log.segmentOf(first) != log.segmentOf(first - 1))
            .forEach(
                first -> {
                  long waited =
                      LongStream.range(first, Math.min(records.count(), first + SEGMENT_STRIDE))
                          .filter(result -> records.rowOf(records.cause(result)) >= 0)
                          .map(
                              result ->
                                  records.time(result)
                                      - records.time(records.rowOf(records.cause(result))))
                          .findFirst()
                          .orElse(0);
                  if (waited >= SPIKE_MILLIS) {
                    all.add(
                        new Happening(
                            log.name(),
                            records.time(first),
                            "new segment",
                            "a command waited " + Words.duration((double) waited) + " here",
                            log.refTo(records.position(first))));
                  }
                });
      }
    }
  }

  private static void addCheckpoints(
      ZeebeLog log,
      List<Happening> all,
      Map<Long, Map<String, Long>> checkpoints,
      Progress progress) {
    Records records = log.records();
    long[] rows =
        records
            .rowsOf(kind -> kind.is("CHECKPOINT", "CREATED"), progress)
            .limit(MOST_CHECKPOINTS)
            .toArray();
    for (int number = 0; number < rows.length; number++) {
      long row = rows[number];
      long id = log.frame(row).value().get("id").number();
      checkpoints.computeIfAbsent(id, unused -> new HashMap<>()).put(log.name(), records.time(row));
      // One more than is shown, so that the table says that it is cut.
      if (number <= MOST_EVENTS) {
        all.add(
            new Happening(
                log.name(),
                records.time(row),
                "checkpoint " + id,
                Words.number(rate(records, row, -1))
                    + " records/s in the 10 s before, "
                    + Words.number(rate(records, row, 1))
                    + " after",
                log.refTo(records.position(row))));
      }
    }
  }

  /** Records a second on one side of a row, over as much of the usual span as the log covers. */
  private static long rate(Records records, long row, int step) {
    long time = records.time(row);
    long covered = Math.abs(records.time(step < 0 ? 0 : records.count() - 1) - time);
    long count =
        LongStream.iterate(
                row,
                other ->
                    other >= 0
                        && other < records.count()
                        && Math.abs(records.time(other) - time) <= AROUND_MILLIS,
                other -> other + step)
            .count();
    return count * 1000 / Math.max(1000, Math.min(covered, AROUND_MILLIS));
  }

  private static void addLasts(ZeebeLog log, List<Last> lasts, Progress progress) {
    Records records = log.records();
    var seen = new BitSet();
    int missing = records.kinds().size() - 1;
    for (long row = records.count() - 1; row >= 0 && missing > 0; row--) {
      progress.check();
      if (!seen.get(records.kindId(row))) {
        seen.set(records.kindId(row));
        missing--;
        lasts.add(
            new Last(log.name(), records.kind(row), records.time(row), records.position(row)));
      }
    }
  }

  /** Only a log that covers the time around a checkpoint can be blamed for lacking it. */
  private static Optional<Finding> incomplete(
      long id, Map<String, Long> times, List<ZeebeLog> logs) {
    long time = Collections.min(times.values());
    List<String> lacking =
        logs.stream()
            .filter(log -> !times.containsKey(log.name()))
            .filter(
                log -> {
                  Records records = log.records();
                  return (records.position(0) == 1 || records.time(0) < time - AROUND_MILLIS)
                      && records.time(records.count() - 1) > time + AROUND_MILLIS;
                })
            .map(Log::name)
            .toList();
    return lacking.stream()
        .findFirst()
        .map(
            first ->
                Finding.of(
                        ID,
                        Severity.WARNING,
                        "Checkpoint "
                            + id
                            + " of "
                            + Words.time(time)
                            + " UTC is missing on "
                            + String.join(", ", lacking)
                            + ".")
                    .explanation(
                        "A backup can be restored only when every partition took its checkpoint. Whether the others were stored is not in the log.")
                    .remedy("Take a new backup with a higher id once all partitions have a leader.")
                    .threshold(
                        "The log covers " + Words.duration(AROUND_MILLIS) + " before and after it.")
                    .build());
  }
}
