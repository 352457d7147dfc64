package dev.batchscope.core.compare;

import static dev.batchscope.support.Reports.assertMentions;
import static dev.batchscope.support.Reports.items;
import static dev.batchscope.support.Reports.where;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Configs;
import dev.batchscope.support.KafkaBroker;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static List<String> ids(JsonNode compared, String list) {
    return items(compared.get(list)).map(finding -> finding.get("id").asText()).toList();
  }

  private static Path broker(long committed, long millis, String... groups) throws IOException {
    var broker = new KafkaBroker().properties();
    broker
        .topic("t")
        .each(
            61,
            number ->
                KafkaBroker.record(
                    KafkaBroker.HOUR + millis * (60 - number) / 60, "Zq7" + number, "v"));
    Stream.of(groups)
        .forEach(
            group ->
                broker
                    .partition("__consumer_offsets-" + group.length())
                    .batch(KafkaBroker.commit(group, "t", committed)));
    return broker.write();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "call-ring",
        "exporter-bulk-too-large",
        "ghost-client",
        "hot-partition",
        "incidents-pile-up",
        "instances-accumulate",
        "jobs-time-out",
        "leader-flapping",
        "message-too-early",
        "messages-fill-state",
        "migration-leftovers",
        "no-summary",
        "no-worker",
        "push-passes-backlog"
      })
  void eachTicketIsResolvedInItsLookAlikeAndNewTheOtherWayRound(String ticket) {
    Path both = RealData.extracted("tickets/" + ticket + ".tar.xz").resolve(ticket);
    List<String> alarms = Reports.alarms(Product.json("analyze", both.resolve("faulty")));
    assertFalse(alarms.isEmpty());
    assertTrue(
        ids(Product.json("compare", both.resolve("faulty"), both.resolve("healthy")), "resolved")
            .containsAll(alarms));
    assertTrue(
        ids(Product.json("compare", both.resolve("healthy"), both.resolve("faulty")), "new")
            .containsAll(alarms));
  }

  @ParameterizedTest
  @ValueSource(strings = {"timer-storm", "duplicates"})
  void aDirectoryAndItsArchiveShowNoChange(String scenario) throws IOException {
    Path archive =
        Packs.folder(
                Map.of(
                    "other name.zip",
                    Packs.pack("zip", Packs.filesOf(Samples.of(scenario), "data/"))))
            .resolve("other name.zip");
    JsonNode compared = Product.json("compare", Samples.of(scenario), archive);
    Stream.of("new", "resolved", "unknown", "changes")
        .forEach(list -> assertEquals(0, compared.get(list).size(), list));
    assertEquals(
        Product.json("analyze", archive).get("findings").size(), compared.get("remaining").size());
  }

  @Test
  void aCheckThatCouldNotBeMadeAfterwardsIsUnknown() {
    JsonNode compared =
        Product.json("compare", Samples.of("timer-storm"), Samples.stateOnly("healthy"));
    assertEquals(List.of(), ids(compared, "resolved"));
    assertMentions(compared.at("/unknown/0/remark"), "No log was opened");
  }

  @Test
  void aGroupThatIsMissingAfterwardsIsNotResolved() throws IOException {
    JsonNode compared =
        Product.json("compare", broker(0, 60_000, "a", "bb"), broker(61, 60_000, "a"));
    assertEquals(
        List.of("a", "bb"),
        Stream.of("resolved", "unknown")
            .map(list -> compared.at("/" + list + "/0/subjects/0/consumerGroup").asText())
            .toList());
  }

  @Test
  void aFindingWithOtherFiguresRemains() throws IOException {
    JsonNode remaining =
        Product.json("compare", broker(0, 60_000, "a"), broker(30, 60_000, "a")).at("/remaining/0");
    assertEquals(
        List.of(61, 31),
        List.of(remaining.at("/before/figures/lag").asInt(), remaining.at("/figures/lag").asInt()));
  }

  @Test
  void changesAreRatesAndNameNoKey() throws IOException {
    IntFunction<Consumer<KafkaBroker.Partition>> every =
        millis ->
            log -> log.each(61, number -> KafkaBroker.record((60L - number) * millis, "Zq7", "v"));
    JsonNode compared =
        Product.json(
            "compare", KafkaBroker.alone(every.apply(1000)), KafkaBroker.alone(every.apply(4000)));
    JsonNode change = where(compared.get("changes"), "measure", "recordsPerMinute");
    assertEquals(
        List.of(61.0, 15.25),
        List.of(change.get("before").asDouble(), change.get("after").asDouble()));
    assertFalse(compared.toString().contains("Zq7"));
  }

  @Test
  void twoLimitsAreNamed() throws IOException {
    Map<String, byte[]> files = new HashMap<>(Packs.filesOf(Samples.of("healthy"), "data/"));
    files.put("broker.env", Files.readAllBytes(Configs.limit("12MB")));
    assertMentions(
        Product.run("compare", Samples.of("healthy"), Packs.folder(files))
            .out()
            .replaceAll("\\s+", " "),
        "Before has the limit 4",
        "after has the limit 12");
  }
}
