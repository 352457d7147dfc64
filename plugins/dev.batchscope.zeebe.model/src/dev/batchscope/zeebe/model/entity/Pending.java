package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.ProcessMessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.SignalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.fields.TimerValue;
import java.util.List;
import java.util.Locale;

/**
 * Something that an instance waits for.
 *
 * @param holder the element instance that waits, or for a join its scope
 * @param value that of the record or the row that tells of it
 */
record Pending(Sort sort, long key, long holder, String element, Value value) {
  /** What an instance can wait for, the most telling first. */
  enum Sort {
    INCIDENT,
    JOB,
    USER_TASK,
    CHILD,
    MESSAGE,
    SIGNAL,
    TIMER,
    JOIN;

    String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Equal for all records and rows of one wait. Subscriptions and joins change their keys. */
  List<Object> identity() {
    return switch (sort) {
      case MESSAGE -> List.of(sort, holder, ProcessMessageSubscriptionValue.MESSAGE_NAME.in(value));
      case SIGNAL -> List.of(sort, holder, SignalSubscriptionValue.SIGNAL_NAME.in(value));
      case JOIN -> List.of(sort, holder, element);
      case INCIDENT, JOB, USER_TASK, CHILD, TIMER -> List.of(sort, key);
    };
  }

  static Pending job(long key, Value job) {
    return new Pending(
        Sort.JOB, key, JobValue.ELEMENT_INSTANCE_KEY.in(job), JobValue.ELEMENT_ID.in(job), job);
  }

  static Pending incident(long key, Value incident) {
    return new Pending(
        Sort.INCIDENT,
        key,
        IncidentValue.ELEMENT_INSTANCE_KEY.in(incident),
        IncidentValue.ELEMENT_ID.in(incident),
        incident);
  }

  static Pending timer(long key, Value timer) {
    return new Pending(
        Sort.TIMER,
        key,
        TimerValue.ELEMENT_INSTANCE_KEY.in(timer),
        TimerValue.TARGET_ELEMENT_ID
            .find(timer)
            .or(() -> StateValues.TIMER_ELEMENT_ID.find(timer))
            .orElse(""),
        timer);
  }

  static Pending message(long key, Value subscription) {
    return new Pending(
        Sort.MESSAGE,
        key,
        ProcessMessageSubscriptionValue.ELEMENT_INSTANCE_KEY.in(subscription),
        ProcessMessageSubscriptionValue.ELEMENT_ID.find(subscription).orElse(""),
        subscription);
  }

  static Pending signal(long key, Value subscription) {
    return new Pending(
        Sort.SIGNAL,
        key,
        SignalSubscriptionValue.CATCH_EVENT_INSTANCE_KEY.in(subscription),
        SignalSubscriptionValue.CATCH_EVENT_ID.in(subscription),
        subscription);
  }

  /** A join has no key of its own, so that of its scope stands for it. */
  static Pending join(long scope, String gateway) {
    return new Pending(Sort.JOIN, scope, scope, gateway, Value.nil());
  }
}
