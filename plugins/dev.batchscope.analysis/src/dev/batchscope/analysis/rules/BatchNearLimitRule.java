package dev.batchscope.analysis.rules;

import dev.batchscope.analysis.model.LargeBatches;
import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.service.HeadroomAdvice;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Metrics;
import org.osgi.service.component.annotations.Component;

/** Warns of batches that come close to the size limit. */
@Component
public final class BatchNearLimitRule implements Rule<Log> {
  private static final Template CAUSE =
      new Template("{{count|batch}} reached {{fromShare}} of the limit. {{refusal}}{{untested}}");
  private static final Figure FROM_SHARE = Figure.share("fromShare");

  @Override
  public RuleInfo<Log> info() {
    return RuleInfo.of(Headroom.ID, Targets.LOGS)
        .reason("large-batch")
        .title("Batch near the size limit")
        .topic(Topic.SIZES)
        .thresholds(Headroom.NEAR)
        .summary(
            "{{batch}} of {{target}} {{takes}} {{chargedBytes}}{{estimated}}, which is {{shareOfLimit}} of the limit of {{limit}}.")
        .raisedWhen(
            "It is a warning when a batch takes at least {{near}} of the limit. Some systems get an info from a lower share.")
        .explanation(
            "The size limit applies to a whole batch, not to each record. A batch that grows a little more will be refused.")
        .remedy("Make the payloads smaller or the batches shorter, or raise the limit.")
        .method(
            "The charged size is what counts against the limit, and can differ from the stored size. Where the log repeats payloads, a table shows what references would leave of the largest batches.")
        .build();
  }

  @Override
  public void check(Log log, RuleContext context) {
    Headroom headroom = Headroom.of(log, context);
    LargeBatches.Group near = headroom.batches().atRisk();
    if (near.isEmpty() || headroom.disproof().isPresent()) {
      return;
    }
    Batches batches = log.batches();
    Limit limit = headroom.limit();
    long largest = near.largest().get(0);
    double share = limit.shareOf(batches.charged(largest));
    boolean mayBeAbove =
        batches.neededLimit(largest) > limit.bytes() && !batches.wasChecked(largest);
    HeadroomAdvice advice =
        context
            .profileOf(log)
            .headroomAdvice(log, largest, limit)
            .orElseGet(() -> headroom.usualAdvice(largest));
    RaisedFinding finding =
        headroom
            .raise(
                Headroom.NEAR.isReachedBy(share) ? Severity.WARNING : Severity.INFO, near, context)
            .measured(Headroom.NEAR, share)
            .figure(FROM_SHARE, headroom.fromShare())
            .text("batch", nameOf(Anatomies.of(log, largest, limit).bars().get(0)))
            .text("takes", limit.phrases().verb())
            .text("refusal", limit.phrases().refusal())
            .text(
                "untested",
                mayBeAbove
                    ? " The largest was written without being tested, so it may really be above the limit."
                    : "")
            .explanation(CAUSE)
            .remedy(advice.remedy())
            .provenBy(
                Criterion.of(log.name(), "")
                    .below(Metrics.FULLNESS, Math.min(share, Headroom.NEAR.value()))
                    .trying(advice.settings().toArray(String[]::new))
                    .trying(
                        Ladders.megabytesAbove(
                            CommonSettings.LIMIT.name(), limit.bytes(), 4 * limit.bytes())));
    if (!advice.settings().isEmpty()) {
      finding.whatIf(log.name(), advice.settings().toArray(String[]::new));
    }
  }

  /**
   * Names the payload that makes half of the batch or more, since a customer knows that and not the
   * batch.
   */
  private static String nameOf(Anatomy.Bar batch) {
    return Anatomy.Piece.merged(batch.blocks().stream().flatMap(block -> block.payloads().stream()))
        .stream()
        .filter(piece -> 2 * piece.bytes() >= batch.chargedBytes() && piece.label().endsWith("'"))
        .findFirst()
        .map(
            piece ->
                "With "
                    + (piece.copies() > 1 ? "the copies of " : "")
                    + piece.label()
                    + ", a batch")
        .orElse("A batch");
  }
}
