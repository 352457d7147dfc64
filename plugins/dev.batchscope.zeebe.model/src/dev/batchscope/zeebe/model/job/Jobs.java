package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Coverage;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/** The live jobs of a partition, summed up by type and state. */
public record Jobs(List<JobGroup> groups) {
  public static final Requirement<Partition> REQUIRED =
      Partition.LOG_OR_STATE.forModel("jobs", Jobs::of);

  private record Key(String type, JobState state) {}

  /** Some jobs: the rows of those that the log dates, and how many only the state has. */
  private static final class Tally {
    final LongSummaryStatistics logged = new LongSummaryStatistics();
    long stored;

    void add(Job job) {
      if (job.isLogged()) {
        logged.accept(job.sinceRow());
      } else {
        stored++;
      }
    }
  }

  public static Jobs of(Partition partition) {
    return usable(partition).model(Jobs.class, Jobs::read);
  }

  /** Visits each live job, in the order of the keys. */
  public static void forEachLive(Partition partition, Consumer<Job> action) {
    LiveJobs.forEach(usable(partition), action);
  }

  /**
   * The groups in one state, over several partitions. Each partition group has workers of its own,
   * and so stays apart.
   */
  public static List<JobGroup> byType(List<Partition> partitions, JobState state) {
    Map<String, JobGroup> merged = new TreeMap<>();
    for (Partition partition : partitions) {
      of(partition).groups.stream()
          .filter(group -> group.state() == state)
          .forEach(
              group -> merged.merge(group.type() + " " + partition.group(), group, JobGroup::plus));
    }
    return List.copyOf(merged.values());
  }

  /** Why jobs may be missing, and what to ask for. */
  public static Optional<String> gapIn(Partition partition) {
    if (!partition.coverage().lacksHistory() || omission(partition).isPresent()) {
      return omission(partition).or(() -> Partition.UNDAMAGED.gap().apply(partition));
    }
    return Optional.of(
        partition.store().isPresent()
            ? "The log does not go on from the state, so the state's jobs are not counted. Ask for the segments in between."
            : "Jobs from before the log are known only from the state. Ask for a snapshot folder.");
  }

  /** Exporters of recent releases leave jobs out by default, so their absence proves nothing. */
  public static Optional<String> omission(Partition partition) {
    Coverage coverage = partition.coverage();
    return coverage
        .omits("job activations", JobBatchValue.ACTIVATED)
        .or(() -> coverage.omits("job records", JobValue.TYPE));
  }

  /** Without the log or the state, where that cannot be trusted on jobs. */
  public static Partition usable(Partition partition) {
    return omission(partition).isPresent() ? partition.withoutLog() : partition.withoutStaleState();
  }

  private static Jobs read(Partition partition) {
    Map<Key, Tally> tallies = new LinkedHashMap<>();
    LiveJobs.forEach(
        partition,
        job ->
            tallies
                .computeIfAbsent(new Key(job.type(), job.state()), unused -> new Tally())
                .add(job));
    return new Jobs(
        tallies.entrySet().stream()
            .map(group -> groupOf(partition, group.getKey(), group.getValue()))
            .toList());
  }

  private static JobGroup groupOf(Partition partition, Key key, Tally jobs) {
    LongFunction<Optional<Span>> since =
        row -> partition.log().flatMap(log -> partition.coverage().since(log.records(), row));
    // A job that only the state has may be undated, and must not hide the age of the others.
    boolean isStored =
        jobs.logged.getCount() == 0
            || (jobs.stored > 0 && since.apply(Job.BEFORE_THE_LOG).isPresent());
    long oldest = isStored ? Job.BEFORE_THE_LOG : jobs.logged.getMin();
    return new JobGroup(
        partition.subject().with(Subjects.JOB_TYPE, key.type()),
        key.type(),
        key.state(),
        jobs.stored + jobs.logged.getCount(),
        since.apply(oldest),
        isStored
            ? partition.toFamily(Families.JOBS)
            : partition.toRecord(partition.log().orElseThrow().records().position(oldest)));
  }
}
