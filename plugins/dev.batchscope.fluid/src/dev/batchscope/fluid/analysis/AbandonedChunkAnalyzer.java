package dev.batchscope.fluid.analysis;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.fluid.log.FluidLog;
import dev.batchscope.fluid.log.SentBatches;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds batches whose sender left before their last part. */
@Component
public final class AbandonedChunkAnalyzer implements Analyzer {
  private static final String ID = "abandoned-chunks";
  private static final int MOST_EVIDENCE = 10;

  @Override
  public String id() {
    return ID;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    for (FluidLog log : opened.logs(FluidLog.class)) {
      if (log.sent().lost().anyMatch(SentBatches.Lost::senderLeft)) {
        result.add(finding(log));
      }
      long cutOff = log.sent().lost().filter(lost -> !lost.senderLeft()).count();
      if (cutOff > 0) {
        result.notChecked(
            ID,
            "The stream of "
                + log.name()
                + " starts, ends or has a gap inside "
                + Words.count(cutOff, "batch")
                + ", which the figures leave out.");
      }
    }
    return result.build();
  }

  private static Finding finding(FluidLog log) {
    SentBatches sent = log.sent();
    Supplier<Stream<SentBatches.Lost>> abandoned =
        () -> sent.lost().filter(SentBatches.Lost::senderLeft);
    long batches = abandoned.get().count();
    long messages = abandoned.get().mapToLong(SentBatches.Lost::messages).sum();
    long bytes = abandoned.get().mapToLong(SentBatches.Lost::wireBytes).sum();
    Finding.Builder finding =
        Finding.of(
                ID,
                Severity.WARNING,
                "In "
                    + log.name()
                    + ", "
                    + Words.count(batches, "batch")
                    + " never took effect: the sender left after "
                    + Words.count(messages, "message")
                    + " ("
                    + Bytes.rounded(bytes)
                    + "), which stay in the stream.")
            .explanation(
                "A batch takes effect at its last chunk, and every client drops the earlier ones when the sender leaves. A sender that returns starts again at chunk 1. One that does not has lost its edits.")
            .remedy(
                "Look in the client's telemetry for why it disconnected. Smaller batches, or blobs for large values, shorten the time in which a disconnect costs the whole batch.")
            .threshold("Any occurrence.")
            .figures(
                Value.fields()
                    .put("batches", batches)
                    .put("messages", messages)
                    .put("wireBytes", bytes)
                    .build());
    abandoned
        .get()
        .limit(MOST_EVIDENCE)
        .forEach(
            lost ->
                finding.evidence(
                    "Connection "
                        + lost.connection()
                        + " sent "
                        + (lost.chunks() > 0
                            ? lost.chunks() + " of " + Words.count(lost.totalChunks(), "chunk")
                            : Words.count(lost.messages(), "part"))
                        + " at sequence numbers "
                        + lost.firstSequence()
                        + " to "
                        + lost.lastSequence(),
                    Ref.NONE));
    return finding.build();
  }
}
