package dev.batchscope.zeebe.engine.sim;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Records;
import dev.batchscope.replay.Run;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Names;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.PrimitiveIterator;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** What all runs on a log share: which batch answers which command, the costs, the overflows. */
final class Workload implements AutoCloseable {
  private static final Layout ANSWERS = new Layout("answers");
  private static final Column COMMAND_ROW = ANSWERS.column("commandRow");
  private static final Column BATCH = ANSWERS.column("batch");

  /** A longer gap between two results is a pause or a restart, not work. */
  private static final long LONGEST_GAP_MILLIS = 10_000;

  final ZeebeLog log;
  final Costs costs;

  /** By the row of the command that overflowed. */
  final Long2ObjectMap<Overflow> overflows = new Long2ObjectOpenHashMap<>();

  int mostCommandsSeen = 1;
  long provenLimit;

  private final Index answers;
  private final ColumnReader commandRows;
  private final ColumnReader answerBatches;

  Workload(Run unchanged) {
    log = (ZeebeLog) unchanged.log();
    Overflow.in(log, unchanged.progress())
        .filter(
            overflow ->
                overflow.commandRow() >= 0
                    && overflow.commandRow() < overflow.row()
                    && overflow.trace() != Overflow.Trace.JOB_INCIDENT)
        .forEach(overflow -> overflows.putIfAbsent(overflow.commandRow(), overflow));
    var fit = new CostFit();
    answers =
        unchanged
            .opened()
            .cache()
            .scratchIndex(
                index -> {
                  try (IndexPart part = index.part(0)) {
                    scan(part.table(ANSWERS), fit, unchanged.progress());
                  }
                });
    commandRows = answers.reader(COMMAND_ROW);
    answerBatches = answers.reader(BATCH);
    costs = fit.result();
  }

  /** The batch that answers the command in a row, or -1. */
  long answerTo(long commandRow) {
    long place = commandRows.floor(commandRow);
    return place >= 0 && commandRows.get(place) == commandRow ? answerBatches.get(place) : -1;
  }

  /** Tells, for batches in ascending order, whether each answers a command of this log. */
  LongPredicate answerTest() {
    PrimitiveIterator.OfLong all =
        LongStream.range(0, answers.rows(ANSWERS)).map(answers.reader(BATCH)::get).iterator();
    long[] next = {-1};
    return batch -> {
      while (next[0] < batch && all.hasNext()) {
        next[0] = all.nextLong();
      }
      return next[0] == batch;
    };
  }

  private void scan(TableWriter table, CostFit fit, Progress progress) {
    Batches batches = log.batches();
    Records records = log.records();
    Records causes = log.records();
    ZeebeRecords details = log.details();
    long lastCommand = -1;
    long previous = -1;
    int previousCommands = 0;
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      provenLimit =
          Math.max(provenLimit, batches.wasChecked(batch) ? batches.neededLimit(batch) : 0);
      long first = batches.firstRow(batch);
      long command = records.cause(first) < 0 ? -1 : causes.rowOf(records.cause(first));
      // Commands are answered in order. A result that breaks it is replayed as it stands.
      if (command <= lastCommand
          || command >= first
          || !causes.kind(command).role().equals(Names.COMMAND)
          || details.isProcessed(command)) {
        continue;
      }
      table.set(COMMAND_ROW, command);
      table.set(BATCH, batch);
      table.endRow();
      long gap = previous < 0 ? -1 : records.time(first) - records.time(batches.firstRow(previous));
      if (gap >= 0
          && gap <= LONGEST_GAP_MILLIS
          && command < batches.firstRow(previous)
          && batches.epoch(previous) == batches.epoch(batch)) {
        fit.addGap(previousCommands, batches.bytes(previous), gap);
      } else if (command == first - 1 && details.isClientCommand(command)) {
        fit.addDelay(records.time(first) - causes.time(command));
      }
      previousCommands = 1;
      for (long row = first, end = batches.endRow(batch); row < end; row++) {
        previousCommands += details.isProcessed(row) ? 1 : 0;
      }
      mostCommandsSeen = Math.max(mostCommandsSeen, previousCommands);
      previous = batch;
      lastCommand = command;
    }
  }

  @Override
  public void close() {
    answers.close();
  }
}
