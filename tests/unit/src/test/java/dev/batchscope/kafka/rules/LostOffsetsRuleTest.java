package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.commit;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LostOffsetsRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(broker(700, 0, log -> log.batch(commit("g", "t", 123))));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(broker(700, 0, log -> log.batch(commit("g", "t", 700))));
  }

  @Override
  protected Result notChecked() throws IOException {
    Path folder = broker(700, 0, log -> log.batch(commit("g", "t", 123)));
    return check(
        folder.resolve("__consumer_offsets-0"), KafkaSegments.segment(folder.resolve("t-0"), 700));
  }

  private static Path broker(long start, long age, Consumer<KafkaBroker.Partition> commits)
      throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t").startAt(start).each(50, number -> record(age, "k", "v"));
    commits.accept(broker.offsets());
    return broker.write();
  }

  @Test
  void countsTheOffsetsBelowTheLogStart() throws IOException {
    assertEquals(577, figure(only(raised()), "count"));
  }

  @Test
  void aSegmentByItselfProvesNoLoss() throws IOException {
    assertEquals(List.of(), notChecked().findings());
  }
}
