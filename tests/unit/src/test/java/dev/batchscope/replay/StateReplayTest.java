package dev.batchscope.replay;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import dev.batchscope.zeebe.sample.process.Instance;
import dev.batchscope.zeebe.sample.process.Model;
import dev.batchscope.zeebe.sample.process.ServiceTask;
import dev.batchscope.zeebe.sample.process.TimerCatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The state at a position against the databases that brokers kept. */
class StateReplayTest {
  private static final Map<String, String> FAMILIES =
      Map.of(
          "elementInstances",
          "ELEMENT_INSTANCE_KEY",
          "variables",
          "VARIABLES",
          "jobs",
          "JOBS",
          "incidents",
          "INCIDENTS",
          "messages",
          "MESSAGE_KEY",
          "timers",
          "TIMERS");

  private static void assertSameKeys(JsonNode replayed, Path data, String store) {
    FAMILIES.forEach(
        (sort, family) -> {
          List<String> stored =
              Product.lines("state", data, "--store", store, "--family", family).stream()
                  .map(row -> row.get("key").asText())
                  .sorted()
                  .toList();
          assertEquals(
              stored,
              Reports.items(replayed.at("/tables/" + sort))
                  .map(
                      entity ->
                          switch (sort) {
                            case "variables" ->
                                entity.get("scopeKey").asText() + ":" + entity.get("name").asText();
                            case "timers" ->
                                entity.get("scopeKey").asText() + ":" + entity.get("key").asText();
                            default -> entity.get("key").asText();
                          })
                  .sorted()
                  .toList(),
              sort);
          assertEquals(stored.size(), replayed.at("/live/" + sort).asInt());
        });
    assertTrue(replayed.get("complete").asBoolean());
  }

  @ParameterizedTest
  @MethodSource(RealData.DIRECTORIES)
  void theEndOfARealLogIsItsRuntimeDatabase(String name) {
    assertSameKeys(Product.json("replay", RealData.zip(name)), RealData.zip(name), "runtime");
  }

  @Test
  void aRealSnapshotAndTheLaterEventsGiveTheSame() {
    JsonNode replayed = Product.json("replay", RealData.zip("v8.8"), "--from", "snapshot");
    Reports.assertMentions(replayed.get("summary"), "from partition-1/snapshots/");
    assertSameKeys(replayed, RealData.zip("v8.8"), "runtime");
  }

  @Test
  void aPositionInTheMiddleShowsWhatWasAliveThen() {
    assertEquals(
        Product.parse(
            "{\"elementInstances\":2,\"variables\":3,\"jobs\":0,\"incidents\":0,\"messages\":0,\"timers\":0}"),
        Product.json("replay", RealData.zip("v8.2"), "--to", 16).get("live"));
    Reports.assertMentions(
        Product.run("replay", RealData.zip("v8.2"), "--to", 63).err(), "positions 1 to 62");
  }

  @Test
  void aCompactedLogStartsFromItsSnapshotAndElseSaysWhatIsMissing() throws IOException {
    Path data =
        Samples.scripted(
            Samples.segmentsOf(1 << 16),
            cluster -> {
              var model =
                  new Model("p", 0, ServiceTask.of("a"), new TimerCatch("wait", number -> 0));
              model.deploy(
                  cluster,
                  () ->
                      IntStream.range(0, 60)
                          .forEach(
                              number ->
                                  cluster.after(
                                      20.0 * number,
                                      () ->
                                          Instance.create(
                                              cluster.partition(1),
                                              model,
                                              List.of(Samples.text("v", "x"))))));
              cluster.after(600, cluster.partition(1)::snapshot);
            });
    Path partition = Samples.partition(data, 1);
    JsonNode stores = Product.json("analyze", data).get("stores");
    long end = Product.json("replay", data).get("position").asLong();
    JsonNode nearEnd = Product.json("replay", data, "--to", end - 30);
    assertSameKeys(
        Product.json("replay", data),
        data,
        Reports.where(stores, "newest", true).get("name").asText());
    Files.delete(Samples.segment(partition, 1));
    JsonNode compacted = Product.json("replay", data, "--to", end - 30);
    Reports.assertMentions(
        compacted.get("summary"), Reports.where(stores, "newest", false).get("name").asText());
    assertEquals(
        nearEnd.get("tables").findValuesAsText("key"),
        compacted.get("tables").findValuesAsText("key"));
    assertTrue(compacted.get("complete").asBoolean());
    JsonNode lone = Product.json("replay", Samples.segment(partition, 2));
    assertFalse(lone.get("complete").asBoolean());
    Reports.assertMentions(lone.get("summary"), "Events are missing");
  }

  @Test
  void aGapInTheLogIsBridgedByTheStateThatMissesLeast() throws IOException {
    Path data =
        Samples.scripted(
            Samples.segmentsOf(1 << 14),
            cluster -> {
              new Script(cluster).traffic(1, 0, 2000, 10);
              cluster.after(55, cluster.partition(1)::snapshot);
            });
    Path partition = Samples.partition(data, 1);
    String newest =
        Reports.where(Product.json("analyze", data).get("stores"), "newest", true)
            .get("name")
            .asText();
    Files.move(
        partition.resolve("snapshots").resolve(Path.of(newest).getFileName()),
        partition.resolve("runtime"));
    Files.delete(Samples.segment(partition, 2));
    JsonNode replayed = Product.json("replay", data);
    assertTrue(replayed.get("complete").asBoolean(), replayed.toString());
  }
}
