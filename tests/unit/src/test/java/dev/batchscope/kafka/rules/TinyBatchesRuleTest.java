package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TinyBatchesRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        KafkaBroker.alone(log -> log.each(400, number -> record(4000 - 10L * number, null, "v"))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(
        KafkaBroker.alone(
            log ->
                IntStream.range(0, 400)
                    .forEach(
                        number -> log.from(number % 20, record(4000 - 10L * number, null, "v")))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  @Test
  void tenRecordsFallIntoEachLingerTime() throws IOException {
    assertEquals(40, figure(only(raised()), "mergedBatches"));
  }
}
