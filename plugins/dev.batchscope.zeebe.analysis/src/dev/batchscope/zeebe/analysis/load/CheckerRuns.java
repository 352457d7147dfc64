package dev.batchscope.zeebe.analysis.load;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.zeebe.engine.Checker;
import dev.batchscope.zeebe.engine.Timeline;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Follows a log's waiting and backlog, and ties clients' waits to the checker run ahead of them.
 */
final class CheckerRuns implements Timeline.Listener {
  static final int LEAST_ENTRIES = 100;
  private static final int MOST_RUNS = 10_000;

  /**
   * A batch that comes before the last one is worked off, or this soon after, belongs to its run.
   * Timers that come due one by one are scanned at least 100 ms apart.
   */
  private static final long SAME_RUN_MILLIS = 50;

  static final class Burst {
    final Checker checker;
    final long position;
    final long time;

    /** How long commands had been waiting with nothing processed, which bounds a blocking scan. */
    final long pauseMillis;

    long lastPosition;
    long entries;
    long workedOffTime = Long.MAX_VALUE;
    long endTime = Long.MAX_VALUE;
    long longestWait;

    Burst(Checker checker, long position, long time, long pauseMillis) {
      this.checker = checker;
      this.position = position;
      this.time = time;
      this.pauseMillis = pauseMillis;
    }
  }

  final Peaks waits;
  final Peaks backlog;
  final List<Burst> bursts = new ArrayList<>();
  final long[] commandsPerBatch = new long[Integer.SIZE];
  long longestWait;
  long largestBacklog;

  private final ZeebeLog log;
  private final Batches batches;
  private final Records records;
  private final ZeebeRecords details;
  private final Map<Checker, Burst> latest = new EnumMap<>(Checker.class);
  private long waitingSince = -1;

  CheckerRuns(ZeebeLog log) {
    this.log = log;
    batches = log.batches();
    records = log.records();
    details = log.details();
    waits = new Peaks((double) records.time(0), (double) records.time(records.count() - 1));
    backlog = new Peaks((double) records.time(0), (double) records.time(records.count() - 1));
  }

  @Override
  public void batch(long batch, long position, long time, long waiting) {
    long first = batches.firstRow(batch);
    long cause = records.cause(first);
    backlog.add((double) time, (double) waiting, position);
    largestBacklog = Math.max(largestBacklog, waiting);
    if (cause >= 0) {
      int commands = 1;
      for (long row = first, end = batches.endRow(batch); row < end; row++) {
        commands += details.isProcessed(row) ? 1 : 0;
      }
      commandsPerBatch[Integer.SIZE - Integer.numberOfLeadingZeros(commands - 1)]++;
      for (Burst burst : latest.values()) {
        if (cause >= burst.lastPosition) {
          burst.workedOffTime = Math.min(burst.workedOffTime, time);
        }
        if (cause > burst.lastPosition) {
          burst.endTime = Math.min(burst.endTime, time);
        }
      }
    } else if (!details.isClientCommand(first)) {
      Checker.writing(records.kind(first))
          .ifPresent(checker -> add(checker, batch, position, time));
    }
    waitingSince = waiting == 0 ? -1 : cause >= 0 || waitingSince < 0 ? time : waitingSince;
  }

  private void add(Checker checker, long batch, long position, long time) {
    Burst burst = latest.get(checker);
    if (burst == null || time - SAME_RUN_MILLIS > burst.workedOffTime) {
      burst =
          new Burst(
              checker, position, time, waitingSince < 0 ? 0 : Math.max(0, time - waitingSince));
      latest.put(checker, burst);
    }
    long first = batches.firstRow(batch);
    long before = burst.entries;
    burst.entries +=
        records.kind(first).type().equals("MESSAGE_BATCH")
            ? log.frame(first).value().get("messageKeys").members().size()
            : batches.records(batch);
    burst.lastPosition = position + batches.records(batch) - 1;
    burst.workedOffTime = Long.MAX_VALUE;
    burst.endTime = Long.MAX_VALUE;
    if (before < LEAST_ENTRIES && burst.entries >= LEAST_ENTRIES && bursts.size() < MOST_RUNS) {
      bursts.add(burst);
    }
  }

  @Override
  public void waited(long position, long sentAt, long millis) {
    waits.add((double) sentAt, (double) millis, position);
    longestWait = Math.max(longestWait, millis);
    for (Burst burst : latest.values()) {
      if (position > burst.position && sentAt <= burst.endTime) {
        burst.longestWait = Math.max(burst.longestWait, millis);
      }
    }
  }
}
