package dev.batchscope.core.service;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.TableOf;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A system's own advice and columns, for the code that serves every system. Register it as a
 * component.
 */
public interface SystemProfile {
  /** For a system that has registered none. */
  SystemProfile NEUTRAL = () -> "";

  /** As {@link Log#system} has it. */
  String system();

  /**
   * The lists that the JSON of every analysis has for this system's sake, even if they are empty.
   */
  default List<String> promisedLists() {
    return List.of();
  }

  /** Adds the columns that only this system has to a listing of batches. */
  default void describeBatches(Log log, TableOf<Long> columns, Limit limit) {}

  /** The share of the limit from which a batch is worth a mention, if less than for a warning. */
  default OptionalDouble mentionShare() {
    return OptionalDouble.empty();
  }

  /** The system's own advice for a batch near the limit. */
  default Optional<HeadroomAdvice> headroomAdvice(Log log, long batch, Limit limit) {
    return Optional.empty();
  }

  /** The what-if setting that keeps payloads of a kind, by their names, outside the system. */
  default Optional<String> settingToKeepOutside(String noun) {
    return Optional.empty();
  }

  /** What a user can do about a kind of payload that clients send again and again. */
  default String remedyForResending(String noun) {
    return "Keep the "
        + noun
        + " outside and send a reference to it, or send it only when it has changed.";
  }
}
