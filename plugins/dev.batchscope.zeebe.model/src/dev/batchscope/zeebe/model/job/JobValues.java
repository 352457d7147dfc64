package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.List;
import java.util.Optional;

/** Reads the values of live jobs, which come fastest in the order of their keys. For one thread. */
public final class JobValues implements AutoCloseable {
  private final Partition partition;
  private Optional<StateReader> state = Optional.empty();
  private long latestRow = -1;
  private Value latest = Value.nil();

  /** The partition must be the one that the jobs were found in. */
  public JobValues(Partition partition) {
    this.partition = partition;
  }

  /** As its last record has it, or else as the state does. */
  public Value of(Job job) {
    if (job.valueRow() == Job.BEFORE_THE_LOG) {
      state = state.or(() -> partition.data().store().map(ZeebeStore::open));
      return StateValues.JOB_RECORD
          .find(state.orElseThrow().get(Families.JOBS.name(), new Value.Key(job.key())))
          .orElse(Value.nil());
    }
    if (latestRow != job.valueRow()) {
      latestRow = job.valueRow();
      latest = partition.data().log().orElseThrow().frame(latestRow).value();
    }
    return inActivation(latest, job.key()).orElse(latest);
  }

  /** The value of a job in a record of {@code JOB_BATCH}, if that lists it. */
  public static Optional<Value> inActivation(Value batch, long key) {
    int place =
        JobBatchValue.JOB_KEYS.find(batch).orElse(List.of()).stream()
            .map(Value::number)
            .toList()
            .indexOf(key);
    return place < 0 ? Optional.empty() : Optional.of(activated(batch, place));
  }

  static Value activated(Value batch, int place) {
    List<Value.Member> jobs = batch.get(JobBatchValue.JOBS.name()).members();
    return place < jobs.size() ? jobs.get(place).value() : Value.nil();
  }

  @Override
  public void close() {
    state.ifPresent(StateReader::close);
  }
}
