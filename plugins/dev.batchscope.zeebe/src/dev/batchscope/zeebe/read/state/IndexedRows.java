package dev.batchscope.zeebe.read.state;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.Layout;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * What a state's index holds of each variable and job, in the order of their keys. There may be
 * millions, and reading them from the database again would take far longer. What a row lacks is
 * empty or -1.
 */
public record IndexedRows(Index index) {
  static final Layout VARIABLES = new Layout("variables");
  static final Column SCOPE = VARIABLES.column("scope");
  static final Column NAME = VARIABLES.column("name");
  static final Column KEY_BYTES = VARIABLES.column("keyBytes");
  static final Column VALUE_BYTES = VARIABLES.column("valueBytes");
  static final Layout JOBS = new Layout("jobs");
  static final Column JOB_KEY = JOBS.column("key");
  static final Column JOB_BYTES = JOBS.column("bytes");
  static final Column TYPE = JOBS.column("type");
  static final Column PROCESS = JOBS.column("process");
  static final Column ELEMENT = JOBS.column("element");
  static final Column INSTANCE = JOBS.column("instance");
  static final Layout JOB_STATES = new Layout("jobStates");
  static final Column STATE_KEY = JOB_STATES.column("key");
  static final Column STATE = JOB_STATES.column("state");

  /** A row of {@code VARIABLES}. {@code bytes} are those of its key and its value. */
  public record Variable(long scope, String name, long bytes, long valueBytes) {}

  /** A row of {@code JOBS}, with what {@code JOB_STATES} has under its key, if anything. */
  public record Job(
      long key,
      long bytes,
      String type,
      String process,
      String element,
      long instance,
      Optional<String> state) {}

  public void forEachVariable(Progress progress, Consumer<Variable> action) {
    ColumnReader scopes = index.reader(SCOPE);
    LongFunction<String> names = index.textReader(NAME);
    ColumnReader keyBytes = index.reader(KEY_BYTES);
    ColumnReader valueBytes = index.reader(VALUE_BYTES);
    for (long row = 0, rows = index.rows(VARIABLES); row < rows; row++) {
      progress.check();
      action.accept(
          new Variable(
              scopes.get(row),
              names.apply(row),
              keyBytes.get(row) + valueBytes.get(row),
              valueBytes.get(row)));
    }
  }

  public void forEachJob(Progress progress, Consumer<Job> action) {
    ColumnReader keys = index.reader(JOB_KEY);
    ColumnReader bytes = index.reader(JOB_BYTES);
    LongFunction<String> types = index.textReader(TYPE);
    LongFunction<String> processes = index.textReader(PROCESS);
    LongFunction<String> elements = index.textReader(ELEMENT);
    ColumnReader instances = index.reader(INSTANCE);
    ColumnReader stateKeys = index.reader(STATE_KEY);
    LongFunction<String> states = index.textReader(STATE);
    long stateRows = index.rows(JOB_STATES);
    for (long row = 0, stateRow = 0, rows = index.rows(JOBS); row < rows; row++) {
      progress.check();
      long key = keys.get(row);
      while (key >= 0 && stateRow < stateRows && stateKeys.get(stateRow) < key) {
        stateRow++;
      }
      action.accept(
          new Job(
              key,
              bytes.get(row),
              types.apply(row),
              processes.apply(row),
              elements.apply(row),
              instances.get(row),
              key >= 0 && stateRow < stateRows && stateKeys.get(stateRow) == key
                  ? Optional.of(states.apply(stateRow))
                  : Optional.empty()));
    }
  }
}
