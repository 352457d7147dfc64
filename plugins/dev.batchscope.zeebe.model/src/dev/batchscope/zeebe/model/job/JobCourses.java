package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Follows every job of one type through the logs of a partition group. It keeps each in memory. */
public record JobCourses(List<JobCourse> all) {
  public static final int MAX_JOBS = 300_000;

  private static final Predicate<Kind> ANSWERED =
      Role.EVENT.and(JobValue.COMPLETED.or(JobValue.FAILED).or(JobValue.ERROR_THROWN));
  private static final Predicate<Kind> REFUSED =
      Role.REJECTION.and(JobValue.COMPLETE.or(JobValue.FAIL));

  /** In the order in which they became available. */
  public static JobCourses of(PartitionGroup group, String type) {
    return group.model(
        JobCourses.class,
        type,
        unused -> {
          List<JobCourse> all = new ArrayList<>();
          group.partitions().stream()
              .filter(one -> one.log().isPresent())
              .forEach(one -> new Reader(one, type, all).read());
          all.sort(Comparator.comparingLong(course -> course.availableAt));
          return new JobCourses(all);
        });
  }

  private static final class Reader {
    private final Partition partition;
    private final String type;
    private final List<JobCourse> all;
    private final ZeebeLog log;
    private final Records records;
    private final LongPredicate isPush;
    private final Long2ObjectMap<JobCourse> latest = new Long2ObjectOpenHashMap<>();

    Reader(Partition partition, String type, List<JobCourse> all) {
      this.partition = partition;
      this.type = type;
      this.all = all;
      log = partition.data().log().orElseThrow();
      records = log.records();
      isPush = Pushes.in(log);
    }

    void read() {
      ZeebeRecords details = log.details();
      records
          .rowsOf(
              REFUSED.or(Role.EVENT.and(JobValue.TYPE.or(JobBatchValue.ACTIVATED))),
              partition.progress())
          .forEach(
              row -> {
                if (REFUSED.test(records.kind(row))) {
                  Optional.ofNullable(latest.get(records.key(row)))
                      .filter(course -> course.answers.size() < course.activations.size())
                      .ifPresent(course -> course.answers.add(eventOf(row)));
                } else if (details.name(row).equals(type)) {
                  follow(row);
                }
              });
      if (Jobs.gapIn(partition).isEmpty()) {
        Jobs.forEachLive(
            partition,
            job -> {
              if (job.type().equals(type)
                  && job.state() == JobState.ACTIVATABLE
                  && !latest.containsKey(job.key())) {
                begin(job.key(), records.time(0));
              }
            });
      }
    }

    private void follow(long row) {
      Kind kind = records.kind(row);
      JobCourse open =
          Optional.ofNullable(latest.get(records.key(row)))
              .filter(course -> !course.hasEnded())
              .orElse(null);
      if (JobBatchValue.ACTIVATED.test(kind)) {
        activate(row);
      } else if (JobValue.CREATED.test(kind) || (open == null && JobValue.TIMED_OUT.test(kind))) {
        begin(records.key(row), records.time(row));
      } else if (open == null) {
        // It was activated before the log begins, so its records stay as they are.
        return;
      } else if (JobValue.TIMED_OUT.test(kind)) {
        open.timeOuts.add(eventOf(row));
      } else if (ANSWERED.test(kind)) {
        open.accepted = Optional.of(eventOf(row));
        open.answers.add(open.accepted.get());
      } else if (JobValue.CANCELED.test(kind)) {
        open.cancelledAt = records.time(row);
      } else if (JobValue.YIELDED.test(kind) && !open.activations.isEmpty()) {
        open.activations.remove(open.activations.size() - 1);
      }
    }

    private void activate(long row) {
      Value batch = log.frame(row).value();
      long time = records.time(row);
      long poll = isPush.test(row) ? -1 : eventOf(row).arrival();
      for (Value job : JobBatchValue.JOB_KEYS.in(batch)) {
        JobCourse course = latest.get(job.number());
        // A job that returns after a failure is taken to have waited no longer than its backoff.
        (course == null || course.hasEnded()
                ? begin(job.number(), course == null ? records.time(0) : time)
                : course)
            .activations.add(new JobCourse.Activation(time, JobBatchValue.TIMEOUT.in(batch), poll));
        poll = -1;
      }
    }

    private JobCourse.Event eventOf(long row) {
      long cause = records.causeRow(row);
      return new JobCourse.Event(
          records.time(row),
          row,
          cause >= 0 ? cause : log.batches().firstRow(log.batches().ofRow(row)));
    }

    private JobCourse begin(long key, long time) {
      if (all.size() >= MAX_JOBS) {
        throw new InputException(
            "The workers of a type are replayed for at most "
                + Words.count(MAX_JOBS, "job")
                + ", and '"
                + type
                + "' has more. Open fewer segments.");
      }
      var course = new JobCourse(log, time);
      latest.put(key, course);
      all.add(course);
      return course;
    }
  }
}
