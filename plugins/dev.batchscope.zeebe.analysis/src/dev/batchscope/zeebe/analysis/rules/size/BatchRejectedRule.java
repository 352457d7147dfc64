package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.engine.refusal.Refusal;
import dev.batchscope.zeebe.engine.refusal.Refusals;
import dev.batchscope.zeebe.engine.refusal.RefusedBatch;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import org.osgi.service.component.annotations.Component;

/** Explains each batch that the broker refused for its size, by rebuilding it. */
@Component
public final class BatchRejectedRule implements Rule<Partition> {
  private static final Threshold MIN_REFUSALS = Threshold.count("minRefusals", 1);
  private static final Threshold MAX_KINDS = Threshold.count("maxKinds", Refusals.MAX_KINDS);
  private static final Figure REFUSALS = Figure.count("refusals");

  @Override
  public RuleInfo<Partition> info() {
    return RuleInfo.of("batch-rejected", Partition.EACH)
        .explains("job-timeouts", Subjects.JOB_TYPE)
        .explains("open-incidents", Subjects.ELEMENT)
        .title("A batch was refused for its size")
        .requires(Partition.LOG)
        .thresholds(MIN_REFUSALS, MAX_KINDS)
        .explains("banned-instance", Subjects.INSTANCE)
        .explains("job-yields", Subjects.JOB_TYPE)
        .summary(RefusalTexts.OVER_LIMIT.text())
        .raisedWhen(
            "It is an error when the log shows at least {{minRefusals|refused batch}}: a size rejection, a MESSAGE_SIZE_EXCEEDED incident, or an error event with an overflow message.")
        .explanation(
            "The broker writes all results of a command as one batch, and refuses the whole batch when it is above the limit. A batch often holds a payload twice, so a request far below the limit can fail.")
        .remedy(
            "Make the payload smaller or split the step, or raise the broker's maxMessageSize. The finding says how much would fit, which limit would do, and whether a newer release writes less.")
        .method(
            "A refused batch is in no log, so it is rebuilt from its command, the log before it, the state and the rules of the release. Refusals of the same command, on the same subject and of about the same size, are one finding. The {{maxKinds}} most frequent kinds of a log are rebuilt, and the others are listed as not checked. When the data disproves the assumed or given limit, the finding leads with the real one. An application log's overflow message of the same time or sizes gives the broker's own figures, and the rebuilt batch is checked against them. An export without rejections is checked only for incidents and error events.")
        .build();
  }

  @Override
  public void check(Partition partition, RuleContext context) {
    Refusals.ALL_IN_LOG.gap().apply(partition).ifPresent(context::notChecked);
    long notRebuilt = Refusals.of(partition, context.options()).notRebuilt();
    if (notRebuilt > 0) {
      context.notChecked(
          "Only the most frequent kinds of refused batches were rebuilt, which leaves out "
              + Words.count(notRebuilt, "batch")
              + ". Open fewer segments to see the others.");
    }
    for (RefusedBatch batch : RefusedBatch.in(partition, context.options())) {
      Refusal refusal = batch.refusal();
      RaisedFinding finding =
          context
              .error(batch.subjects().get(0))
              .during(refusal.span())
              .measured(MIN_REFUSALS, refusal.count())
              .figure(Figure.COUNT, refusal.count())
              .figure(REFUSALS, refusal.count());
      batch.subjects().forEach(finding::alsoAbout);
      // Where children or subscribers make the size, the batch's own count replaces that above.
      batch.figures().members().forEach(figure -> finding.figure(figure.name(), figure.value()));
      new RefusalTexts(batch, partition.release()).addTo(finding);
      new RefusalEvidence(batch, partition).addTo(finding);
      new RefusalProof(batch, partition).addTo(finding);
    }
  }
}
