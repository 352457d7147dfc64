package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.DAY;
import static dev.batchscope.support.KafkaBroker.MINUTE;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.record;
import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class CompactionStalledRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(KafkaBroker.with(CompactionStalledRuleTest::updates, COMPACT));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(KafkaBroker.with(CompactionStalledRuleTest::updates));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.alone(CompactionStalledRuleTest::updates));
  }

  private static final String COMPACT = "cleanup.policy=compact";

  private static void updates(KafkaBroker.Partition log) {
    log.each(400, number -> record(3 * DAY - number * MINUTE, "k" + number % 8, "v"));
  }

  private Optional<String> reason(Consumer<KafkaBroker.Partition> fill, String setting)
      throws IOException {
    return only(KafkaBroker.with(fill, COMPACT, setting)).reason();
  }

  @Test
  void countsTheReplacedRecords() throws IOException {
    Finding finding = only(raised());
    assertEquals(Optional.of("active-segment"), finding.reason());
    assertEquals(List.of(392L, 8L), List.of(figure(finding, "count"), figure(finding, "keys")));
  }

  @Test
  void aLonePartitionSaysWhatItsRecordsShow() throws IOException {
    assertMentions(notChecked().notChecked(), "400 records have 8 keys", "cleanup.policy");
  }

  @Test
  void tellsWhatHoldsTheCleanerOff() throws IOException {
    Consumer<KafkaBroker.Partition> rolled =
        log -> {
          updates(log);
          log.roll().batch(record(DAY, "k0", "v"));
        };
    assertEquals(Optional.of("cleaner-idle"), reason(rolled, "min.compaction.lag.ms=1000"));
    assertEquals(Optional.of("min-lag"), reason(rolled, "min.compaction.lag.ms=" + 5 * DAY));
    assertEquals(Optional.of("dirty-ratio"), reason(rolled, "min.cleanable.dirty.ratio=1"));
    assertEquals(
        Optional.of("open-transaction"),
        reason(
            log -> rolled.accept(log.inTransaction(4, record(4 * DAY, "k0", "v"))),
            "segment.ms=1000"));
    assertEquals(
        Optional.of("time-in-keys"),
        reason(
            log ->
                log.each(
                    300,
                    number ->
                        record(
                            0,
                            "car" + number % 9 + "@" + Instant.ofEpochMilli(NOW + number * MINUTE),
                            "v")),
            "segment.ms=1000"));
  }

  @Test
  void aTableOfDifferentEntitiesPasses() throws IOException {
    assertEquals(
        List.of(),
        check(
                KafkaBroker.with(
                    log -> log.each(300, number -> record(DAY, "car" + number, "v")), COMPACT))
            .findings());
  }

  @Test
  void aDamagedBatchIsNoSignOfCompaction() throws IOException {
    Path folder =
        KafkaBroker.alone(
            log ->
                log.each(
                    400,
                    number ->
                        KafkaBroker.record(
                            KafkaBroker.DAY - number * 3 * KafkaBroker.MINUTE,
                            "k" + number % 3,
                            "v")));
    Path segment = KafkaSegments.segment(folder.resolve("t-0"), 0);
    byte[] bytes = Files.readAllBytes(segment);
    bytes[65] ^= 1;
    Files.write(segment, bytes);
    assertEquals(Set.of(Check.Outcome.NOT_CHECKED), outcomes(check(folder)));
  }
}
