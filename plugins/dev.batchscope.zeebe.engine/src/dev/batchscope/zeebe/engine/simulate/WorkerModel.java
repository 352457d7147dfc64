package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.Progress;
import dev.batchscope.replay.Load;
import dev.batchscope.zeebe.model.job.JobCourse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/**
 * The workers of one job type in a replay. They take the oldest job whenever they have room, and go
 * on with a job that has timed out.
 */
final class WorkerModel {
  /** What happens to a job. */
  enum Step {
    ACTIVATED,
    TIMED_OUT,
    ANSWERED,
    ANSWERED_LATE
  }

  /** Hears of each step. {@code run} counts the job's activations from 0. */
  interface Listener {
    void on(Step step, double time, JobCourse course, int run, int copy);
  }

  /** A job that waits at the end, and since when. */
  record Waiting(JobCourse course, double since) {}

  private static final class Job {
    final JobCourse course;
    final int copy;
    final long number;
    int runs;
    double waitsSince = Double.NaN;
    boolean isDone;

    Job(JobCourse course, int copy, long number) {
      this.course = course;
      this.copy = copy;
      this.number = number;
    }
  }

  private final WorkerFit fit;
  private final OptionalDouble timeoutMillis;
  private final long logEnd;
  private final long longestWork;
  private final Listener listener;
  private final Clock clock = new Clock();
  private final PriorityQueue<Job> available =
      new PriorityQueue<>(Comparator.comparingLong(job -> job.number));
  private long free;

  /** Without a timeout of its own, each run has the one that the log shows. */
  WorkerModel(
      WorkerFit fit, double factor, OptionalDouble timeoutMillis, long logEnd, Listener listener) {
    this.fit = fit;
    this.timeoutMillis = timeoutMillis;
    this.logEnd = logEnd;
    this.listener = listener;
    longestWork = fit.works().longStream().max().orElse(0);
    free = placesFor(fit, factor);
  }

  static long placesFor(WorkerFit fit, double factor) {
    return Math.max(1, Math.round(fit.capacity() * factor));
  }

  List<Waiting> replay(List<JobCourse> courses, Load load, long until, Progress progress) {
    List<Job> jobs = new ArrayList<>();
    for (int number = 0;
        number < courses.size() && courses.get(number).availableAt <= until;
        number++) {
      JobCourse course = courses.get(number);
      clock.runUntil((double) course.availableAt, progress);
      for (int copy = 0; copy < load.copies(number); copy++) {
        var job = new Job(course, copy, jobs.size());
        jobs.add(job);
        if (course.cancelledAt() < JobCourse.NEVER) {
          clock.after((double) course.cancelledAt() - clock.now(), () -> job.isDone = true);
        }
        offer(job);
      }
    }
    clock.runUntil((double) until, progress);
    return jobs.stream()
        .filter(job -> !job.isDone && !Double.isNaN(job.waitsSince))
        .map(job -> new Waiting(job.course, job.waitsSince))
        .toList();
  }

  private void offer(Job job) {
    job.waitsSince = clock.now();
    available.add(job);
    pickUp();
  }

  private void pickUp() {
    while (free > 0 && !available.isEmpty()) {
      Job job = available.remove();
      if (!job.isDone) {
        free--;
        clock.after(fit.pickUpMillis(), () -> activate(job));
      }
    }
  }

  private void release() {
    free++;
    pickUp();
  }

  private void activate(Job job) {
    if (job.isDone) {
      release();
      return;
    }
    int run = job.runs++;
    job.waitsSince = Double.NaN;
    tell(Step.ACTIVATED, job, run);
    List<JobCourse.Activation> logged = job.course.activations;
    double loggedTimeout =
        (double)
            (logged.isEmpty()
                ? fit.usualTimeoutMillis()
                : logged.get(Math.min(run, logged.size() - 1)).timeoutMillis());
    double takenBack = timeoutMillis.orElse(loggedTimeout) + fit.timeOutLagMillis();
    long work = workOf(job, run);
    if (work == WorkerFit.LOST) {
      clock.after(loggedTimeout, this::release);
    } else {
      clock.after(
          (double) work,
          () -> {
            tell(job.isDone ? Step.ANSWERED_LATE : Step.ANSWERED, job, run);
            job.isDone = true;
            release();
          });
    }
    if (work == WorkerFit.LOST || (double) work > takenBack) {
      clock.after(
          takenBack,
          () -> {
            if (!job.isDone) {
              tell(Step.TIMED_OUT, job, run);
              offer(job);
            }
          });
    }
  }

  /**
   * As long as that run took in the log. One that the log lacks takes as long as the job's last, or
   * else as another job.
   */
  private long workOf(Job job, int run) {
    long[] logged = WorkerFit.worksOf(job.course, logEnd, longestWork);
    long other = fit.works().getLong((int) (job.number % fit.works().size()));
    if (run >= logged.length) {
      return LongStream.of(logged)
          .filter(work -> work >= 0)
          .reduce(other, (earlier, later) -> later);
    }
    return logged[run] == WorkerFit.UNFINISHED
        ? Math.max(other, logEnd - job.course.activations.get(run).time() + 1)
        : logged[run];
  }

  private void tell(Step step, Job job, int run) {
    listener.on(step, clock.now(), job.course, run, job.copy);
  }
}
