package dev.batchscope.kafka.rules;

import static dev.batchscope.support.KafkaBroker.DAY;
import static dev.batchscope.support.KafkaBroker.MINUTE;
import static dev.batchscope.support.KafkaBroker.generation;
import static dev.batchscope.support.KafkaBroker.record;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.RuleTest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.record.internal.SimpleRecord;
import org.junit.jupiter.api.Test;

class RebalanceStormRuleTest extends RuleTest {
  @Override
  protected Result raised() throws IOException {
    return check(
        broker(
            20,
            number ->
                generation(
                    (19 - number) * 5 * MINUTE, "g", number + 1, "calm/1", "slow/" + number)));
  }

  @Override
  protected Result quiet() throws IOException {
    return check(
        broker(
            60,
            number ->
                generation(
                    (60 - number) * 4000L,
                    "g",
                    number + 1,
                    IntStream.range(0, 30)
                        .mapToObj(pod -> "pod" + pod + (2 * pod < number ? "/new" : "/old"))
                        .toArray(String[]::new))));
  }

  @Override
  protected Result notChecked() throws IOException {
    return check(KafkaBroker.withoutLogs());
  }

  private static Path broker(int count, IntFunction<SimpleRecord> record) throws IOException {
    var broker = new KafkaBroker();
    broker.topic("t");
    broker.offsets().each(count, record);
    return broker.write();
  }

  @Test
  void namesTheClientThatComesBackAtTheDefaultPollInterval() throws IOException {
    Finding finding = only(raised());
    assertEquals(Severity.WARNING, finding.severity());
    assertEquals(Optional.of("slow"), finding.subjects().get(0).id("client"));
    assertEquals(20, figure(finding, "count"));
  }

  @Test
  void aRestartEachDayIsNoStorm() throws IOException {
    assertEquals(
        List.of(),
        check(
                broker(
                    90,
                    number -> generation((90 - number) * DAY, "g", 2 * number, "app/" + number)))
            .findings());
  }

  @Test
  void aShortEarlierSeriesDoesNotHideAStorm() throws IOException {
    String[] ten =
        IntStream.range(0, 10).mapToObj(pod -> "pod" + pod + "/1").toArray(String[]::new);
    Finding finding =
        only(
            broker(
                134,
                number ->
                    number < 14
                        ? generation(DAY - number * MINUTE, "g", number + 1, "lone/1")
                        : generation((134 - number) * 4000L, "g", number + 1, ten)));
    assertEquals(
        List.of(Severity.WARNING, 120L), List.of(finding.severity(), figure(finding, "count")));
  }
}
