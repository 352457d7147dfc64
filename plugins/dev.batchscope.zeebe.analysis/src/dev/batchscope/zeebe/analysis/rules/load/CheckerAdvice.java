package dev.batchscope.zeebe.analysis.rules.load;

import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.replay.Metrics;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.command.CheckerRun;
import dev.batchscope.zeebe.model.command.RepeatedCommands;
import dev.batchscope.zeebe.release.BrokerSettings;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.Release;

/** What to do about a burst, which depends on its checker and on the release. */
record CheckerAdvice(CheckerRun run, Release release) {
  private static final String NOT_TINY = " Each batch costs a scan, so do not make them tiny";

  /** From a second to a day. */
  static final String SPREADS =
      ApplicationChanges.SPREAD_TIMERS.name()
          + "=1s,2s,5s,10s,20s,30s,1m,2m,5m,10m,30m,1h,2h,6h,24h";

  private static final String BATCHES = "checker-batch=1000,500,200,100,50";
  private static final String INTERVALS = "ttl-interval=30s,10s,5s,2s,1s";

  private Criterion changes(Criterion criterion) {
    return switch (run.checker()) {
      case TIMER ->
          criterion
              .below(Metrics.NEEDLESS_COMMANDS, RepeatedCommands.ONSET)
              .trying(SPREADS)
              .trying(BATCHES);
      case JOB_BACKOFF, JOB_TIMEOUT -> criterion.trying(BATCHES);
      case MESSAGE_EXPIRY ->
          hadSmallLimit()
              ? criterion.trying("checker-batch=500,1000")
              : processorScans()
                  ? criterion.trying(INTERVALS)
                  : criterion.trying(BATCHES).trying(INTERVALS);
    };
  }

  /**
   * Sets the remedy, the what-if that shows it, and its proof, which must end the waits from some
   * length on.
   */
  void addTo(RaisedFinding finding, String log, double waitMillis) {
    finding
        .remedy(remedy())
        .provenBy(
            changes(Criterion.of(log, run.checker().label()).below(Metrics.QUEUE_WAIT, waitMillis)))
        .whatIf(
            log,
            processorScans() && !hadSmallLimit() ? "ttl-interval=1s,10s" : "checker-batch=100,500");
    if (processorScans()) {
      finding.explanation(
          "In this release the processor itself scans for expired messages. It expires all that are due in one chain of commands, of which up to 100 share a batch, and the commands of clients wait behind each batch.");
    }
  }

  private boolean processorScans() {
    return run.checker() == Checker.MESSAGE_EXPIRY
        && release.has(Changes.PROCESSOR_SCANS_FOR_EXPIRY);
  }

  /** Whether the run's commands expired far fewer messages each than they do by default. */
  private boolean hadSmallLimit() {
    return run.entriesPerCommand().orElse(Long.MAX_VALUE) < Changes.DEFAULT_EXPIRY_LIMIT / 2;
  }

  private String remedy() {
    return switch (run.checker()) {
      case TIMER ->
          "Spread the timers' due dates. No Zeebe release can limit how many timers fire in one batch.";
      case JOB_BACKOFF ->
          "Spread the backoffs that the workers ask for. No Zeebe release can limit how many jobs return in one batch.";
      case JOB_TIMEOUT ->
          "Find out why so many jobs time out together. Meanwhile, limit the checker's batches with "
              + release.nameOf(BrokerSettings.JOB_CHECKER_BATCH_LIMIT)
              + "."
              + NOT_TINY
              + ".";
      case MESSAGE_EXPIRY ->
          expiryRemedy(release.nameOf(BrokerSettings.MESSAGE_CHECKER_BATCH_LIMIT));
    };
  }

  private String expiryRemedy(String limit) {
    String why =
        "This release scans again for every command, so a small limit makes expiry slower without shortening the clients' wait.";
    if (hadSmallLimit()) {
      return "Raise "
          + limit
          + " from about "
          + run.entriesPerCommand().orElseThrow()
          + " to 500 or more. "
          + why;
    }
    if (processorScans()) {
      return "Expire fewer messages at a time with a shorter "
          + release.nameOf(BrokerSettings.MESSAGE_CHECKER_INTERVAL)
          + ", or spread their deadlines. Do not lower "
          + limit
          + ". "
          + why
          + " A limit of 10 has caused backpressure, which a limit of 500 or more cured.";
    }
    return "Spread the messages' deadlines, or limit the checker's batches with "
        + limit
        + "."
        + NOT_TINY
        + (release.isKnown()
            ? "."
            : ". From "
                + Changes.PROCESSOR_SCANS_FOR_EXPIRY.words()
                + ", a small limit only slows expiry down.");
  }
}
