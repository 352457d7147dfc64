package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.Role;
import java.util.Locale;
import java.util.function.Predicate;

/** Where a job stands in its life, and the events that move it on. */
public enum JobState {
  /** It waits for a worker. */
  ACTIVATABLE,
  /** A worker has it until its deadline. */
  ACTIVATED,
  /** It has failed, and returns after the backoff that its worker asked for. */
  BACKING_OFF,
  /** It has failed with no retry left, and has an incident. */
  OUT_OF_RETRIES,
  /** It has thrown an error that nothing catches, and has an incident. */
  ERROR_THROWN,
  /** Its instance is suspended, so it waits on purpose. */
  SUSPENDED,
  ENDED;

  private static final Predicate<Kind> FREES =
      JobValue.CREATED
          .or(JobValue.TIMED_OUT)
          .or(JobValue.YIELDED)
          .or(JobValue.RECURRED_AFTER_BACKOFF);

  /** The events under a job's own key that change its state. */
  static final Predicate<Kind> EVENTS =
      Role.EVENT.and(
          FREES
              .or(JobValue.FAILED)
              .or(JobValue.ERROR_THROWN)
              .or(JobValue.COMPLETED)
              .or(JobValue.CANCELED));

  /**
   * The state after one of {@link #EVENTS}. Only its value tells where a failure leads: see {@link
   * #afterFailure}.
   */
  public static JobState after(Records records, long row) {
    Kind kind = records.kind(row);
    if (FREES.test(kind)) {
      return ACTIVATABLE;
    }
    if (JobValue.FAILED.test(kind)) {
      return OUT_OF_RETRIES;
    }
    return JobValue.ERROR_THROWN.test(kind)
            && row + 1 < records.count()
            && IncidentValue.CREATED.test(records.kind(row + 1))
        ? ERROR_THROWN
        : ENDED;
  }

  static JobState afterFailure(Value job) {
    if (JobValue.RETRIES.in(job) <= 0) {
      return OUT_OF_RETRIES;
    }
    return JobValue.RETRY_BACKOFF.in(job) > 0 ? BACKING_OFF : ACTIVATABLE;
  }

  /** The name that {@code JOB_STATES} stores. */
  public String stored() {
    return this == BACKING_OFF || this == OUT_OF_RETRIES ? "FAILED" : name();
  }

  /** {@code out of retries}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** From the name that {@code JOB_STATES} stores. */
  static JobState stored(String name, Value job) {
    return switch (name) {
      case "ACTIVATABLE" -> ACTIVATABLE;
      case "ACTIVATED" -> ACTIVATED;
      case "FAILED" -> afterFailure(job) == BACKING_OFF ? BACKING_OFF : OUT_OF_RETRIES;
      case "ERROR_THROWN" -> ERROR_THROWN;
      default -> SUSPENDED;
    };
  }
}
