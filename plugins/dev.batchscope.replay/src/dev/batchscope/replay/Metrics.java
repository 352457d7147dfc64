package dev.batchscope.replay;

import dev.batchscope.core.result.Metric;
import dev.batchscope.core.result.Unit;
import java.util.List;

/** The figures by which fixes are judged. A run has each only where it is asked for. */
public final class Metrics {
  public static final Metric REFUSED =
      new Metric("refusedBatches", "the number of batches over the limit", Unit.COUNT);
  public static final Metric REFUSED_SHARE =
      new Metric("refusedShareOfLimit", "that batch's share of the limit", Unit.SHARE);
  public static final Metric FULLNESS =
      new Metric("shareOfLimit", "the fullest batch's share of its limit", Unit.SHARE);
  public static final Metric QUEUE_WAIT =
      new Metric("longestWaitMillis", "the longest wait behind this work", Unit.MILLIS, true);
  public static final Metric NEEDLESS_COMMANDS =
      new Metric("needlessCommands", "the number of needless commands", Unit.COUNT);
  public static final Metric CHILDREN =
      new Metric("children", "the number of children in one scope", Unit.COUNT);
  public static final Metric TIME_OUTS =
      new Metric("timeOuts", "the number of time-outs", Unit.COUNT);
  public static final Metric WAITING_JOBS =
      new Metric("waitingJobs", "the number of jobs that wait at the end", Unit.COUNT);
  public static final Metric OLDEST_JOB =
      new Metric("oldestJobMillis", "the wait of the oldest job", Unit.MILLIS);
  public static final Metric LOST_MESSAGES =
      new Metric("lostMessages", "the number of messages that expire too early", Unit.COUNT);
  public static final Metric KEPT_BYTES =
      new Metric("keptBytes", "the room that they take in the state", Unit.BYTES);
  public static final Metric STATE_BYTES = new Metric("stateBytes", "the state's size", Unit.BYTES);
  public static final Metric VARIABLE_BYTES =
      new Metric("variableBytes", "the bytes of its values in the log", Unit.BYTES);
  public static final Metric STREAMS =
      new Metric(Tally.STREAMS, "the number of job streams", Unit.COUNT);

  public static final Metric SENT_BATCHES =
      new Metric("sentBatches", "the number of batches", Unit.COUNT);

  /** Those that a setting can change while every batch stays as it was. */
  static final List<Metric> BESIDE_BATCHES =
      List.of(TIME_OUTS, WAITING_JOBS, LOST_MESSAGES, KEPT_BYTES, STREAMS);

  private Metrics() {}
}
