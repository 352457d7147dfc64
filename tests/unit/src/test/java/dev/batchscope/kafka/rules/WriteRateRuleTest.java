package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.MINUTE;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;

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
}
