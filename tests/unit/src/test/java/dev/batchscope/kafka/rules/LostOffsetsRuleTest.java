package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.commit;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.KafkaSegments;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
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

  @Test
  void whatLiesInRemoteStorageIsNotLost() throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t", "remote.storage.enable=true").startAt(700).batch(record(0, "k", "v"));
    broker.offsets().batch(commit("g", "t", 123));
    assertEquals(Set.of(Check.Outcome.NOT_CHECKED), outcomes(check(broker.write())));
  }

  @Test
  void aDamagedCommitMayHaveBeenTheLast() throws IOException {
    Path folder =
        broker(
            700,
            0,
            log ->
                log.batch(commit("g", "t", 123))
                    .batch(commit("g", "t", 750))
                    .roll()
                    .batch(commit("other", "t", 750)));
    Path segment = KafkaSegments.segment(folder.resolve("__consumer_offsets-0"), 0);
    byte[] bytes = Files.readAllBytes(segment);
    bytes[bytes.length - 3] ^= 1;
    Files.write(segment, bytes);
    assertEquals(Set.of(Check.Outcome.NOT_CHECKED), outcomes(check(folder)));
  }
}
