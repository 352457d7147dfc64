package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.MINUTE;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteRateRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        KafkaBroker.alone(
            log ->
                log.each(120, number -> record(4 * HOUR - number * MINUTE, "k", "v"))
                    .each(1200, number -> record(2 * HOUR - number * 6000L, "k", "v"))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(
        KafkaBroker.alone(
            log -> log.each(1200, number -> record(2 * HOUR - number * 6000L, "k", "v"))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  @Test
  void tellsWhenTheRateRose() throws IOException {
    assertEquals((double) (NOW - 2 * HOUR), (double) figure(only(raised()), "time"), 10.0 * MINUTE);
  }

  @ParameterizedTest
  @CsvSource({"0, RAISED", "500, NOT_CHECKED"})
  void aLatePartitionHidesTheStepOnlyIfRetentionHasCutIt(long start, Check.Outcome outcome)
      throws IOException {
    var broker = new KafkaBroker();
    broker
        .partition("t-0")
        .each(120, number -> record(4 * HOUR - number * MINUTE, "k", "v"))
        .each(1200, number -> record(2 * HOUR - number * 6000L, "k", "v"));
    broker.partition("t-1").startAt(start).batch(record(MINUTE, "k", "v"));
    assertEquals(Set.of(outcome), outcomes(check(broker.write())));
  }
}
