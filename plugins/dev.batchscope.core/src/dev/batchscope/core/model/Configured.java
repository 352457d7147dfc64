package dev.batchscope.core.model;

import java.util.List;
import java.util.Optional;

/**
 * A source that tells how a system is set up. It keeps only the settings that it knows, and so no
 * secret.
 */
public interface Configured extends Source {
  /**
   * One place where a setting is given.
   *
   * @param value a number for a size or a count, and nil where it cannot be read
   * @param text the value as it is written
   * @param node empty where it holds for all nodes
   * @param standing whether it takes effect, and otherwise why not
   */
  record Setting(
      String name,
      Value value,
      String text,
      String node,
      String file,
      long line,
      String form,
      boolean isInForce,
      String standing) {}

  List<Setting> settings();

  /** The size limit that it sets for a system without logs. */
  Optional<Limit> limit();

  @Override
  default List<Fact> facts() {
    return List.of();
  }
}
