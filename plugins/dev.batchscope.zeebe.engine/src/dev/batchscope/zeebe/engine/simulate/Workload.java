package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Records;
import dev.batchscope.replay.Run;
import dev.batchscope.zeebe.engine.rebuild.Overflow;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.history.PartitionCount;
import dev.batchscope.zeebe.model.history.StateAtPosition;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Release;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Optional;
import java.util.OptionalInt;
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

  /** The newest release that wrote the log, or the one that is assumed. */
  final BrokerVersion version;

  final boolean takesChildrenOneByOne;
  final Costs costs;

  /** The kind of each overflow, by the row of its command. */
  final Long2ObjectMap<String> overflowed = new Long2ObjectOpenHashMap<>();

  final RefusedSteps refusals;

  /** What the accepted batches of the partition's whole group prove. */
  final ProvenLimit proven;

  /** The charged size of the largest command that a client sent. */
  long largestRequest;

  /** The overflows that have no command here to be rebuilt from. */
  long overflowsLeftOut;

  int mostCommandsSeen = 1;

  /** The most commands in a batch that had room to spare, and yet left a follow-up for later. */
  private int mostCommandsBeforeDeferring;

  private int partitionCount;
  final Partition partition;
  private final Index answers;

  /** Which batch answers which command. Each thread takes its own. */
  record Answers(ColumnReader commandRows, ColumnReader batches) {
    /** The batch that answers the command in a row, or -1. */
    long to(long commandRow) {
      long place = commandRows.floor(commandRow);
      return place >= 0 && commandRows.get(place) == commandRow ? batches.get(place) : -1;
    }
  }

  Workload(Run unchanged) {
    log = (ZeebeLog) unchanged.log();
    version = Release.newestOf(log.versions()).orAssumed();
    // The closing event also tells those older releases that already do so.
    takesChildrenOneByOne =
        Changes.ONE_CHILD_PER_COMMAND.include(version)
            || log.records().kinds().stream()
                .anyMatch(
                    kind -> Role.EVENT.test(kind) && ProcessInstanceBatchValue.TYPE.test(kind));
    partition = Partition.of(unchanged.opened(), log, unchanged.progress()).orElseThrow();
    Overflow.in(partition).forEach(this::add);
    refusals = new RefusedSteps(unchanged, Optional.empty(), OptionalInt.empty());
    proven = SizeLimits.accepted(PartitionGroup.of(partition));
    var fit = new CostFit();
    answers =
        unchanged
            .opened()
            .cache()
            .scratchIndex(
                index -> {
                  try (IndexPart part = index.part(0)) {
                    scan(part.table(ANSWERS), fit, unchanged);
                  }
                });

    costs = fit.result();
  }

  private void add(Overflow overflow) {
    if (overflow.commandRow() >= 0
        && overflow.commandRow() < overflow.row()
        && overflow.trace() != Overflow.Trace.JOB_INCIDENT) {
      overflowed.put(overflow.commandRow(), overflow.kind().intern());
    } else {
      overflowsLeftOut++;
    }
  }

  /**
   * The broker's {@code maxCommandsInBatch}, as it is configured or else as far as the log shows
   * it.
   */
  long maxCommandsInForce() {
    return log.settings().number(KnownSetting.MAX_COMMANDS).stream()
        .filter(most -> most >= mostCommandsSeen)
        .findFirst()
        .orElseGet(this::maxCommandsShown);
  }

  private long maxCommandsShown() {
    return mostCommandsSeen == 1 || mostCommandsSeen == mostCommandsBeforeDeferring
        ? mostCommandsSeen
        : Math.max(Changes.DEFAULT_MAX_COMMANDS, mostCommandsSeen);
  }

  /** Whether the engine filled batches with children. */
  boolean fillsWithChildren() {
    return !takesChildrenOneByOne
        && log.records().kinds().stream().anyMatch(ProcessInstanceBatchValue.TYPE);
  }

  Answers answers() {
    return new Answers(answers.reader(COMMAND_ROW), answers.reader(BATCH));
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

  private void scan(TableWriter table, CostFit fit, Run unchanged) {
    Batches batches = log.batches();
    Records records = log.records();
    Records causes = log.records();
    ZeebeRecords details = log.details();
    boolean[] commands = records.kindsThat(Role.COMMAND);
    long halfLimit = unchanged.limitBytes() / 2;
    long lastCommand = -1;
    long previous = -1;
    int previousCommands = 0;
    for (long batch = 0; batch < batches.count(); batch++) {
      unchanged.progress().check();
      long first = batches.firstRow(batch);
      largestRequest =
          details.isClientCommand(first)
              ? Math.max(largestRequest, batches.charged(batch))
              : largestRequest;
      long command = records.cause(first) < 0 ? -1 : causes.rowOf(records.cause(first));
      // Commands are answered in order. A result that breaks it is replayed as it stands.
      if (command <= lastCommand
          || command >= first
          || !commands[causes.kindId(command)]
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
      boolean defers = false;
      for (long row = first, end = batches.endRow(batch); row < end; row++) {
        previousCommands += details.isProcessed(row) ? 1 : 0;
        defers |= commands[records.kindId(row)] && !details.isProcessed(row);
      }
      if (defers && batches.charged(batch) < halfLimit) {
        mostCommandsBeforeDeferring = Math.max(mostCommandsBeforeDeferring, previousCommands);
      }
      mostCommandsSeen = Math.max(mostCommandsSeen, previousCommands);
      previous = batch;
      lastCommand = command;
    }
  }

  @Override
  public void close() {
    refusals.close();
    answers.close();
  }

  /** How many partitions the cluster has, as far as the log and its state show. */
  synchronized int partitionCount() {
    if (partitionCount == 0) {
      try (var history = new StateAtPosition(partition)) {
        PartitionCount count = PartitionCount.of(history);
        partitionCount = count.known() ? count.value() : Math.max(1, log.partition());
      }
    }
    return partitionCount;
  }
}
