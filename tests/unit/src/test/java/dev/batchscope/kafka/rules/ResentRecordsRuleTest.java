package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.MINUTE;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResentRecordsRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        KafkaBroker.alone(
            log ->
                log.each(100, number -> record(5 * HOUR, "k" + number, "v"))
                    .each(30, number -> record(0, "k" + (70 + number), "v"))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(
        KafkaBroker.alone(
            log ->
                log.each(
                    120,
                    number -> record((3 - number / 40) * MINUTE, "node" + number % 40, "up"))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  @Test
  void aRunThatIsReplayedHoursLaterCountsWhole() throws IOException {
    Finding finding = only(raised());
    assertEquals(List.of(30L, 30L), List.of(figure(finding, "count"), figure(finding, "replayed")));
  }

  @Test
  void aRetryAfterAnAbortIsNoResend() throws IOException {
    assertEquals(
        List.of(),
        check(
                KafkaBroker.alone(
                    log ->
                        IntStream.range(0, 20)
                            .forEach(
                                number ->
                                    log.inTransaction(1, record(0, "k" + number, "v"))
                                        .end(1, false, NOW)
                                        .inTransaction(1, record(0, "k" + number, "v"))
                                        .end(1, true, NOW))))
            .findings());
  }

  @Test
  void readingsThatRecurByChanceAreNoResends() throws IOException {
    var random = new Random(5);
    assertEquals(
        List.of(),
        check(
                KafkaBroker.alone(
                    log ->
                        log.each(
                            600,
                            number ->
                                record(
                                    600_000 - 1000L * number,
                                    "sensor",
                                    Long.toString(Math.round(20 * random.nextGaussian()))))))
            .findings());
  }
}
