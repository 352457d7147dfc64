package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.zeebe.model.job.JobCourse;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The workers of one job type, as the logs show them.
 *
 * @param capacity the most jobs that were worked on at once
 * @param pickUpMillis how long a waiting job and a free place took to meet, on average
 * @param timeOutLagMillis how long after its deadline a job was taken back, on average
 * @param works the times of all runs that were answered
 */
record WorkerFit(
    int capacity,
    double pickUpMillis,
    double timeOutLagMillis,
    LongList works,
    long usualTimeoutMillis) {
  /** With fewer answers, the logs do not show how long the work takes. */
  static final int MIN_ANSWERS = 5;

  /** The work time of a run whose worker never answered. */
  static final long LOST = -1;

  /** That of a run which was still going on when the logs end. */
  static final long UNFINISHED = -2;

  private static final double USUAL_LAG_MILLIS = 500;

  // A change of the waiting or running jobs is its time above one of these, so that ends sort
  // first.
  private static final int RUN_ENDS = 0;
  private static final int WAIT_ENDS = 1;
  private static final int WAIT_BEGINS = 2;
  private static final int RUN_BEGINS = 3;

  static Optional<WorkerFit> of(List<JobCourse> courses, long end) {
    LongList works = new LongArrayList();
    courses.forEach(
        course ->
            LongStream.of(worksOf(course, end, 0)).filter(work -> work >= 0).forEach(works::add));
    if (works.size() < MIN_ANSWERS) {
      return Optional.empty();
    }
    long longest = works.longStream().max().orElseThrow();
    LongList changes = new LongArrayList();
    var lags = new LongSummaryStatistics();
    long runs = 0;
    long timeout = 0;
    for (JobCourse course : courses) {
      course
          .waits()
          .forEach(
              wait -> add(changes, wait.from(), Math.min(end, wait.to()), WAIT_BEGINS, WAIT_ENDS));
      long[] own = worksOf(course, end, longest);
      for (int run = 0; run < own.length; run++) {
        JobCourse.Activation activation = course.activations.get(run);
        timeout = activation.timeoutMillis();
        add(
            changes,
            activation.time(),
            own[run] == UNFINISHED
                ? end
                : Math.min(end, activation.time() + (own[run] == LOST ? timeout : own[run])),
            RUN_BEGINS,
            RUN_ENDS);
        if (run < course.timeOuts.size()) {
          lags.accept(Math.max(0, course.timeOuts.get(run).time() - activation.time() - timeout));
        }
      }
      runs += own.length;
    }
    changes.unstableSort(null);
    int capacity = (int) Math.max(1, sweep(changes, Integer.MAX_VALUE).mostRunning());
    return Optional.of(
        new WorkerFit(
            capacity,
            sweep(changes, capacity).idleMillis() / (double) runs,
            lags.getCount() == 0 ? USUAL_LAG_MILLIS : lags.getAverage(),
            works,
            timeout));
  }

  /**
   * The work time of each run of a job. Answers name no run, so they are matched in order. Where
   * some are missing, the first runs were lost, unless the last ones may still have been going on.
   */
  static long[] worksOf(JobCourse course, long end, long longestWork) {
    int runs = course.activations.size();
    int answered = Math.min(runs, course.answers.size());
    int going =
        (int)
            course.activations.stream()
                .skip(answered)
                .filter(
                    run ->
                        end - run.time()
                            < Math.max(
                                longestWork,
                                course.timeOuts.size() < runs && course.accepted().isEmpty()
                                    ? run.timeoutMillis()
                                    : 0))
                .count();
    int lost = runs - answered - going;
    return IntStream.range(0, runs)
        .mapToLong(
            run ->
                run < lost
                    ? LOST
                    : run >= lost + answered
                        ? UNFINISHED
                        : Math.max(
                            0,
                            course.answers.get(run - lost).time()
                                - course.activations.get(run).time()))
        .toArray();
  }

  private static void add(LongList changes, long from, long to, int begins, int ends) {
    if (to > from) {
      changes.add(from << 2 | begins);
      changes.add(to << 2 | ends);
    }
  }

  /** {@code idleMillis} adds up the time in which a job waited beside a free place. */
  private record Swept(long mostRunning, double idleMillis) {}

  private static Swept sweep(LongList changes, int capacity) {
    long waiting = 0;
    long running = 0;
    long most = 0;
    double idle = 0;
    for (int place = 0; place < changes.size(); place++) {
      long change = changes.getLong(place);
      idle +=
          place == 0
              ? 0
              : (double) Math.min(waiting, capacity - running)
                  * (double) ((change >> 2) - (changes.getLong(place - 1) >> 2));
      switch ((int) (change & 3)) {
        case RUN_ENDS -> running--;
        case WAIT_ENDS -> waiting--;
        case WAIT_BEGINS -> waiting++;
        default -> running++;
      }
      most = Math.max(most, running);
    }
    return new Swept(most, idle);
  }
}
