package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.record;
import static dev.batchscope.support.Reports.assertMentions;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.kafka.common.metadata.PartitionRecord;
import org.junit.jupiter.api.Test;

class UnevenTopicRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(broker(700));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(250));
  }

  @Override
  protected Result notChecked() throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").batch(record(0, "k", "v"));
    return check(
        broker
            .metadata(
                new PartitionRecord().setTopicId(KafkaBroker.idOf("t")),
                new PartitionRecord().setTopicId(KafkaBroker.idOf("t")).setPartitionId(1))
            .write());
  }

  private static Path broker(int hot) throws IOException {
    var broker = new KafkaBroker();
    broker.partition("t-0").each(100, number -> record(0, "a" + number, "v"));
    broker
        .partition("t-1")
        .each(hot, number -> record(0, number % 5 < 2 ? "Zq7" : "b" + number, "v"));
    return broker.write();
  }

  @Test
  void theKeyIsCountedAndNamedOnlyWithPayloads() throws IOException {
    Finding finding = only(raised());
    assertEquals(280, figure(finding, "topKeyRecords"));
    assertFalse(finding.toString().contains("Zq7"));
    assertMentions(
        only(check(Options.DEFAULTS.withPayloads(256, true), broker(700))).summary(), "'Zq7'");
  }
}
