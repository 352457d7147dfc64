package dev.batchscope.replay;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Arguments;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Replays one system's logs. Register it as a component to add what-ifs for a system. */
public interface Simulator {
  boolean supports(Log log);

  /** Its settings, as they stand for this log. It is quick, and reads no records. */
  List<Setting> settings(Log log);

  /** Prepares what all runs on a log share. The run has no settings. */
  Model model(Run unchanged);

  /** The what-ifs of a case that holds only dumps, if the system has any. */
  default Optional<Result> withoutLog(Case opened, Function<List<Setting>, List<Arguments>> sweep) {
    return Optional.empty();
  }

  /** A log that is ready to be replayed. For one thread. */
  interface Model extends AutoCloseable {
    /** Reports what the log holds. */
    void observe(Tally tally);

    /** Replays the log under the run's settings. With none it must give the recorded batches. */
    void replay(Run run, Tally tally);

    /** Whether runs will include batches that were refused, and so are not in the log. */
    default boolean hasRejections() {
      return false;
    }

    /** Changes that might give every batch headroom, the smallest first, as assignments. */
    List<List<String>> candidates(Outcome unchanged);

    @Override
    default void close() {}
  }
}
