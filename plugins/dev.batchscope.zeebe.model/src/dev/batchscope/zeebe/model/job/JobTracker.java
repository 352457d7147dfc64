package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.StateReader;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;

/** Follows some jobs through a stretch of the log, with all that their values say. */
public final class JobTracker {
  private final Long2ObjectMap<Standing> standings = new Long2ObjectOpenHashMap<>();
  private final LongSet keys;
  private final Set<String> types = new HashSet<>();

  /** Where a job stands, and its value as its last activation or event left it. */
  public record Standing(JobState state, Value value) {
    /** The worker that has it, or had it last. */
    public String worker() {
      return JobValue.WORKER.find(value).orElse("");
    }

    /** Only an activated job has one that counts. */
    public OptionalLong deadline() {
      return JobValue.DEADLINE.find(value).stream()
          .mapToLong(time -> time)
          .filter(time -> time > 0 && state == JobState.ACTIVATED)
          .findFirst();
    }

    public OptionalLong retries() {
      return JobValue.RETRIES.find(value).stream().mapToLong(left -> left).findFirst();
    }
  }

  public JobTracker(LongSet keys) {
    this.keys = keys;
  }

  /** Starts from what a state holds of the jobs. */
  public void load(StateReader state) {
    keys.longStream()
        .forEach(
            key ->
                StateValues.JOB_RECORD
                    .find(state.get(Families.JOBS.name(), new Value.Key(key)))
                    .ifPresent(
                        job ->
                            put(
                                key,
                                new Standing(
                                    JobState.stored(
                                        StateValues.JOB_STATE
                                            .find(
                                                state.get(
                                                    Families.JOB_STATES.name(), new Value.Key(key)))
                                            .orElse(""),
                                        job),
                                    job))));
  }

  /** Applies the events of the rows that pass a test. */
  public void follow(ZeebeLog log, LongPredicate wanted, Progress progress) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    records
        .rowsOf(
            Role.EVENT.and(JobValue.TYPE.or(JobBatchValue.ACTIVATED).or(IncidentValue.RESOLVED)),
            progress)
        .filter(wanted)
        .forEach(
            row -> {
              Kind kind = records.kind(row);
              if (JobValue.TYPE.test(kind) && keys.contains(records.key(row))) {
                afterEvent(log, records, row);
              } else if (JobBatchValue.TYPE.test(kind) && types.contains(details.name(row))) {
                afterActivation(log.frame(row).value());
              } else if (IncidentValue.TYPE.test(kind) && !types.isEmpty()) {
                long job = IncidentValue.JOB_KEY.in(log.frame(row).value());
                live(job)
                    .ifPresent(
                        before -> put(job, new Standing(JobState.ACTIVATABLE, before.value())));
              }
            });
  }

  private void afterEvent(ZeebeLog log, Records records, long row) {
    long key = records.key(row);
    Value value = log.frame(row).value();
    if (JobState.EVENTS.test(records.kind(row))) {
      JobState state = JobState.after(records, row);
      put(
          key,
          new Standing(
              state == JobState.OUT_OF_RETRIES ? JobState.afterFailure(value) : state, value));
    } else {
      live(key).ifPresent(before -> put(key, new Standing(before.state(), value)));
    }
  }

  private void afterActivation(Value batch) {
    List<Value> listed = JobBatchValue.JOB_KEYS.in(batch);
    for (int place = 0; place < listed.size(); place++) {
      if (keys.contains(listed.get(place).number())) {
        put(
            listed.get(place).number(),
            new Standing(JobState.ACTIVATED, JobValues.activated(batch, place)));
      }
    }
  }

  private void put(long key, Standing standing) {
    standings.put(key, standing);
    JobValue.JOB_TYPE.find(standing.value()).ifPresent(types::add);
    // Activations are read only while one of them could still take a job.
    if (standing.state() == JobState.ENDED && keys.size() == 1) {
      types.clear();
    }
  }

  /** It is empty for a job that has ended, or that was never met. */
  public Optional<Standing> live(long key) {
    return Optional.ofNullable(standings.get(key))
        .filter(standing -> standing.state() != JobState.ENDED);
  }
}
