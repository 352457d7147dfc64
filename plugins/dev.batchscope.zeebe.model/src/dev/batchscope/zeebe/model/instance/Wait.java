package dev.batchscope.zeebe.model.instance;

import dev.batchscope.zeebe.model.fields.ElementTypes;

/** What an element waits for once it is active, as far as its type tells. */
public enum Wait {
  JOB,
  /** A job, unless the engine evaluates the element itself. Only a job record tells which. */
  PERHAPS_JOB,
  USER_TASK,
  /** A message, a timer, a signal or a condition. */
  EVENT,
  CALLED_INSTANCE,
  /** The element passes straight through, or only holds other elements. */
  NOTHING;

  public String label() {
    return switch (this) {
      case JOB, PERHAPS_JOB -> "a job";
      case USER_TASK -> "a user task";
      case EVENT -> "an event";
      case CALLED_INSTANCE -> "a called instance";
      case NOTHING -> "";
    };
  }

  public static Wait at(String elementType) {
    return switch (elementType) {
      case ElementTypes.SERVICE_TASK, ElementTypes.SEND_TASK -> JOB;
      case ElementTypes.BUSINESS_RULE_TASK,
          ElementTypes.SCRIPT_TASK,
          ElementTypes.INTERMEDIATE_THROW_EVENT ->
          PERHAPS_JOB;
      case ElementTypes.USER_TASK -> USER_TASK;
      case ElementTypes.INTERMEDIATE_CATCH_EVENT,
          ElementTypes.EVENT_BASED_GATEWAY,
          ElementTypes.RECEIVE_TASK ->
          EVENT;
      case ElementTypes.CALL_ACTIVITY -> CALLED_INSTANCE;
      default -> NOTHING;
    };
  }
}
