package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.HOUR;
import static dev.batchscope.support.KafkaBroker.NOW;
import static dev.batchscope.support.KafkaBroker.coordinated;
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
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.coordinator.transaction.generated.TransactionLogKey;
import org.apache.kafka.coordinator.transaction.generated.TransactionLogValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenTransactionRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(broker(4, HOUR));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(1, 5000));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(
        KafkaBroker.alone(
            log -> log.inTransaction(9, record(0, "a", "v")).batch(record(0, "b", "v"))));
  }

  private static Path broker(int status, long age) throws IOException {
    var broker = new KafkaBroker();
    broker
        .topic("t")
        .inTransaction(9, record(age, "a", "v"))
        .end(9, true, NOW - age)
        .inTransaction(9, record(age, "b", "v"))
        .each(3, number -> record(0, "c", "v"));
    broker
        .partition("__transaction_state-3")
        .batch(
            coordinated(
                0,
                new TransactionLogKey().setTransactionalId("writer"),
                new TransactionLogValue()
                    .setProducerId(9)
                    .setTransactionStatus((byte) status)
                    .setTransactionTimeoutMs(7_200_000)
                    .setTransactionStartTimestampMs(NOW - age)
                    .setTransactionPartitions(
                        List.of(
                            new TransactionLogValue.PartitionsSchema()
                                .setTopic("t")
                                .setPartitionIds(List.of(0))))));
    return broker.write();
  }

  @Test
  void oneThatTheCoordinatorHasEndedHangs() throws IOException {
    Finding finding = only(raised());
    assertEquals(Severity.ERROR, finding.severity());
    assertEquals(
        List.of(2L, 3L), List.of(figure(finding, "firstOffset"), figure(finding, "count")));
    assertMentions(finding.remedy(), "start offset 2");
  }

  @Test
  void oneThatTheCoordinatorKnowsWaitsForItsTimeout() throws IOException {
    Finding finding = only(broker(1, HOUR));
    assertEquals(Optional.of("ongoing"), finding.reason());
    assertMentions(finding.summary(), "'writer'", "2.0 h");
  }

  @Test
  void aRunningBrokersPartitionMayEndBeforeTheMarker() throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").inTransaction(9, record(HOUR, "a", "v")).batch(record(HOUR - 50, "b", "v"));
    assertEquals(List.of(), check(broker.write()).findings());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCommittedTransactionWhoseMarkerWasNotCopiedDoesNotHang(boolean wasStopped)
      throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").inTransaction(9, record(HOUR, "a", "v"));
    broker
        .partition("__transaction_state-3")
        .batch(
            coordinated(
                HOUR - 80,
                new TransactionLogKey().setTransactionalId("writer"),
                new TransactionLogValue().setProducerId(9).setTransactionStatus((byte) 4)));
    if (wasStopped) {
      broker
          .file(".kafka_cleanshutdown", "")
          .file("replication-offset-checkpoint", "0\n1\nt 0 1\n");
    }
    assertEquals(
        wasStopped ? List.of(Optional.of("hanging")) : List.of(),
        check(broker.write()).findings().stream().map(Finding::reason).toList());
    assertEquals(!wasStopped, outcomes(check(broker.write())).contains(Check.Outcome.NOT_CHECKED));
  }
}
