package dev.batchscope.zeebe.analysis.rules.general;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.sample.process.Worker;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HotPartitionRuleTest extends RuleTest {
  private static Path messages(int keys) {
    return Tickets.cluster(
        4,
        Tickets.background(2),
        Tickets.repeated(
            3,
            900,
            0,
            130,
            (script, number) ->
                script.event(
                    "MESSAGE",
                    "PUBLISHED",
                    Keys.of(3, 5_000L + number),
                    "name",
                    "reading",
                    "correlationKey",
                    "customer-" + number % keys)));
  }

  @Override
  protected Result raised() throws Exception {
    return check(messages(1));
  }

  @Override
  protected Result quiet() throws Exception {
    return check(
        Tickets.cluster(4, Tickets.task("even", Worker.Conduct.COMPLETES, 30_000, 10, 200, 300)));
  }

  @Override
  protected Result notChecked() {
    return check(Samples.stateOnly("healthy"));
  }

  @Test
  void oneCorrelationKeyIsAWarningAndIsNotShown() {
    Finding finding = only(messages(1));
    assertEquals(
        List.of(Severity.WARNING, 900L, Optional.of("3"), Optional.of("reading")),
        List.of(
            finding.severity(),
            figure(finding, "messages"),
            finding.subjects().get(0).id("partition"),
            finding.subjects().get(0).id("message")));
    assertFalse(finding.toString().contains("customer-"));
  }

  @Test
  void manyKeysLeaveTheCauseOpen() {
    assertEquals(Severity.INFO, only(messages(200)).severity());
  }

  @Test
  void oneLogHasNothingToCompareWith() {
    assertEquals(
        Set.of(Check.Outcome.NOT_CHECKED),
        outcomes(check(Samples.partition(Samples.of("healthy"), 1))));
  }
}
