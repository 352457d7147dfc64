package dev.batchscope.zeebe.analysis.rules.size;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.engine.limit.FitAssessment;
import dev.batchscope.zeebe.engine.rebuild.Rebuilt;
import dev.batchscope.zeebe.engine.refusal.Refusal;
import dev.batchscope.zeebe.engine.refusal.Refusals;
import dev.batchscope.zeebe.model.Partition;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoggedOverflowRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        AppLog.healthy(0).add(AppLog.overflow(AppLog.START, "{}", 2_200_100, 1, 2_200_000)).file());
  }

  @Override
  protected Result quiet() {
    return check(
        AppLog.healthy(0)
            .add(
                9,
                Level.WARN,
                1,
                AppLog.SYSTEM,
                "Expected to process commands in a batch, but exceeded the resulting batch size after processing 3 commands (maxCommandsInBatch: 100).",
                AppLog.overflow(0, "", 9, 9, 9).trace())
            .file());
  }

  @Override
  protected Result notChecked() {
    return check(
        Samples.file(
            "client.log", "2026-03-03 09:00:00.000 [main] INFO io.camunda.zeebe.client - Hello"));
  }

  /**
   * A message with the sizes of the sample's own refused batch, and {@code more} bytes in the
   * refused record.
   */
  private static JsonNode joined(long shiftMillis, long more) {
    Path data = Samples.of("rejected-deployment");
    try (Case opened = Product.open(data)) {
      Refusal refusal =
          Refusals.of(Partition.all(opened, new Progress()).get(0), Options.DEFAULTS)
              .kinds()
              .get(0);
      List<Rebuilt.Part> parts = refusal.rebuilt().orElseThrow().batch.parts();
      AppLog.Line message =
          AppLog.overflow(
              refusal.span().from() + shiftMillis,
              "{}",
              parts.get(1).length() + 12 + more,
              1,
              parts.get(0).length() + 12);
      return Product.json("analyze", data, new AppLog(0).add(message).file());
    }
  }

  @Test
  void aMessageAloneCountsOnceAndBoundsTheLimit() {
    Finding finding = only(raised());
    assertEquals(
        List.of(1L, 4_400_148L, 2_200_028L),
        List.of(
            figure(finding, "count"),
            figure(finding, "neededBytes"),
            figure(finding, FitAssessment.LIMIT_FROM)));
  }

  @ParameterizedTest
  @CsvSource({"20, 0", "7200020, 0", "-19799980, 77", "987654321, 0"})
  void aMessageOfTheSameTimeInAnyZoneOrOfTheSameSizesChecksTheRebuiltBatch(
      long shiftMillis, long more) {
    JsonNode finding = Reports.onlyFinding(joined(shiftMillis, more), "batch-rejected");
    assertEquals(more, finding.at("/figures/rebuiltMissBytes").asLong(-1));
    Reports.assertMentions(
        finding.get("explanation"),
        more == 0 ? "agrees with that to the byte" : "differs from that by 77 bytes");
    Reports.assertMentions(finding.get("evidence"), "camunda-zeebe-0.log");
  }

  @Test
  void aMessageOfAnotherTimeAndSizeIsAnotherRefusal() {
    assertEquals(2, Reports.findings(joined(400_000, 77), "batch-rejected").size());
  }
}
