package dev.batchscope.core.browse;

import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Subject;
import java.util.List;
import java.util.OptionalLong;

/**
 * What became of one entity, and what it waits for.
 *
 * @param kind such as {@code instance} or {@code job}
 * @param state in the system's own word, or {@link #UNKNOWN} where the inputs do not reach
 * @param sentences the answer, and then what the inputs lack
 * @param history the records about it. Of very many, these are the first and the last.
 * @param records how many there are in all
 */
public record EntityHistory(
    String kind,
    long key,
    String state,
    Subject subject,
    List<String> sentences,
    List<Fact> facts,
    List<Wait> waits,
    List<Related> related,
    List<Step> history,
    long records) {
  public static final String UNKNOWN = "unknown";

  /** One record. {@code detail} names what it is about, and holds no content. */
  public record Step(String log, long position, long time, Kind kind, String detail) {}

  /**
   * Something that must happen before the entity goes on.
   *
   * @param key that of what it waits for
   * @param since it is empty when the wait began before the log
   * @param subject what a finding about this wait would be about
   */
  public record Wait(
      String kind, long key, String element, OptionalLong since, String detail, Subject subject) {}

  /** Another entity. {@code relation} says what it is to this one, such as its caller. */
  public record Related(String kind, long key, String relation) {}
}
