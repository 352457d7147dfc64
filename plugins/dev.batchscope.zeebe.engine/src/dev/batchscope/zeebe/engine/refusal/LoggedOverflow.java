package dev.batchscope.zeebe.engine.refusal;

import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeChanges;
import dev.batchscope.zeebe.release.SizeRule;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * An application log's message about a batch that was too large. It has the sizes that a rejection
 * lacks.
 */
public record LoggedOverflow(Occurrence entry) {
  /** The broker logs the error just before it writes the rejection. */
  private static final long SLACK_MILLIS = 5_000;

  private static final long ZONE_STEP_MILLIS = 15 * 60_000;
  private static final long WIDEST_ZONE_MILLIS = 14 * 60 * 60_000;

  public static List<LoggedOverflow> in(BrokerLogs logs) {
    return logs.each(BrokerMessage.OVERFLOW, BrokerMessage.CLAIM_REFUSED).stream()
        .map(LoggedOverflow::new)
        .toList();
  }

  /** The sizes of the records, which releases from 8.1 report. */
  public Optional<OverflowMessage> sizes() {
    return Optional.of(
            new OverflowMessage(entry.detail(), entry.number(0), entry.number(1), entry.number(2)))
        .filter(unused -> entry.message() == BrokerMessage.OVERFLOW);
  }

  public BrokerReport report(BrokerVersion version) {
    SizeRule rule =
        SizeRule.ofAppending(
            SizeChanges.EACH_RECORD_IS_TESTED.include(version)
                ? version
                : BrokerVersion.NEWEST_KNOWN);
    return new BrokerReport(
        sizes()
            .map(own -> own.bounds(rule))
            .orElseGet(
                () -> new ProvenLimit(entry.number(1), OptionalLong.of(entry.number(1) + 1))),
        Optional.of(entry.number(0)).filter(unused -> sizes().isEmpty()),
        sizes(),
        rule,
        Optional.of(this));
  }

  boolean mayBeOf(int partition) {
    return entry.partition() == 0 || partition < 0 || entry.partition() == partition;
  }

  /** Where the log names no time zone, any real one will do. */
  boolean isAt(long time) {
    long ahead = entry.time() - time;
    boolean isShifted =
        entry.clock() != TextLog.Clock.STATED
            && Math.abs(ahead) <= WIDEST_ZONE_MILLIS + SLACK_MILLIS;
    return Math.abs(
            isShifted
                ? ahead - Math.round((double) ahead / ZONE_STEP_MILLIS) * ZONE_STEP_MILLIS
                : ahead)
        <= SLACK_MILLIS;
  }

  /** Whether this is one of a refusal's batches, whose first was matched with its own message. */
  public boolean isOf(Refusal refusal) {
    return refusal
        .report()
        .logged()
        .map(LoggedOverflow::entry)
        .filter(
            first ->
                first.partition() == entry.partition()
                    && first.about().equals(entry.about())
                    && (first.numbers().equals(entry.numbers())
                        || (entry.time() >= first.time()
                            && entry.time() - first.time() <= refusal.span().millis() + SLACK_MILLIS
                            && first.detail().equals(entry.detail()))))
        .isPresent();
  }
}
