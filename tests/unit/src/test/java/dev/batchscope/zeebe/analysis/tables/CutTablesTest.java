package dev.batchscope.zeebe.analysis.tables;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.support.Product;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Long tables are cut by weight and say so, and no fault hides behind a cap. All synthetic. */
class CutTablesTest {
  private static void assertShort(JsonNode report) {
    report.findValues("tables").stream()
        .flatMap(tables -> tables.properties().stream())
        .filter(table -> !table.getKey().equals("keys"))
        .forEach(
            table ->
                assertTrue(
                    table.getValue().size()
                        <= (Set.of("streamsByNode", "streamWorkers").contains(table.getKey())
                            ? 300
                            : 50),
                    table.getKey()));
  }

  @Test
  void ofThreeThousandJobTypesTheOneWithOldJobsLeads() {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              IntStream.range(0, 100)
                  .forEach(
                      job ->
                          script.at(
                              0,
                              1,
                              script.event("JOB", "CREATED", Script.key(job), "type", "zebra")));
              IntStream.range(0, 3000)
                  .forEach(
                      type ->
                          script.at(
                              120_000,
                              1,
                              script.event(
                                  "JOB",
                                  "CREATED",
                                  Script.key(1000 + type),
                                  "type",
                                  "type-" + type)));
              IntStream.range(0, 200)
                  .forEach(
                      job ->
                          script.at(
                              120_000,
                              1,
                              script.event(
                                  "JOB", "CREATED", Script.key(5000 + job), "type", "young")));
            });
    JsonNode report = Product.json("analyze", data);
    assertShort(report);
    assertEquals(
        List.of("zebra", "young"),
        report.at("/tables/jobBacklog").findValuesAsText("jobType").subList(0, 2));
    Reports.assertMentions(
        Product.run("analyze", data, "--tables").out().replaceAll("\\s+", " "),
        "Of 3,002 rows, these are the 50 with old jobs");
  }

  @Test
  void ofThreeThousandStreamsTheSplitOneLeadsAndScriptsGetAll(@TempDir Path folder)
      throws IOException {
    String stream =
        "{'jobType':'type-%d','id':{'serverStreamId':'%d'},'metadata':{'worker':'w'},'connectedTo':[0]}";
    Path dump =
        Files.writeString(
            folder.resolve("gateway.json"),
            IntStream.rangeClosed(0, 3000)
                .mapToObj(id -> stream.formatted(Math.min(id, 2999), id))
                .collect(joining(",", "[", "]"))
                .replace('\'', '"'));
    JsonNode report = Product.json("analyze", dump);
    assertShort(report);
    assertEquals(3000, report.get("jobStreams").size());
    String text = Product.run("analyze", dump, "--tables").out();
    assertTrue(text.lines().count() < 300);
    Reports.assertMentions(text, "Of 3,000 rows", "type-2999");
    JsonNode merged = Product.json("simulate", dump, "--set", "merge-streams=true");
    assertShort(merged);
    assertEquals("type-2999", merged.at("/tables/streams/0/jobType").asText());
  }

  @Test
  void anOldJobIsFoundBehindManyThatKeepTimingOut() {
    JsonNode report =
        Script.analyze(
            1,
            script -> {
              IntStream.range(0, 300)
                  .forEach(
                      job ->
                          script.at(
                              0,
                              1,
                              script.event("JOB", "CREATED", Script.key(job), "type", "ship")));
              IntStream.range(0, 200)
                  .forEach(
                      job ->
                          script.at(
                              120_000,
                              1,
                              script.event("JOB", "TIMED_OUT", Script.key(job), "type", "ship")));
            });
    assertEquals(List.of("job-backlog"), Reports.alarms(report));
  }
}
