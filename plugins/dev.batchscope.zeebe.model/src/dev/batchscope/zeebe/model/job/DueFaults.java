package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.Field;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.instance.Bans;
import dev.batchscope.zeebe.model.instance.Suspensions;
import dev.batchscope.zeebe.model.job.DueFault.Sort;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Holds the due times in a state against their jobs, and against the time of the state. */
public final class DueFaults {
  public static final Requirement<Partition> REQUIRED =
      Requirement.of(
          "intact state",
          partition ->
              Partition.STATE
                  .gap()
                  .apply(partition)
                  .or(
                      () ->
                          Optional.of(
                                  "The state is damaged, so an absent row proves nothing. Ask for a whole snapshot.")
                              .filter(unused -> partition.hasDamagedState())));

  private final Partition partition;
  private final StateReader state;
  private final long overdueBefore;
  private final Bans bans;
  private final Suspensions suspensions;
  private final Map<Key, LongSummaryStatistics> found = new LinkedHashMap<>();

  private record Key(DueIndex index, Sort sort) {}

  private DueFaults(Partition partition, StateReader state, long graceMillis) {
    this.partition = partition;
    this.state = state;
    overdueBefore =
        partition.coverage().stateTime().stream()
            .map(now -> now - graceMillis)
            .findFirst()
            .orElse(Long.MIN_VALUE);
    bans = Bans.of(partition.withoutLog());
    suspensions = Suspensions.of(partition.withoutLog());
  }

  /**
   * An entry is overdue after {@code graceMillis}. Where nothing tells the state's time, none is.
   */
  public static List<DueFault> in(Partition partition, long graceMillis) {
    try (StateReader state = partition.data().store().orElseThrow().open()) {
      return new DueFaults(partition, state, graceMillis).find();
    }
  }

  private List<DueFault> find() {
    compareWithJobs(DueIndex.JOB_DEADLINES, JobValue.DEADLINE);
    compareWithJobs(DueIndex.JOB_BACKOFF, JobValue.RECURRING_TIME);
    findMissingBackoffs();
    findOverdue(DueIndex.MESSAGE_DEADLINES, entry -> false);
    findOverdue(
        DueIndex.TIMER_DUE_DATES,
        entry ->
            isHalted(
                state.get(
                    Families.TIMERS.name(),
                    new Value.Key(KeyParts.ELEMENT_INSTANCE_KEY.in(entry)),
                    new Value.Key(KeyParts.TIMER_KEY.in(entry)))));
    return found.entrySet().stream()
        .map(
            fault -> {
              Key key = fault.getKey();
              return new DueFault(
                  key.index(),
                  key.sort(),
                  fault.getValue().getCount(),
                  fault.getValue().getMin(),
                  partition.toFamily(
                      key.sort() == Sort.MISSING ? Families.JOB_STATES : key.index().family()));
            })
        .toList();
  }

  private void compareWithJobs(DueIndex index, Field<Long> jobsOwnTime) {
    state.forEach(
        index.family().name(),
        partition.progress(),
        row -> {
          Value entry = row.key();
          long key = index.owner(entry);
          Optional<Value> job = job(key);
          if (job.isEmpty()) {
            add(index, Sort.WITHOUT_JOB, key);
          } else if (jobsOwnTime.in(job.get()) != index.dueTime(entry)) {
            add(index, Sort.OTHER_TIME_THAN_JOB, key);
          } else if (index.dueTime(entry) < overdueBefore && !isHalted(job.get())) {
            add(index, Sort.OVERDUE, key);
          }
        });
  }

  private void findMissingBackoffs() {
    partition
        .data()
        .store()
        .orElseThrow()
        .indexedRows()
        .forEachJob(
            partition.progress(),
            row -> {
              if (row.state().equals(Optional.of(JobState.BACKING_OFF.stored()))) {
                job(row.key())
                    .filter(job -> lacksBackoff(new Value.Key(row.key()), job))
                    .ifPresent(job -> add(DueIndex.JOB_BACKOFF, Sort.MISSING, row.key()));
              }
            });
  }

  private boolean lacksBackoff(Value key, Value job) {
    return !isHalted(job)
        && JobState.afterFailure(job) == JobState.BACKING_OFF
        && state
            .get(Families.JOB_BACKOFF.name(), new Value.Whole(JobValue.RECURRING_TIME.in(job)), key)
            .isNil()
        && state.get(Families.INCIDENT_JOBS.name(), key).isNil();
  }

  private void findOverdue(DueIndex index, Predicate<Value> isExcused) {
    try (Stream<StateRow> earliestFirst = state.scan(index.family().name())) {
      earliestFirst
          .map(StateRow::key)
          .takeWhile(entry -> index.dueTime(entry) < overdueBefore)
          .filter(isExcused.negate())
          .forEach(entry -> add(index, Sort.OVERDUE, index.owner(entry)));
    }
  }

  private Optional<Value> job(long key) {
    return StateValues.JOB_RECORD.find(state.get(Families.JOBS.name(), new Value.Key(key)));
  }

  /** No checker can work off the job or timer of a banned or suspended instance. */
  private boolean isHalted(Value entity) {
    long instance = JobValue.PROCESS_INSTANCE_KEY.find(entity).orElse(-1L);
    return bans.isBanned(instance) || suspensions.isSuspended(instance);
  }

  private void add(DueIndex index, Sort sort, long key) {
    partition.progress().check();
    found.computeIfAbsent(new Key(index, sort), unused -> new LongSummaryStatistics()).accept(key);
  }
}
