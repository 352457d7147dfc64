package dev.batchscope.zeebe.model.job;

/**
 * A job that is live at the end of the log or, without one, in the state.
 *
 * @param sinceRow the row from which it has been in its state, or {@link #BEFORE_THE_LOG}
 */
public record Job(long key, String type, JobState state, long sinceRow) {
  public static final long BEFORE_THE_LOG = -1;

  public boolean isLogged() {
    return sinceRow != BEFORE_THE_LOG;
  }
}
