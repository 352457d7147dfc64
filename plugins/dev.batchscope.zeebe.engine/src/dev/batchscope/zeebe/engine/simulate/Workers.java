package dev.batchscope.zeebe.engine.simulate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Log;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.job.JobCourse;
import dev.batchscope.zeebe.model.job.JobCourses;
import dev.batchscope.zeebe.model.job.JobTraffic;
import dev.batchscope.zeebe.model.job.JobTraffics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * The {@code job-timeout} and {@code workers} what-ifs for one job type, on the replayed logs of
 * one partition group.
 */
final class Workers {
  /** The model may be off by so many jobs, and by this share, and still count as fitting. */
  private static final int TOLERATED_JOBS = 5;

  private static final double TOLERATED_SHARE = 0.25;

  private record Figures(long timeOuts, List<WorkerModel.Waiting> waiting) {}

  private final String type;
  private final Run run;
  private final Map<Log, Plan> plans;
  private final Tally tally;
  private final List<JobCourse> courses;
  private final JobTraffic traffic;
  private final long logEnd;
  private final long until;

  private Workers(String type, List<Plan> group, Tally tally) {
    this.type = type;
    this.tally = tally;
    run = group.get(0).run;
    plans = group.stream().collect(toMap(plan -> plan.log, plan -> plan));
    // Workers serve every partition, also those that are not replayed.
    PartitionGroup partitions = PartitionGroup.of(group.get(0).workload.partition);
    courses = JobCourses.of(partitions, type).all();
    traffic = JobTraffics.of(partitions).of(type);
    logEnd =
        partitions.partitions().stream()
            .flatMapToLong(one -> one.coverage().endTime().stream())
            .max()
            .orElseThrow();
    until = Math.min(logEnd, run.time().to());
  }

  /**
   * Lets the workers of the changed types react, and counts the jobs of the types that any run
   * names.
   */
  static void replay(List<Plan> group, Tally tally) {
    Run run = group.get(0).run;
    List<String> changed = ApplicationSettings.jobTypesIn(run.settings()).toList();
    List<String> compared = ApplicationSettings.jobTypesIn(run.interest().compared()).toList();
    Stream.concat(changed.stream(), compared.stream())
        .distinct()
        .forEach(
            type -> {
              var workers = new Workers(type, group, tally);
              Figures figures =
                  changed.contains(type) || Load.of(run).isChanged()
                      ? workers.react()
                      : workers.asLogged();
              if (compared.contains(type)) {
                workers.count(figures);
              }
            });
  }

  private void count(Figures figures) {
    tally.add(Metrics.TIME_OUTS, figures.timeOuts());
    tally.add(Metrics.WAITING_JOBS, figures.waiting().size());
    tally.peak(
        Metrics.OLDEST_JOB,
        Math.rint(
            figures.waiting().stream()
                .mapToDouble(job -> (double) until - job.since())
                .max()
                .orElse(0)));
  }

  private Stream<JobCourse> replayed() {
    return courses.stream().filter(course -> plans.containsKey(course.log));
  }

  private Figures asLogged() {
    return new Figures(
        replayed()
            .flatMap(course -> course.timeOuts.stream())
            .filter(event -> run.covers(event.time()))
            .count(),
        replayed()
            .flatMap(
                course ->
                    course.waits().stream()
                        .filter(wait -> wait.from() <= until && wait.to() > until)
                        .limit(1)
                        .map(wait -> new WorkerModel.Waiting(course, (double) wait.from())))
            .toList());
  }

  private Figures react() {
    Optional<WorkerFit> found = WorkerFit.of(courses, logEnd);
    if (found.isEmpty()) {
      tally.doubt(
          "Workers answered fewer than "
              + WorkerFit.MIN_ANSWERS
              + " jobs of '"
              + type
              + "', so the logs show neither how long the work takes nor how much is done at once. Those jobs stay as they were logged.");
      return asLogged();
    }
    WorkerFit fit = found.get();
    double factor =
        NamedValues.in(run.settings(), ApplicationChanges.WORKERS).getOrDefault(type, 1.0);
    if (factor != 1 && traffic.pushes() > traffic.polls() - traffic.emptyPolls()) {
      tally.doubt(
          "Most jobs of '"
              + type
              + "' were pushed, which shows no worker's capacity and passes waiting jobs by. Those jobs stay as they were logged.");
      return asLogged();
    }
    checkFit(fit);
    Map<Log, WorkerRecords> records = new HashMap<>();
    plans.forEach(
        (log, plan) ->
            records.put(
                log,
                new WorkerRecords(
                    plan, courses.stream().filter(course -> course.log.equals(log)).toList())));
    tally.notModelled(
        "Each job takes as long as it did in the logs, although more at once may slow down what the workers call. A job that ends at another time does not move the later steps of its instance.");
    if (factor != 1) {
      tally.note(
          "The workers of '"
              + type
              + "' had up to "
              + Words.count(fit.capacity(), "job")
              + " at once, and get room for "
              + Words.number(WorkerModel.placesFor(fit, factor))
              + ".");
    }
    return modelled(
        fit,
        factor,
        Stream.ofNullable(NamedValues.in(run.settings(), ApplicationChanges.JOB_TIMEOUT).get(type))
            .mapToDouble(millis -> millis)
            .findFirst(),
        Load.of(run),
        (step, time, course, number, copy) ->
            requireNonNull(records.get(course.log)).on(step, time, course, number, copy));
  }

  /**
   * The baseline keeps the logged workers, so a change counts only if the model with nothing
   * changed gives about the same.
   */
  private void checkFit(WorkerFit fit) {
    Figures logged = asLogged();
    Figures unchanged =
        modelled(
            fit, 1, OptionalDouble.empty(), new Load(1), (step, time, course, number, copy) -> {});
    String figures =
        "With nothing changed, the model of the workers of '"
            + type
            + "' gives "
            + Words.count(unchanged.timeOuts(), "time-out")
            + " and "
            + Words.count(unchanged.waiting().size(), "waiting job")
            + ", against "
            + Words.number(logged.timeOuts())
            + " and "
            + Words.number(logged.waiting().size())
            + " in the logs.";
    if (agree(unchanged.timeOuts(), logged.timeOuts())
        && agree(unchanged.waiting().size(), logged.waiting().size())) {
      tally.note(figures);
    } else {
      tally.doubt(figures + " So it does not fit these workers, and proves nothing.");
    }
  }

  private static boolean agree(long modelled, long logged) {
    return (double) Math.abs(modelled - logged)
        <= TOLERATED_JOBS + TOLERATED_SHARE * (double) logged;
  }

  private Figures modelled(
      WorkerFit fit,
      double factor,
      OptionalDouble timeout,
      Load load,
      WorkerModel.Listener listener) {
    var timeOuts = new AtomicLong();
    List<WorkerModel.Waiting> waiting =
        new WorkerModel(
                fit,
                factor,
                timeout,
                logEnd,
                (step, time, course, number, copy) -> {
                  if (plans.containsKey(course.log)) {
                    timeOuts.addAndGet(
                        step == WorkerModel.Step.TIMED_OUT && run.covers((long) time) ? 1 : 0);
                    listener.on(step, time, course, number, copy);
                  }
                })
            .replay(courses, load, until, run.progress());
    return new Figures(
        timeOuts.get(),
        waiting.stream().filter(job -> plans.containsKey(job.course().log)).toList());
  }
}
