package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import java.util.Optional;

/**
 * The live jobs of one type in one state.
 *
 * @param subject the partition or its group, narrowed to the type
 * @param waiting since when the oldest has been in that state, until the log ends. It is empty when
 *     no log tells, and a lower bound for a job from before the log.
 */
public record JobGroup(
    Subject subject, String type, JobState state, long count, Optional<Span> waiting, Ref oldest) {
  /** A busy partition always has younger jobs, which are about to be taken. */
  public static final long OLD_MILLIS = 60_000;

  private static final String USER_TASKS = "io.camunda.zeebe:userTask";

  /** Whether people do this work, so that it rightly waits for long. */
  public boolean isForPeople() {
    return type.equals(USER_TASKS);
  }

  /** How long the oldest has waited, or -1. */
  public long oldestMillis() {
    return waiting.map(Span::millis).orElse(-1L);
  }

  /** The same jobs together with those of another partition. */
  JobGroup plus(JobGroup other) {

    JobGroup older = oldestMillis() >= other.oldestMillis() ? this : other;
    return new JobGroup(
        subject.without(Subject.PARTITION).without(Subject.INPUT),
        type,
        state,
        count + other.count,
        older.waiting,
        older.oldest);
  }
}
