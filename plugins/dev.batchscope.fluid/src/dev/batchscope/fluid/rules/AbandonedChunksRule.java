package dev.batchscope.fluid.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.fluid.model.FluidDocument;
import dev.batchscope.fluid.model.LostBatch;
import dev.batchscope.fluid.model.LostBatches;
import org.osgi.service.component.annotations.Component;

/** Finds batches whose sender left before it had sent their last part. */
@Component
public final class AbandonedChunksRule implements Rule<FluidDocument> {
  private static final Figure BATCHES = Figure.count("batches");
  private static final Figure MESSAGES = Figure.count("messages");
  private static final Figure WIRE_BYTES = Figure.size("wireBytes");

  @Override
  public RuleInfo<FluidDocument> info() {
    return RuleInfo.of("abandoned-chunks", FluidDocument.EACH)
        .title("Batches that their sender abandoned")
        .summary(
            "In {{target}}, {{count|batch}} never took effect, because the sender left before the last part. The parts that arrived stay in the stream: {{messages|message}} with {{wireBytes}}.")
        .raisedWhen(
            "It is a warning when a client leaves before it has sent the last chunk or the last op of a batch.")
        .explanation(
            "A batch takes effect only when its last part arrives. When the sender leaves before that, every client drops the earlier parts. A sender that reconnects sends the whole batch again. One that does not come back has lost these edits.")
        .remedy(
            "Look in the client's telemetry for why it disconnected. Send smaller batches, or upload large values as blobs, so that a disconnect is less likely to fall in the middle of a batch.")
        .method(
            "If the captured stream starts, ends or has a gap inside a batch, that batch is listed as not checked, and no figure includes it.")
        .build();
  }

  @Override
  public void check(FluidDocument document, RuleContext context) {
    LostBatches lost = LostBatches.of(document);
    if (lost.cutOff() > 0) {
      context.notChecked(
          "The stream starts, ends or has a gap inside "
              + Words.count(lost.cutOff(), "batch")
              + ", which the figures leave out.");
    }
    if (lost.abandoned() == 0) {
      return;
    }
    RaisedFinding finding =
        context
            .warning(document.subjectOfClient(lost.firstAbandoned().get(0).clientId()))
            .figure(Figure.COUNT, lost.abandoned())
            .figure(BATCHES, lost.abandoned())
            .figure(MESSAGES, lost.messages())
            .figure(WIRE_BYTES, lost.wireBytes())
            .during(lost.span());
    for (LostBatch batch : lost.firstAbandoned()) {
      finding
          .alsoAbout(document.subjectOfClient(batch.clientId()))
          .evidence(batch.describe(), Ref.NONE);
    }
  }
}
