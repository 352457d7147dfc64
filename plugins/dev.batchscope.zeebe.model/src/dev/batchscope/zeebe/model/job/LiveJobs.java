package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.IndexPart;
import dev.batchscope.core.index.Layout;
import dev.batchscope.core.index.TableWriter;
import dev.batchscope.core.model.Models;
import dev.batchscope.zeebe.model.Partition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The outcome of a {@link JobReplay}, kept in the cache, since several rules go through what may be
 * millions of jobs.
 */
final class LiveJobs implements Models.Spilled {
  private static final Layout JOBS = new Layout("jobs");
  private static final Column KEY = JOBS.column("key");
  private static final Column TYPE = JOBS.column("type");
  private static final Column STATE = JOBS.column("state");
  private static final Column SINCE_ROW = JOBS.column("sinceRow");
  private static final Column VALUE_ROW = JOBS.column("valueRow");
  private static final List<JobState> STATES = List.of(JobState.values());

  private final Map<String, Integer> types = new LinkedHashMap<>();
  private final Index index;

  private LiveJobs(Partition partition) {
    index =
        partition
            .opened()
            .cache()
            .scratchIndex(
                writer -> {
                  try (IndexPart part = writer.part(0)) {
                    TableWriter rows = part.table(JOBS);
                    new JobReplay(partition)
                        .forEach(
                            job -> {
                              rows.set(KEY, job.key());
                              rows.set(
                                  TYPE, types.computeIfAbsent(job.type(), unused -> types.size()));
                              rows.set(STATE, STATES.indexOf(job.state()));
                              rows.set(SINCE_ROW, job.sinceRow());
                              rows.set(VALUE_ROW, job.valueRow());
                              rows.endRow();
                            });
                  }
                });
  }

  /** In the order of their keys. */
  static void forEach(Partition partition, Consumer<Job> action) {
    LiveJobs jobs = partition.model(LiveJobs.class, LiveJobs::new);
    List<String> names = List.copyOf(jobs.types.keySet());
    ColumnReader keys = jobs.index.reader(KEY);
    ColumnReader types = jobs.index.reader(TYPE);
    ColumnReader states = jobs.index.reader(STATE);
    ColumnReader since = jobs.index.reader(SINCE_ROW);
    ColumnReader values = jobs.index.reader(VALUE_ROW);
    for (long row = 0, rows = jobs.index.rows(JOBS); row < rows; row++) {
      partition.progress().check();
      action.accept(
          new Job(
              keys.get(row),
              names.get(types.getInt(row)),
              STATES.get(states.getInt(row)),
              since.get(row),
              values.get(row)));
    }
  }

  @Override
  public void close() {
    index.close();
  }
}
