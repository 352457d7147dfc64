package dev.batchscope.replay;

import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.service.Arguments;
import java.util.List;
import java.util.Optional;

/** Replays one system's logs. Register it as a component to add what-ifs for a system. */
public interface Simulator {
  boolean supports(Log log);

  /** Its settings, as they stand for this log. It is quick, and reads no records. */
  List<Setting> settings(Log log);

  /** Prepares what all runs on a log share. The run has no settings. */
  Model model(Run unchanged);

  /**
   * Throws an {@link InputException} that names the settings, if they contradict each other or the
   * log. Nothing has run yet.
   */
  default void check(Run run) {}

  /** Whether it adds {@link Run#refusedPayload} to the log. */
  default boolean takesRefusedPayload() {
    return false;
  }

  /**
   * Replays some logs under the same settings. A system whose settings move work between logs
   * overrides this.
   */
  default void replay(List<Model> models, List<Run> runs, Tally tally) {
    for (int number = 0; number < runs.size(); number++) {
      tally.turnTo(runs.get(number));
      models.get(number).replay(runs.get(number), tally);
    }
  }

  /** How a customer makes a run's change. It is empty where the settings' own words say enough. */
  default Optional<Prescription> prescribe(Run run) {
    return Optional.empty();
  }

  /** The settings that change what the case's dumps show. They work without any log. */
  default List<Setting> dumpSettings(Case opened) {
    return List.of();
  }

  /** Adds what the dumps show under the settings. It is called once for each run. */
  default void replayDumps(Case opened, Arguments settings, Tally tally) {}

  /** The design questions that these logs raise. It is quick, and reads few records. */
  default List<Question> questions(Case opened, List<Log> logs) {
    return List.of();
  }

  /**
   * A design question, with the designs that settle it. Each is written as {@code NAME: a=1 b=2}.
   */
  record Question(String title, List<String> designs) {}

  /** A log that is ready to be replayed. */
  interface Model extends AutoCloseable {
    /** Reports what the log holds. */
    void observe(Tally tally);

    /** Replays the log under the run's settings. With none it must give the recorded batches. */
    void replay(Run run, Tally tally);

    /** Whether several threads may replay it at once. */
    default boolean isThreadSafe() {
      return false;
    }

    /**
     * The changes that might meet a goal, each as assignments. An assignment may list values from
     * the smallest change to the largest, such as {@code limit=5MB,6MB,7MB}, among which the search
     * bisects. Several lists of one change advance together.
     */
    List<List<String>> candidates(Outcome unchanged);

    @Override
    default void close() {}
  }
}
