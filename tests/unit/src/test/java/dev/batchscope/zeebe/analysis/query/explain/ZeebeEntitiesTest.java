package dev.batchscope.zeebe.analysis.query.explain;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.browse.EntityList;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.SpilledTable;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.service.Options;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.model.job.JobState;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The lists, the key figures and the stories of single entities are found in different ways, and
 * must agree.
 */
class ZeebeEntitiesTest {
  private static final Progress PROGRESS = new Progress();

  @ParameterizedTest
  @ValueSource(strings = {"incidents", "job-timeouts", "no-worker", "held-jobs", "retry-loop"})
  void theyAgreeOnSamples(String scenario) {
    long checked =
        Stream.of(Samples.of(scenario), Samples.stateOnly(scenario), Samples.logOnly(scenario))
            .mapToLong(ZeebeEntitiesTest::check)
            .sum();
    assertTrue(checked > 0 || scenario.equals("job-timeouts"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "incidents-pile-up",
        "no-worker",
        "push-passes-backlog",
        "instances-accumulate",
        "message-too-early",
        "call-ring"
      })
  void theyAgreeOnTickets(String ticket) {
    assertTrue(
        check(RealData.extracted("tickets/" + ticket + ".tar.xz").resolve(ticket + "/faulty")) > 0);
  }

  @ParameterizedTest
  @MethodSource("dev.batchscope.support.RealData#smallDirectories")
  void theyAgreeOnRealDirectories(String release) {
    assertEquals(3, check(RealData.zip(release)));
  }

  /** Returns how many entities were looked at. */
  private static long check(Path data) {
    long checked = 0;
    try (Case opened = Product.open(data)) {
      Map<String, Value> figures =
          Product.SERVICES.analyze(opened, Options.DEFAULTS, PROGRESS).keyFigures().stream()
              .collect(toMap(KeyFigure::id, KeyFigure::value));
      for (EntityList list : Product.SERVICES.lists(opened)) {
        SpilledTable rows = list.reader().apply(PROGRESS);
        assertEquals(Math.max(0, figures.get(list.id()).number()), rows.count(), list.id());
        Table some =
            rows.columns("")
                .of(
                    new Random(1)
                        .longs(Math.min(5, rows.count()), 0, Math.max(1, rows.count()))
                        .boxed()
                        .toList());
        some.rows().forEach(row -> checkOne(opened, list.id(), some.fieldsOf(row)));
        checked += some.rows().size();
      }
    }
    return checked;
  }

  private static EntityHistory storyOf(Case opened, long key) {
    return Product.SERVICES.entities(opened, key, Options.DEFAULTS, PROGRESS).get(0);
  }

  private static void checkOne(Case opened, String list, Value row) {
    EntityHistory story = storyOf(opened, row.get("key").number());
    assertEquals(list, story.kind() + "s");
    assertEquals(row.get("process").text(), story.subject().id("process").orElse(""));
    if (list.equals("instances")) {
      assertEquals("ACTIVE", story.state());
      assertTrue(
          row.get("element").text().isEmpty()
              || story.waits().stream()
                  .anyMatch(wait -> wait.element().equals(row.get("element").text())),
          story.sentences()::toString);
    } else {
      assertEquals(
          list.equals("jobs")
              ? JobState.valueOf(row.get("state").text().toUpperCase(Locale.ROOT).replace(' ', '_'))
                  .stored()
              : "OPEN",
          story.state());
      assertTrue(
          storyOf(opened, row.get("instance").number()).waits().stream()
              .anyMatch(wait -> wait.key() == story.key()),
          story.sentences()::toString);
    }
  }

  @Test
  void aFindingLeadsToAllThatItCounts() {
    try (Case opened = Product.open(Samples.of("incidents"))) {
      Finding finding =
          Product.SERVICES.analyze(opened, Options.DEFAULTS, PROGRESS).findings().stream()
              .filter(one -> one.id().equals("open-incidents"))
              .findFirst()
              .orElseThrow();
      List<EntityList> lists =
          Product.SERVICES.lists(opened).stream()
              .filter(list -> list.filterFor().apply(finding).isPresent())
              .toList();
      assertEquals(List.of("incidents"), lists.stream().map(EntityList::id).toList());
      SpilledTable incidents = lists.get(0).reader().apply(PROGRESS);
      assertEquals(
          finding.figures().get("count").number(),
          incidents
              .matching(lists.get(0).filterFor().apply(finding).orElseThrow(), Range.ALL, PROGRESS)
              .count());
      assertEquals(0, incidents.matching("process:other", Range.ALL, PROGRESS).count());
      assertThrows(
          InputException.class, () -> incidents.matching("colour:red", Range.ALL, PROGRESS));
    }
  }

  @Test
  void replayShowsWhereJobsAndIncidentsStoodAtThePosition() {
    Path data = RealData.zip("v8.3");
    JsonNode before = Product.json("replay", data, "--to", 58).get("tables");
    JsonNode after = Product.json("replay", data, "--include-payloads").get("tables");
    assertEquals(
        List.of("ACTIVATABLE", "ACTIVATED", "default", "EXTRACT_VALUE_ERROR"),
        Stream.of(
                before.at("/jobs/0/state"),
                after.at("/jobs/0/state"),
                after.at("/jobs/0/worker"),
                before.at("/incidents/0/errorType"))
            .map(JsonNode::asText)
            .toList());
    assertTrue(before.at("/jobs/0/deadline").isNull() && after.at("/jobs/0/deadline").asLong() > 0);
    assertTrue(
        before.at("/incidents/0/errorMessage").isMissingNode()
            && after.at("/incidents/0/errorMessage").isTextual());
  }
}
