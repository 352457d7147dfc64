package dev.batchscope.zeebe.model.job;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Tenants;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Some live jobs of one type, with what the oldest of them says of itself.
 *
 * @param waiting since when the oldest has been in its state. It is empty when no log tells.
 * @param isOlder whether the oldest is from before the log, so that {@code waiting} is a lower
 *     bound
 * @param deadline that of the oldest, if it is activated
 */
public record JobSelection(
    String type,
    KeyList keys,
    Optional<Span> waiting,
    boolean isOlder,
    Ref oldest,
    String process,
    String element,
    String tenant,
    String worker,
    long deadline) {
  /**
   * The live jobs in a state whose types are named, each with the time for which its jobs must have
   * been in that state. With {@code minLeftMillis}, their deadlines must lie more than that beyond
   * the log.
   */
  public static List<JobSelection> of(
      List<Partition> partitions,
      JobState state,
      Map<String, Long> minMillis,
      OptionalLong minLeftMillis) {
    Map<String, JobSelection> merged = new TreeMap<>();
    partitions.stream()
        .filter(
            one ->
                Jobs.of(one).groups().stream()
                    .anyMatch(
                        group -> group.state() == state && minMillis.containsKey(group.type())))
        .map(Jobs::usable)
        .flatMap(
            one -> {
              try (var values = new JobValues(one)) {
                return in(
                    one,
                    state,
                    minMillis,
                    job ->
                        minLeftMillis.isEmpty()
                            || JobValue.DEADLINE.find(values.of(job)).orElse(-1L)
                                    - one.coverage().endTime().orElseThrow()
                                > minLeftMillis.getAsLong());
              }
            })
        .forEach(selection -> merged.merge(selection.type, selection, JobSelection::plus));
    return List.copyOf(merged.values());
  }

  private static Stream<JobSelection> in(
      Partition partition, JobState state, Map<String, Long> minMillis, Predicate<Job> wanted) {
    Optional<Records> records = partition.log().map(Log::records);
    Function<Job, Optional<Span>> waiting =
        job -> records.flatMap(log -> partition.coverage().since(log, job.sinceRow()));
    Function<Job, Ref> place =
        job ->
            job.isLogged()
                ? partition.toRecord(records.orElseThrow().position(job.sinceRow()))
                : partition.toFamily(Families.JOBS);
    // Where the state is newer than the log, a job that only it has is not known to be old.
    boolean datesStored =
        records.flatMap(log -> partition.coverage().since(log, Job.BEFORE_THE_LOG)).isPresent();
    Comparator<Job> age =
        Comparator.comparingLong(
            job -> job.isLogged() || datesStored ? job.sinceRow() : Long.MAX_VALUE);
    Map<String, KeyList> keys = new HashMap<>();
    Map<String, Job> oldest = new HashMap<>();
    Jobs.forEachLive(
        partition,
        job -> {
          Long least = minMillis.get(job.type());
          if (job.state() == state
              && least != null
              && (least == 0
                  || waiting.apply(job).filter(span -> span.millis() >= least).isPresent())
              && wanted.test(job)) {
            keys.computeIfAbsent(job.type(), unused -> new KeyList())
                .add(
                    () ->
                        new KeyList.Entry(
                            job.key(),
                            job.type(),
                            job.isLogged() ? records.orElseThrow().time(job.sinceRow()) : -1,
                            place.apply(job)));
            oldest.merge(job.type(), job, BinaryOperator.minBy(age));
          }
        });
    return oldest.values().stream()
        .map(
            job -> {
              Value value = valueOf(partition, job);
              return new JobSelection(
                  job.type(),
                  requireNonNull(keys.get(job.type())),
                  waiting.apply(job),
                  !job.isLogged(),
                  place.apply(job),
                  JobValue.BPMN_PROCESS_ID.find(value).orElse(""),
                  JobValue.ELEMENT_ID.find(value).orElse(""),
                  JobValue.TENANT_ID.find(value).orElse(Tenants.DEFAULT),
                  JobValue.WORKER.find(value).orElse(""),
                  JobValue.DEADLINE.find(value).orElse(-1L));
            });
  }

  private static Value valueOf(Partition partition, Job job) {
    try (var values = new JobValues(partition)) {
      return values.of(job);
    }
  }

  private JobSelection plus(JobSelection other) {
    JobSelection older = oldestMillis() >= other.oldestMillis() ? this : other;
    return new JobSelection(
        type,
        KeyList.of(Stream.of(keys, other.keys)),
        older.waiting,
        older.isOlder,
        older.oldest,
        older.process,
        older.element,
        older.tenant,
        older.worker,
        older.deadline);
  }

  public long count() {
    return keys.count();
  }

  /** How long the oldest has been in its state, or -1. */
  public long oldestMillis() {
    return waiting.map(Span::millis).orElse(-1L);
  }
}
