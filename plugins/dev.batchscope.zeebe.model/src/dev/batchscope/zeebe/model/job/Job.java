package dev.batchscope.zeebe.model.job;

/**
 * A job that is live at the end of the log or, without one, in the state.
 *
 * @param sinceRow the row from which it has been in its state, or {@link #BEFORE_THE_LOG}
 * @param valueRow its last event or activation, or the same where only the state has its value
 */
public record Job(long key, String type, JobState state, long sinceRow, long valueRow) {
  public static final long BEFORE_THE_LOG = -1;

  public boolean isLogged() {
    return sinceRow != BEFORE_THE_LOG;
  }
}
