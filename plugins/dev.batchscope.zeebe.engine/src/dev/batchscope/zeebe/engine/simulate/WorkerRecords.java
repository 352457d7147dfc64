package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.replay.Run;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.job.JobCourse;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns what the modelled workers do into arrivals of one log. Each is the job's own record where
 * the log has one, and otherwise another job's.
 */
final class WorkerRecords implements WorkerModel.Listener {
  /** About what the reason of a rejection adds to its command. */
  private static final int REASON_BYTES = 100;

  private final Run run;
  private final Reactions reactions;
  private final ZeebeRecords details;
  private final List<JobCourse.Activation> activations;
  private final List<JobCourse.Event> accepted;
  private final List<JobCourse.Event> late;
  private final Optional<JobCourse.Event> anyTimeOut;
  private int turn;

  /** Drops the logged arrivals of these jobs. */
  WorkerRecords(Plan plan, List<JobCourse> own) {
    run = plan.run;
    reactions = plan.reactions;
    details = plan.log.details();
    activations = own.stream().flatMap(course -> course.activations.stream()).toList();
    accepted = own.stream().flatMap(course -> course.accepted().stream()).toList();
    late = own.stream().flatMap(WorkerRecords::lateAnswersOf).toList();
    anyTimeOut = own.stream().flatMap(course -> course.timeOuts.stream()).findFirst();
    activations.stream()
        .mapToLong(JobCourse.Activation::poll)
        .filter(poll -> poll >= 0)
        .forEach(reactions::drop);
    own.stream()
        .flatMap(course -> Stream.concat(course.answers.stream(), course.timeOuts.stream()))
        .forEach(event -> reactions.drop(event.arrival()));
  }

  private static Stream<JobCourse.Event> lateAnswersOf(JobCourse course) {
    return course.answers.stream().filter(answer -> !course.accepted().equals(Optional.of(answer)));
  }

  private <T> Optional<T> another(List<T> examples) {
    return examples.isEmpty()
        ? Optional.empty()
        : Optional.of(examples.get(Math.floorMod(turn++, examples.size())));
  }

  @Override
  public void on(WorkerModel.Step step, double time, JobCourse course, int number, int copy) {
    Optional<JobCourse.Event> answer =
        step == WorkerModel.Step.ACTIVATED
            ? Optional.empty()
            : course.accepted().or(() -> another(accepted));
    Optional<Reactions.Arrival> arrival =
        switch (step) {
          case ACTIVATED ->
              course.activations.stream()
                  .skip(number)
                  .findFirst()
                  .or(() -> another(activations))
                  .filter(activation -> activation.poll() >= 0)
                  .map(activation -> new Reactions.Logged(time, activation.poll(), copy));
          case ANSWERED -> answer.map(event -> new Reactions.Logged(time, event.arrival(), copy));
          case ANSWERED_LATE ->
              lateAnswersOf(course)
                  .findFirst()
                  .or(() -> another(late))
                  .<Reactions.Arrival>map(
                      event -> new Reactions.Logged(time, event.arrival(), copy))
                  .or(
                      () ->
                          answer.map(
                              event ->
                                  new Reactions.MadeUp(
                                      time,
                                      event.arrival(),
                                      copy,
                                      Optional.empty(),
                                      details.length(event.arrival()),
                                      details.length(event.arrival()) + REASON_BYTES)));
          case TIMED_OUT ->
              course.timeOuts.stream()
                  .findFirst()
                  .or(() -> anyTimeOut)
                  .or(() -> answer)
                  .map(
                      event ->
                          new Reactions.MadeUp(
                              time,
                              event.row(),
                              copy,
                              Optional.of(Checker.JOB_TIMEOUT),
                              details.length(event.row()),
                              details.length(event.row())));
        };
    arrival.filter(unused -> run.covers((long) time)).ifPresent(reactions::add);
  }
}
