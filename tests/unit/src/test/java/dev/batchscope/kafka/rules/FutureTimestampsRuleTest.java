package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.DAY;
import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class FutureTimestampsRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        KafkaBroker.with(
            log ->
                log.batch(
                    record(0, "a", "v"),
                    record(-40 * DAY, "b", "v"),
                    record(-41 * DAY, "c", "v"))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(KafkaBroker.with(log -> log.batch(record(-2 * HOUR, "a", "v"))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  @Test
  void countsTheRecordsAndNamesTheFirst() throws IOException {
    Finding finding = only(raised());
    assertEquals(Optional.of("wrong-clock"), finding.reason());
    assertEquals(List.of(2L, 1L), List.of(figure(finding, "count"), figure(finding, "offset")));
  }

  @Test
  void nanosecondsShowInALonePartition() throws IOException {
    assertEquals(
        Optional.of("wrong-unit"),
        only(KafkaBroker.alone(log -> log.batch(new SimpleRecord(NOW * 1_000_000, new byte[1]))))
            .reason());
  }
}
