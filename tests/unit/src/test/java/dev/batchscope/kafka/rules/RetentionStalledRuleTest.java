package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.DAY;
import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionStalledRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        KafkaBroker.with(
            log -> log.each(10, day -> record((9 - day) * DAY, "k", "v")),
            "retention.ms=" + 2 * DAY));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(KafkaBroker.with(log -> log.each(14, day -> record((13 - day) * DAY, "k", "v"))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(
        KafkaBroker.alone(
            log -> log.batch(record(90 * DAY, "k", "v")).roll().batch(record(0, "k", "v"))));
  }

  @Test
  void countsWhatIsOlderThanTheRetention() throws IOException {
    Finding finding = only(raised());
    assertEquals(Optional.of("active-segment"), finding.reason());
    assertEquals(7, figure(finding, "count"));
  }

  @Test
  void aLonePartitionSaysWhatItShowsAndWhatWasAssumed() throws IOException {
    assertMentions(notChecked().notChecked(), "90.0 days", "the default is assumed");
  }

  @Test
  void aFutureTimestampBlocksWhateverTheRetentionIs() throws IOException {
    Finding finding =
        only(
            KafkaBroker.alone(
                log ->
                    log.batch(new SimpleRecord((NOW - 30 * DAY) * 1000, new byte[1]))
                        .roll()
                        .batch(record(20 * DAY, "k", "v"))
                        .roll()
                        .batch(record(0, "k", "v"))));
    assertEquals(Optional.of("future-timestamp"), finding.reason());
    assertMentions(finding.explanation(), "the default is assumed");
  }

  @Test
  void theBrokersHoursHoldForATopicWithoutAnOverride() throws IOException {
    var broker = new KafkaBroker().properties("log.retention.hours=12");
    broker.topic("t").batch(record(DAY, "k", "v")).roll().batch(record(0, "k", "v"));
    Finding finding = only(broker.write());
    assertEquals(Optional.of("not-deleted"), finding.reason());
    assertEquals(12 * HOUR, figure(finding, "retentionMillis"));
  }

  @Test
  void aTopicThatKeepsEverythingOrIsCompactedPasses() throws IOException {
    for (String setting :
        List.of("retention.ms=-1", "cleanup.policy=compact", "retention.ms=" + Long.MAX_VALUE)) {
      assertEquals(
          Set.of(Check.Outcome.PASSED),
          outcomes(
              check(
                  KafkaBroker.with(
                      log ->
                          log.batch(record(90 * DAY, "k", "v")).roll().batch(record(0, "k", "v")),
                      setting))));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "log.dirs=/data|1",
        "listeners=http://:8083|0",
        "#log.dirs=/data|0",
        "process.roles=controller|0"
      })
  void onlyABrokersFileMakesTheDefaultCertain(String line, int warnings) throws IOException {
    var broker = new KafkaBroker().file("other.properties", line + "\n");
    broker
        .topic("t")
        .batch(KafkaBroker.record(30 * KafkaBroker.DAY, "k", "v"))
        .roll()
        .batch(KafkaBroker.record(0, "k", "v"));
    assertEquals(
        warnings,
        check(broker.write()).findings().stream()
            .filter(one -> one.severity() == Severity.WARNING)
            .count());
  }
}
