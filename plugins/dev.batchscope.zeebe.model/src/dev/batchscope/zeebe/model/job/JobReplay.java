package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.index.TupleSorter;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.instance.Suspensions;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.IndexedRows;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a partition's live jobs, from its state and the log after it.
 *
 * <p>Only an activation's value names its jobs. So the index first rules out the jobs that have
 * ended, and just the activations that could have taken one of the rest are read.
 */
final class JobReplay {
  private static final int NO_TYPE = -1;

  /** Stands for the type in an event that changes only the value, such as its retries. */
  private static final int UPDATE = -2;

  private static final JobState[] STATES = JobState.values();
  private static final Predicate<Kind> CHANGES =
      Role.EVENT.and(JobValue.TYPE).or(IncidentValue.RESOLVED);

  private final Partition partition;
  private final Suspensions suspensions;
  private final Optional<Records> records;
  private final List<String> types = new ArrayList<>();
  private final Map<String, Integer> typeNumbers = new HashMap<>();

  /** The first row whose event the state does not hold. */
  private final long firstNewRow;

  private @Nullable Change current;

  /**
   * One step in a job's life, as numbers, because it passes through a sorter.
   *
   * @param order twice its row. The state's own entry lies between two rows.
   * @param type a place in {@link #types}. An activation and the end of an incident have none.
   */
  private record Change(
      long job, long order, JobState state, int type, long sinceRow, long valueRow) {
    static final int WIDTH = 6;

    static Change of(long[] tuple) {
      return new Change(
          tuple[0], tuple[1], STATES[(int) tuple[2]], (int) tuple[3], tuple[4], tuple[5]);
    }

    @SuppressWarnings("EnumOrdinal") // The number does not outlive the sorter.
    void addTo(TupleSorter sorter) {
      sorter.add(job, order, state.ordinal(), type, sinceRow, valueRow);
    }
  }

  JobReplay(Partition partition) {
    this.partition = partition;
    suspensions = Suspensions.of(partition);
    records = partition.log().map(Log::records);
    firstNewRow = partition.coverage().firstRowAfterState();
  }

  /** In the order of their keys. Call it once. */
  void forEach(Consumer<Job> action) {
    try (TupleSorter changes = sorter();
        TupleSorter live = sorter()) {
      boolean hasStored = partition.data().keysIn(Families.JOB_STATES) > 0;
      if (hasStored) {
        addStored(changes);
      }
      // The state does not say since when a job has been as it is, so earlier events date it.
      partition
          .data()
          .log()
          .ifPresent(
              log ->
                  addLogged(
                      log,
                      hasStored ? partition.coverage().firstUnbrokenRow() : firstNewRow,
                      changes));
      Map<String, Long> takenFrom = new HashMap<>();
      fold(
          changes,
          this::afterEvent,
          last ->
              settle(last)
                  .ifPresent(
                      job -> {
                        job.addTo(live);
                        if (mayBeTaken(job)) {
                          takenFrom.merge(types.get(job.type()), job.order(), Math::min);
                        }
                      }));
      partition
          .data()
          .log()
          .filter(log -> !takenFrom.isEmpty())
          .ifPresent(log -> addActivations(log, takenFrom, live));
      fold(
          live,
          JobReplay::afterActivation,
          job -> {
            if (job.type() != NO_TYPE) {
              action.accept(
                  new Job(
                      job.job(),
                      types.get(job.type()),
                      job.state(),
                      job.sinceRow(),
                      job.valueRow()));
            }
          });
    }
  }

  private TupleSorter sorter() {
    return partition.opened().sorter(Change.WIDTH, partition.progress());
  }

  private int numberOf(String type) {
    return typeNumbers.computeIfAbsent(
        type,
        unused -> {
          types.add(type);
          return types.size() - 1;
        });
  }

  private long stateOrder() {
    return 2 * firstNewRow - 1;
  }

  private void addStored(TupleSorter changes) {
    ZeebeStore store = partition.data().store().orElseThrow();
    try (StateReader state = store.open()) {
      store
          .indexedRows()
          .forEachJob(
              partition.progress(),
              job ->
                  job.state()
                      .flatMap(name -> stored(job, name, state))
                      .ifPresent(change -> change.addTo(changes)));
    }
  }

  /** Only its value tells where a failure has led a job, and what a damaged row lacks. */
  private Optional<Change> stored(IndexedRows.Job job, String name, StateReader state) {
    if (!name.equals(JobState.BACKING_OFF.stored())
        && !name.isEmpty()
        && !job.type().isEmpty()
        && job.instance() >= 0) {
      return Optional.of(
          stored(job.key(), job.type(), job.instance(), JobState.stored(name, Value.nil())));
    }
    Value key = new Value.Key(job.key());
    return StateValues.JOB_RECORD
        .find(state.get(Families.JOBS.name(), key))
        .map(
            value ->
                stored(
                    job.key(),
                    JobValue.JOB_TYPE.in(value),
                    JobValue.PROCESS_INSTANCE_KEY.in(value),
                    JobState.stored(
                        name.isEmpty()
                            ? StateValues.JOB_STATE.in(state.get(Families.JOB_STATES.name(), key))
                            : name,
                        value)));
  }

  private Change stored(long key, String type, long instance, JobState state) {
    return new Change(
        key,
        stateOrder(),
        suspensions.isSuspended(instance) ? JobState.SUSPENDED : state,
        numberOf(type),
        Job.BEFORE_THE_LOG,
        Job.BEFORE_THE_LOG);
  }

  private void addLogged(ZeebeLog log, long from, TupleSorter changes) {
    Records rows = log.records();
    ZeebeRecords details = log.details();
    boolean[] moves = rows.kindsThat(JobState.EVENTS);
    boolean[] resolutions = rows.kindsThat(IncidentValue.RESOLVED);
    rows.rowsOf(from, CHANGES, partition.progress())
        .forEach(
            row -> {
              Change change =
                  resolutions[rows.kindId(row)]
                      ? new Change(
                          IncidentValue.JOB_KEY.in(log.frame(row).value()),
                          2 * row,
                          JobState.ACTIVATABLE,
                          NO_TYPE,
                          row,
                          Job.BEFORE_THE_LOG)
                      : moves[rows.kindId(row)]
                          ? new Change(
                              rows.key(row),
                              2 * row,
                              JobState.after(rows, row),
                              numberOf(details.name(row)),
                              row,
                              row)
                          : new Change(
                              rows.key(row),
                              2 * row,
                              JobState.ENDED,
                              UPDATE,
                              Job.BEFORE_THE_LOG,
                              row);
              change.addTo(changes);
            });
  }

  private Change afterEvent(Change before, Change next) {
    if (next.order() == stateOrder()) {
      return new Change(
          next.job(),
          next.order(),
          next.state(),
          next.type(),
          before.sinceRow(),
          before.valueRow());
    }
    if (next.type() == UPDATE) {
      return new Change(
          before.job(),
          before.order(),
          before.state(),
          before.type(),
          before.sinceRow(),
          next.valueRow());
    }
    // Cancelling a job also resolves its incident, which does not bring the job back.
    return next.type() != NO_TYPE
        ? next
        : new Change(
            next.job(),
            next.order(),
            before.state() == JobState.ENDED ? JobState.ENDED : next.state(),
            before.type(),
            next.sinceRow(),
            before.valueRow());
  }

  /**
   * A job's last change, with what only its value and its instance tell. It is empty when the job
   * has ended.
   */
  private Optional<Change> settle(Change last) {
    if (last.order() < stateOrder() || last.type() < 0 || last.state() == JobState.ENDED) {
      return Optional.empty();
    }
    JobState state = last.state();
    long since = last.sinceRow();
    if (last.order() != stateOrder() && state == JobState.OUT_OF_RETRIES) {
      state = JobState.afterFailure(partition.data().log().orElseThrow().frame(since).value());
    }
    if (since != Job.BEFORE_THE_LOG) {
      // The time for which its instance was suspended is not a job's wait.
      long instance = records.orElseThrow().instance(since);
      state = suspensions.isSuspended(instance) ? JobState.SUSPENDED : state;
      since = Math.max(since, suspensions.resumedRow(instance));
    }
    // The activation of a job that the state calls activated lies before the state.
    return Optional.of(
        new Change(
            last.job(),
            state == JobState.ACTIVATED ? 2 * last.sinceRow() : last.order(),
            state,
            last.type(),
            since,
            last.valueRow()));
  }

  private static boolean mayBeTaken(Change job) {
    return job.state() == JobState.ACTIVATABLE || job.state() == JobState.ACTIVATED;
  }

  private void addActivations(ZeebeLog log, Map<String, Long> takenFrom, TupleSorter live) {
    ZeebeRecords details = log.details();
    long from =
        Math.max(partition.coverage().firstUnbrokenRow(), Collections.min(takenFrom.values()) / 2);
    log.records()
        .rowsOf(from, JobBatchValue.ACTIVATED, partition.progress())
        .filter(row -> 2 * row > takenFrom.getOrDefault(details.name(row), Long.MAX_VALUE))
        .forEach(
            row ->
                JobBatchValue.JOB_KEYS
                    .in(log.frame(row).value())
                    .forEach(
                        job ->
                            new Change(job.number(), 2 * row, JobState.ACTIVATED, NO_TYPE, row, row)
                                .addTo(live)));
  }

  private static Change afterActivation(Change before, Change next) {
    if (next.type() != NO_TYPE) {
      return next;
    }
    return mayBeTaken(before)
        ? new Change(
            next.job(),
            next.order(),
            next.state(),
            before.type(),
            next.sinceRow(),
            Math.max(before.valueRow(), next.valueRow()))
        : before;
  }

  /** Combines the changes of each job in their order, and passes the outcome on. */
  private void fold(TupleSorter sorter, BinaryOperator<Change> combine, Consumer<Change> action) {
    sorter.forEach(
        tuple -> {
          Change next = Change.of(tuple);
          if (current != null && current.job() != next.job()) {
            action.accept(current);
            current = null;
          }
          current = current == null ? next : combine.apply(current, next);
        });
    if (current != null) {
      action.accept(current);
    }
    current = null;
  }
}
