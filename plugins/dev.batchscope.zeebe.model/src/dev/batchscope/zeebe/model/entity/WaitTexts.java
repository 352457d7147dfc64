package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessMessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.SignalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.model.job.JobTracker;
import java.util.Optional;
import java.util.OptionalLong;

/** Says in words what is waited for. Error messages and correlation keys are content. */
record WaitTexts(PartitionLookup lookup, boolean withContent) {
  EntityHistory.Wait describe(Pending wait, InstanceWaits instance, Subject owner) {
    Value value = wait.value();
    Optional<JobTracker.Standing> job = instance.job(wait.key());
    Subject subject = owner.with(Subjects.ELEMENT, instance.elementOf(wait));
    String detail =
        switch (wait.sort()) {
          case INCIDENT -> incident(value);
          case JOB ->
              "'"
                  + JobValue.JOB_TYPE.in(value)
                  + "'"
                  + job.map(standing -> ", which " + job(standing)).orElse("");
          case CHILD -> "of '" + ProcessInstanceValue.BPMN_PROCESS_ID.in(value) + "'";
          case MESSAGE ->
              "'"
                  + ProcessMessageSubscriptionValue.MESSAGE_NAME.in(value)
                  + "'"
                  + (withContent
                      ? " with the correlation key '"
                          + ProcessMessageSubscriptionValue.CORRELATION_KEY.in(value)
                          + "'"
                      : "");
          case SIGNAL -> "'" + SignalSubscriptionValue.SIGNAL_NAME.in(value) + "'";
          case TIMER -> "due " + when(TimerValue.DUE_DATE.in(value));
          case USER_TASK -> "which a person must complete";
          case JOIN -> "which not all flows have reached";
        };
    return new EntityHistory.Wait(
        wait.sort().label(),
        wait.key(),
        instance.elementOf(wait),
        instance.since(wait),
        detail,
        subject
            .with(
                Subjects.JOB_TYPE,
                wait.sort() == Pending.Sort.JOB ? JobValue.JOB_TYPE.in(value) : "")
            .with(
                Subjects.MESSAGE,
                wait.sort() == Pending.Sort.MESSAGE
                    ? ProcessMessageSubscriptionValue.MESSAGE_NAME.in(value)
                    : ""));
  }

  String incident(Value incident) {
    String message =
        IncidentValue.ERROR_MESSAGE.find(incident).orElse("").lines().findFirst().orElse("");
    return IncidentValue.ERROR_TYPE.in(incident)
        + (withContent && !message.isEmpty() ? " (" + Words.shortened(message, 200) + ")" : "");
  }

  /** Continues a sentence whose subject is the job. */
  String job(JobTracker.Standing job) {
    return switch (job.state()) {
      case ACTIVATABLE -> "waits for a worker";
      case ACTIVATED ->
          "is with "
              + (job.worker().isEmpty() ? "a worker" : "the worker '" + job.worker() + "'")
              + (job.deadline().isPresent()
                  ? " and times out " + when(job.deadline().getAsLong())
                  : "");
      case BACKING_OFF -> "has failed and returns " + when(JobValue.RECURRING_TIME.in(job.value()));
      case OUT_OF_RETRIES -> "has failed with no retry left";
      case ERROR_THROWN -> "has thrown an error that nothing catches";
      case SUSPENDED -> "is suspended with its instance";
      case ENDED -> "has ended";
    };
  }

  /** A time, and how far it lies from the end of the log. */
  String when(long time) {
    OptionalLong end = lookup.partition.coverage().endTime();
    return "at "
        + Words.time(time)
        + " UTC"
        + (end.isEmpty()
            ? ""
            : ", "
                + Words.duration((double) Math.abs(time - end.getAsLong()))
                + (time < end.getAsLong() ? " before" : " after")
                + " the log ends");
  }

  /** {@code a job 'ship', which waits for a worker}, with the place. */
  static String phrase(EntityHistory.Wait wait) {
    String noun =
        switch (wait.kind()) {
          case "incident" -> "an incident to be resolved:";
          case "child" -> "the called instance " + wait.key();
          case "user-task" -> "a user task,";
          case "join", "timer" -> "a " + wait.kind() + ",";
          default -> "the " + wait.kind();
        };
    return (wait.element().isEmpty() ? "It" : "At '" + wait.element() + "' it")
        + " waits for "
        + noun
        + " "
        + wait.detail()
        + ".";
  }
}
