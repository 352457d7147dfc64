package dev.batchscope.zeebe.engine.rebuild;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.engine.step.Documents;
import dev.batchscope.zeebe.engine.step.RecordValueBuilder;
import dev.batchscope.zeebe.model.history.Definition;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.OverflowMessage;
import dev.batchscope.zeebe.release.SizeRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes that users and maintainers published, reproduced from the rules alone. */
class PublishedNumbersTest {
  private static final long LIMIT = 4_194_304;
  private static final long KEY = Demands.SOME_KEY;

  @TempDir Path folder;

  @Test
  void terminationFailsAfter11814RecordsOfSize335() {
    var demands = new Demands(BrokerVersion.parse("8.2.0"));
    Value child =
        demands
            .shapes()
            .of("PROCESS_INSTANCE")
            .with("bpmnProcessId", "p".repeat(44))
            .with("version", 1)
            .with("processDefinitionKey", KEY)
            .with("processInstanceKey", KEY)
            .with("elementId", "e".repeat(16))
            .with("flowScopeKey", KEY)
            .with("bpmnElementType", "USER_TASK")
            .build();
    Demand demand =
        demands.termination(
            new RecordValueBuilder(child).with("bpmnElementType", "MULTI_INSTANCE_BODY").build(),
            child,
            20_000);
    assertEquals(335, OverflowMessage.reportedSize(demand.batch().parts().get(1).length()));
    assertEquals(
        11_814, demand.batchFor().apply(demand.largestFitting(LIMIT).orElseThrow()).records());

    var published = new OverflowMessage("", 335, 11_814, 3_957_709);
    assertEquals(4_193_997, published.chargedBefore(SizeRule.SEQUENCER));
    assertEquals(4_194_352, published.chargedAfter(SizeRule.SEQUENCER));
  }

  @Test
  void aSignalsTriggerHasSize225() {
    var demands = new Demands(BrokerVersion.parse("8.3.0"));
    Value catchEvent =
        demands
            .shapes()
            .of("PROCESS_INSTANCE")
            .with("elementId", "e".repeat(13))
            .with("processDefinitionKey", KEY)
            .with("processInstanceKey", KEY)
            .build();
    Rebuilt.Part trigger =
        demands
            .signal(demands.shapes().of("SIGNAL").build(), catchEvent, 70_000)
            .batch()
            .parts()
            .get(1);
    assertEquals("PROCESS_EVENT TRIGGERING", trigger.kind().title());
    assertEquals(225, OverflowMessage.reportedSize(trigger.length()));

    LongPredicate isRefusedThere =
        size ->
            new OverflowMessage("", 225, 13_315, size).chargedBefore(SizeRule.SEQUENCER) <= LIMIT
                && new OverflowMessage("", 225, 13_315, size).chargedAfter(SizeRule.SEQUENCER)
                    > LIMIT;
    LongSummaryStatistics sizes =
        LongStream.range(3_927_000, 3_929_000).filter(isRefusedThere).summaryStatistics();
    assertEquals(List.of(3_927_752L, 3_927_996L), List.of(sizes.getMin(), sizes.getMax()));
  }

  @ParameterizedTest
  @CsvSource({
    "200000, 1668549, true",
    "247000, 2091549, true",
    "248000, 2100549, false",
    "250000, 2118549, false"
  })
  void aListOf200000ItemsIsAcceptedAndOneOf250000IsNot(int items, long listBytes, boolean fits)
      throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("items.json"),
            IntStream.range(0, items)
                .mapToObj(id -> "{\"id\":" + id + "}")
                .collect(joining(",", "{\"items\":[", "]}")));
    assertTrue(Files.size(file) < LIMIT);
    JsonNode answer = Product.json("fit", "--variables", file, "--broker-version", "8.2.5");
    assertEquals(listBytes, answer.at("/records/0/payloadBytes").asLong());
    assertEquals(fits, answer.get("fits").asBoolean());
  }

  @Test
  void aVariableOf2796204BytesFitsOnlyOnceItsSecondCopyIsGone() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("big.json"), "{\"data\":\"" + "x".repeat(2_796_199) + "\"}");
    JsonNode answer = Product.json("fit", "--variables", file, "--broker-version", "8.2.5");
    assertFalse(answer.get("fits").asBoolean());
    assertEquals(
        List.of("2796204", "0", "2796204"), answer.get("records").findValuesAsText("payloadBytes"));
    assertTrue(
        Product.json("fit", "--variables", file, "--broker-version", "8.9.0")
            .get("fits")
            .asBoolean());
  }

  @ParameterizedTest
  @CsvSource({"4404019, true", "5000000, true", "5242880, false"})
  void withTenMegabytesTheCeilingIsJustUnderFive(int bytes, boolean fits) throws IOException {
    JsonNode answer =
        Product.json(
            "fit",
            "--deploy",
            Samples.bpmn(folder, bytes, "p"),
            "--broker-version",
            "8.9",
            "--partitions",
            3,
            "--limit",
            "10MB");
    assertEquals(fits, answer.get("fits").asBoolean());
    assertEquals(5 * Bytes.MIB - 1000, answer.get("largestFittingBytes").asLong(), 1000);
  }

  @ParameterizedTest
  @CsvSource({"1048576, false", "1000000, true"})
  void fourMebibyteVariablesOverflowACallActivity(int bytes, boolean fits) {
    var demands = new Demands(BrokerVersion.parse("8.2.8"));
    List<Documents.Variable> variables =
        Stream.of("a", "b", "c", "d").map(name -> Samples.text(name, "x".repeat(bytes))).toList();
    Rebuilt batch =
        demands
            .callActivity(
                demands.shapes().of("PROCESS_INSTANCE").build(),
                variables,
                new Definition("child", 1, KEY))
            .batch();
    assertEquals(fits, batch.neededLimit() <= LIMIT);
    assertEquals(1, batch.partsWith(batch.heaviestPayload().orElseThrow()).size());
  }

  @ParameterizedTest
  @CsvSource({"8.0.21, 1192, 1", "8.1.6, 1192, 1", "8.1.7, 1232, 1", "8.2.0, 1105, 0"})
  void eachVersionHasItsRule(String version, long charged, int reserve) {
    SizeRule rule = SizeRule.of(BrokerVersion.parse(version));
    assertEquals(charged, rule.batchCharge(rule.recordCharge(999) + 2 * rule.recordCharge(1)));
    assertTrue(rule.fits(charged, charged + reserve));
    assertFalse(rule.fits(charged, charged + reserve - 1));
  }
}
