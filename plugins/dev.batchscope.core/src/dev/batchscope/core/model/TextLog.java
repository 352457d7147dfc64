package dev.batchscope.core.model;

import dev.batchscope.core.index.Index;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;

/** What a program wrote about itself as text: an application log. Safe to share between threads. */
public interface TextLog extends Source {
  /** How well the times of a log are known, the best first. */
  enum Clock {
    STATED,
    /** The text names no time zone, so its times are taken as UTC. */
    ASSUMED,
    /** Entries have a time of day and no date, and so count as having no time. */
    UNDATED
  }

  Index index();

  /** The node that wrote it. It is empty when that is not known, or when several did. */
  String node();

  /** Tells the node that wrote an entry, or nothing. For one thread. */
  LongFunction<String> nodes();

  Clock clock();

  Optional<Span> span();

  /** Only the levels that occur. */
  Map<Level, Long> byLevel();

  /**
   * An entry's message with its whole stack trace. Secrets are masked, but it may quote customer
   * data.
   */
  String text(long row);

  default Lines lines() {
    return new Lines(index());
  }

  @Override
  default List<String> files() {
    return List.of(name());
  }

  @Override
  default List<Fact> facts() {
    return List.of();
  }
}
