package dev.batchscope.core.model;

import java.util.List;

/** Something that was read from the inputs: a log, a store, a dump or a companion. */
public interface Source extends AutoCloseable {
  /** Unique within the case. */
  String name();

  /** What it is of. Where its content does not tell, that is the input that it came from. */
  default Subject subject() {
    return Subject.ofInput(name());
  }

  List<Fact> facts();

  /** The releases of its system that wrote it, as far as it names them. */
  default List<String> releases() {
    return List.of();
  }

  default DamageSearch damageSearch() {
    return DamageSearch.NONE;
  }

  /** The names under which its damage is reported: those of its files, or of their folder. */
  default List<String> files() {
    return List.of();
  }

  @Override
  default void close() {}
}
