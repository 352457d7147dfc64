package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DominantTopicRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(broker(100));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(900));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  private static Path broker(int others) throws IOException {
    var broker = new KafkaBroker();
    broker
        .partition("big-0")
        .each(1200, number -> record(0, number % 4 == 0 ? "k" + number : "one", "v"));
    Stream.of("a-0", "b-0", "c-0")
        .forEach(name -> broker.partition(name).each(others, number -> record(0, "k", "v")));
    return broker.write();
  }

  @Test
  void namesTheTopicAndCountsItsBusiestKey() throws IOException {
    Finding finding = only(raised());
    assertEquals(Optional.of("big"), finding.subjects().get(0).id("topic"));
    assertEquals(900, figure(finding, "topKeyRecords"));
  }
}
