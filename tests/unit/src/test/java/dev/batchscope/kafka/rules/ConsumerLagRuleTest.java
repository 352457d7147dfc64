package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.commit;
import static dev.batchscope.support.KafkaBroker.generation;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class ConsumerLagRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        broker(
            0,
            HOUR,
            log ->
                log.batch(commit("g", "t", 20))
                    .inTransaction(3, commit("g", "t", 50))
                    .end(3, false, NOW)
                    .inTransaction(4, commit("g", "t", 45))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(0, 5000, log -> log.batch(commit("g", "t", 0))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(broker(0, HOUR, log -> log.batch(commit("g", "elsewhere", 0))));
  }

  private static Path broker(long start, long age, Consumer<KafkaBroker.Partition> commits)
      throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").startAt(start).each(50, number -> record(age, "k", "v"));
    commits.accept(broker.offsets());
    return broker.write();
  }

  @Test
  void onlyACommittedTransactionMovesTheOffset() throws IOException {
    assertEquals(30, figure(only(raised()), "lag"));
    assertEquals(
        List.of(),
        check(
                broker(
                    0,
                    HOUR,
                    log ->
                        log.batch(commit("g", "t", 20))
                            .inTransaction(3, commit("g", "t", 50))
                            .end(3, true, NOW)))
            .findings());
  }

  @Test
  void abortedRecordsAreNotUnread() throws IOException {
    var broker = new KafkaBroker();
    broker
        .topic("t")
        .inTransaction(
            1, Stream.generate(() -> record(HOUR, "k", "v")).limit(40).toArray(SimpleRecord[]::new))
        .end(1, false, NOW - HOUR);
    broker.offsets().batch(commit("g", "t", 0));
    assertEquals(Set.of(Check.Outcome.PASSED), outcomes(check(broker.write())));
  }

  @Test
  void commitsThatMayHaveBeenCopiedEarlyProveNoLag() throws IOException {
    assertEquals(
        Set.of(Check.Outcome.NOT_CHECKED),
        outcomes(
            check(
                broker(
                    0,
                    HOUR,
                    log -> log.batch(generation(HOUR, "g", 1, "app/1"), commitAt(HOUR))))));
    assertEquals(
        50,
        figure(
            only(
                broker(
                    0,
                    HOUR,
                    log ->
                        log.batch(generation(HOUR, "g", 1, "app/1"), commitAt(HOUR))
                            .batch(commit("other", "t", 50)))),
            "lag"));
  }

  private static SimpleRecord commitAt(long age) {
    SimpleRecord now = commit("g", "t", 0);
    return new SimpleRecord(NOW - age, now.key(), now.value());
  }
}
