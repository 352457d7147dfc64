package dev.batchscope.zeebe.engine.refusal;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A command whose batch was too large, and all that failed in the same way. Everything but the
 * count, the span and the examples describes the first.
 *
 * @param examples the first few
 * @param limit the supposed limit, unless the broker's message states the real one
 * @param rebuilt empty when the command is no longer in the log
 * @param requestBytes empty when no client sent the payload, or the request is small
 * @param files how many files the command deploys
 */
public record Refusal(
    String kind,
    long count,
    Span span,
    List<Example> examples,
    Limit limit,
    Optional<FitAssessment> rebuilt,
    OptionalLong requestBytes,
    int files,
    BrokerReport report,
    RejectionOutcome outcome) {

  /** A record in the log. {@code instance} is not positive when it names none. */
  public record Entry(Kind kind, long position, long instance) {}

  /**
   * One refused batch, as the log shows it.
   *
   * @param trace the rejection, incident or error event that stands in its place
   * @param command empty when the log no longer has it
   * @param error the error event that follows a rejection
   */
  public record Example(
      Subject subject, Entry trace, Optional<Entry> command, Optional<Entry> error) {}

  /** What this refusal alone proves. Only an exact size is sure to be the one that was refused. */
  public ProvenLimit proof() {
    return rebuilt
        .filter(one -> one.demand.certainty() == Demand.Certainty.EXACT)
        .map(one -> report.bounds().and(ProvenLimit.refused(one.batch.neededLimit())))
        .filter(both -> !both.isContradictory())
        .orElse(report.bounds());
  }
}
