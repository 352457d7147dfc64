package dev.batchscope.replay;

import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import java.util.List;

/** Replays one system's logs. Register it as a component to add what-ifs for a system. */
public interface Simulator {
  boolean supports(Log log);

  /** The settings that apply to this log. */
  List<Setting> settings(Log log);

  /** Reports what the log holds. */
  default void observe(Run run, Tally tally) {
    Batches batches = run.log().batches();
    Records records = run.log().records();
    for (long batch = 0; batch < batches.count(); batch++) {
      run.progress().check();
      long position = records.position(Math.min(batches.firstRow(batch), records.count() - 1));
      tally.batch(
          position,
          batches.records(batch),
          batches.bytes(batch),
          batches.charged(batch),
          batches.neededLimit(batch));
    }
  }

  /** Replays the log under the run's settings. With none it must give the recorded batches. */
  void replay(Run run, Tally tally);
}
