package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Outcome;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.rebuild.Demand;
import dev.batchscope.zeebe.engine.refusal.RefusedBatch;
import dev.batchscope.zeebe.model.Partition;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The changes that may let a refused batch through. */
record RefusalProof(RefusedBatch batch, Partition partition) {
  private static final int MAX_VARIABLES = 5;

  void addTo(RaisedFinding finding) {
    Optional<FitAssessment> rebuilt = batch.refusal().rebuilt().filter(unused -> batch.isWhole());
    if (rebuilt.isEmpty()) {
      finding.unprovable(
          "The refused batch cannot be rebuilt whole, so no replay can show what lets it through.");
    } else if (!batch.isLimitKnown()) {
      finding.unprovable(
          "The real limit is not known, so no replay can show what lets the batch through.");
    } else {
      finding.provenBy(criterion(rebuilt.get()));
    }
  }

  /**
   * A variable that makes the batch large is better kept outside than let through by a higher
   * limit.
   */
  private Criterion criterion(FitAssessment rebuilt) {
    List<String> variables =
        rebuilt.batch.payloadsByWeight().stream()
            .filter(payload -> payload.bytes() >= Payloads.DEFAULT_FLOOR)
            .flatMap(payload -> payload.variable().stream())
            .distinct()
            .limit(MAX_VARIABLES)
            .map(NamedValues::encode)
            .toList();
    String limit = CommonSettings.LIMIT.name() + "=" + rebuilt.roomyMegabytes() + "MB";
    Criterion criterion =
        Criterion.of(partition.name(), batch.refusal().kind())
            .below(Metrics.REFUSED, 1)
            .below(Metrics.REFUSED_SHARE, Math.nextUp(1 - Outcome.HEADROOM))
            .advising(limit, rebuilt.demand.certainty() == Demand.Certainty.EXACT);
    if (!variables.isEmpty()) {
      criterion =
          criterion.trying(
              Ladders.assignment(
                  ApplicationChanges.EXTERNALIZE.name(),
                  IntStream.rangeClosed(1, variables.size())
                      .mapToObj(count -> String.join("+", variables.subList(0, count)))));
    }
    return criterion.trying(
        Ladders.megabytesAbove(
            CommonSettings.LIMIT.name(),
            (rebuilt.roomyMegabytes() - 1) * Bytes.MIB,
            2 * rebuilt.roomyMegabytes() * Bytes.MIB));
  }
}
