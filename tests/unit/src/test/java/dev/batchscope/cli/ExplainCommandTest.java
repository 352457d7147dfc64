package dev.batchscope.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.browse.Explanation;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import dev.batchscope.support.Tickets;
import dev.batchscope.zeebe.engine.step.PlannedRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest {
  private static final long INSTANCE = Script.key(1);
  private static final long ELEMENT = Script.key(2);
  private static final long THING = Script.key(3);

  private static List<String> waitsOf(JsonNode answer) {
    return Reports.items(answer.get("waits"))
        .map(wait -> wait.get("kind").asText() + " at " + wait.get("element").asText())
        .toList();
  }

  private static JsonNode explain(Object key, Path data) {
    return Product.json("explain", key, data);
  }

  private static String realKey(Path data, String type, String intent, String member) {
    return Product.lines("records", data, "--type", type, "--intent", intent)
        .get(0)
        .get(member)
        .asText();
  }

  @ParameterizedTest
  @MethodSource("dev.batchscope.support.RealData#smallDirectories")
  void aRealInstanceWaitsForItsIncidentAndItsJob(String release, @TempDir Path folder)
      throws IOException {
    Path data = RealData.unpack(release, folder);
    String instance = realKey(data, "INCIDENT", "CREATED", "instance");
    JsonNode answer = explain(instance, data);
    assertEquals(
        List.of("instance", "ACTIVE"),
        List.of(answer.get("kind").asText(), answer.get("state").asText()));
    assertEquals(List.of("incident at incidentTask", "job at task"), waitsOf(answer));
    assertEquals(realKey(data, "JOB", "CREATED", "key"), answer.at("/waits/1/key").asText());
    assertEquals(
        realKey(data, "JOB", "CREATED", "timestamp"), answer.at("/waits/1/since").asText());
    assertEquals(
        Product.lines("records", data, "--instance", instance).stream()
            .map(record -> record.get("position").asLong())
            .toList(),
        Reports.items(answer.get("history")).map(step -> step.get("position").asLong()).toList());
    assertEquals(
        "ACTIVATED", explain(answer.at("/waits/1/key").asText(), data).get("state").asText());
    assertEquals("OPEN", explain(answer.at("/waits/0/key").asText(), data).get("state").asText());
    assertEquals(
        "message",
        explain(realKey(data, "MESSAGE", "PUBLISHED", "key"), data).get("kind").asText());

    try (Stream<Path> files = Files.walk(data)) {
      for (Path segment :
          files.filter(file -> file.toString().matches(".*partition-\\d+-\\d+\\.log")).toList()) {
        Files.delete(segment);
      }
    }
    JsonNode stored = explain(instance, data);
    assertEquals(waitsOf(answer), waitsOf(stored));
    assertTrue(stored.at("/waits/0/since").isNull() && stored.get("history").isEmpty());
  }

  @Test
  void anErrorMessageIsShownOnlyOnRequest() {
    Path data = RealData.zip("v8.3");
    String incident = realKey(data, "INCIDENT", "CREATED", "key");
    String message =
        Product.lines("records", data, "--type", "INCIDENT")
            .get(0)
            .at("/value/errorMessage")
            .asText()
            .substring(0, 25);
    assertFalse(explain(incident, data).toString().contains(message));
    assertTrue(
        Product.json("explain", incident, data, "--include-payloads").toString().contains(message));
  }

  @Test
  void aKeyThatIsNotThereIsAnAnswerAndAWordIsAMistake() {
    assertFalse(explain(42, Samples.of("healthy")).get("found").asBoolean());
    Product.Output wrong = Product.run("explain", Samples.of("healthy"), "42");
    assertEquals(2, wrong.status());
    Reports.assertMentions(wrong.err(), "is not a key");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2251799813685252",
        " \"2251799813685252\",",
        "processInstanceKey: 2251799813685252",
        "2,251,799,813,685,252",
        "`2251799813685252`.\n",
        "\ufeff2251799813685252\u00a0"
      })
  void aKeyIsReadAsPeoplePasteIt(String pasted) {
    assertEquals(OptionalLong.of(2251799813685252L), Explanation.keyIn(pasted));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.2518E+15", "12 34", "-5", "99999999999999999999", "order", ""})
  void whatIsNoOneKeyIsNotTakenForOne(String pasted) {
    assertEquals(OptionalLong.empty(), Explanation.keyIn(pasted));
  }

  private static PlannedRecord element(Script script, String intent, long key, String type) {
    return script.event(
        "PROCESS_INSTANCE",
        intent,
        key,
        "processInstanceKey",
        INSTANCE,
        "bpmnProcessId",
        "loan",
        "elementId",
        key == INSTANCE ? "loan" : "step",
        "bpmnElementType",
        type,
        "flowScopeKey",
        key == INSTANCE ? -1 : INSTANCE);
  }

  private static PlannedRecord waitOf(Script script, String kind, boolean opens) {
    return switch (kind) {
      case "timer" ->
          script.event(
              "TIMER",
              opens ? "CREATED" : "TRIGGERED",
              THING,
              "processInstanceKey",
              INSTANCE,
              "elementInstanceKey",
              ELEMENT,
              "targetElementId",
              "step",
              "dueDate",
              1L << 41);
      case "message" ->
          script.event(
              "PROCESS_MESSAGE_SUBSCRIPTION",
              opens ? "CREATING" : "CORRELATED",
              THING,
              "processInstanceKey",
              INSTANCE,
              "elementInstanceKey",
              ELEMENT,
              "elementId",
              "step",
              "messageName",
              "paid",
              "correlationKey",
              "SECRET",
              "interrupting",
              new Value.Flag(true));
      case "signal" ->
          script.event(
              "SIGNAL_SUBSCRIPTION",
              opens ? "CREATED" : "DELETED",
              THING,
              "catchEventInstanceKey",
              ELEMENT,
              "catchEventId",
              "step",
              "signalName",
              "go");
      default -> otherWaitOf(script, kind, opens);
    };
  }

  private static PlannedRecord otherWaitOf(Script script, String kind, boolean opens) {
    return switch (kind) {
      case "user-task" ->
          PlannedRecord.event(
              "USER_TASK",
              opens ? "CREATING" : "COMPLETED",
              THING,
              Value.fields()
                  .put("processInstanceKey", INSTANCE)
                  .put("elementInstanceKey", ELEMENT)
                  .put("elementId", "step")
                  .build());
      case "child" ->
          script.event(
              "PROCESS_INSTANCE",
              opens ? "ELEMENT_ACTIVATING" : "ELEMENT_COMPLETED",
              THING,
              "processInstanceKey",
              THING,
              "bpmnProcessId",
              "check",
              "elementId",
              "check",
              "bpmnElementType",
              "PROCESS",
              "parentProcessInstanceKey",
              INSTANCE,
              "parentElementInstanceKey",
              ELEMENT);
      default ->
          new PlannedRecord(
              opens
                  ? new Kind("COMMAND_REJECTION", "PROCESS_INSTANCE", "ACTIVATE_ELEMENT")
                  : new Kind("EVENT", "PROCESS_INSTANCE", "ELEMENT_ACTIVATING"),
              THING,
              element(script, "ELEMENT_ACTIVATING", THING, "PARALLEL_GATEWAY").value());
    };
  }

  @ParameterizedTest
  @ValueSource(strings = {"timer", "message", "signal", "user-task", "child", "join"})
  void eachKindOfWaitBeginsAndEndsWithItsRecords(String kind) {
    for (boolean ends : List.of(false, true)) {
      JsonNode answer =
          explain(
              INSTANCE,
              Tickets.logOf(
                  Script.data(
                      "8.5.4",
                      1,
                      script -> {
                        script.at(
                            10,
                            1,
                            element(script, "ELEMENT_ACTIVATING", INSTANCE, "PROCESS"),
                            element(script, "ELEMENT_ACTIVATING", ELEMENT, "RECEIVE_TASK"),
                            waitOf(script, kind, true));
                        if (ends) {
                          script.at(20, 1, waitOf(script, kind, false));
                        }
                      })));
      assertEquals(ends ? List.of() : List.of(kind + " at step"), waitsOf(answer));
      assertFalse(answer.toString().contains("SECRET"));
    }
  }

  @Test
  void theStateTellsOfSubscriptionsAndJoins() {
    Path state =
        Tickets.stateOf(
            Script.data(
                "8.5.4",
                1,
                script -> {
                  script.at(
                      10,
                      1,
                      element(script, "ELEMENT_ACTIVATING", INSTANCE, "PROCESS"),
                      element(script, "ELEMENT_ACTIVATING", ELEMENT, "RECEIVE_TASK"),
                      waitOf(script, "timer", true));
                  script.row(
                      "PROCESS_SUBSCRIPTION_BY_KEY",
                      Value.fields()
                          .put("record", waitOf(script, "message", true).value())
                          .put("state", "STATE_OPENED")
                          .put("key", THING)
                          .build(),
                      ELEMENT,
                      "<default>",
                      "paid");
                  script.row(
                      "SIGNAL_SUBSCRIPTION_BY_KEY_AND_NAME",
                      Value.fields().build(),
                      ELEMENT,
                      "<default>",
                      "go");
                  script.row(
                      "NUMBER_OF_TAKEN_SEQUENCE_FLOWS",
                      Value.fields().build(),
                      INSTANCE,
                      "merge",
                      "flow");
                }));
    assertEquals(
        List.of("message at step", "signal at step", "timer at step", "join at merge"),
        waitsOf(explain(INSTANCE, state)));
    assertEquals("timer", explain(THING, state).get("kind").asText());
  }

  @Test
  void whereTheLogHasAGapTheStateOfAJobIsUnknown() throws IOException {
    Path data =
        Samples.scripted(
            Samples.segmentsOf(64 << 10),
            cluster -> {
              var script = new Script(cluster);
              script.at(1, 1, script.event("JOB", "CREATED", THING, "type", "ship", "retries", 3));
              script.traffic(1, 2, 2000, 1);
            });
    Path partition = Samples.partition(data, 1);
    assertEquals("ACTIVATABLE", explain(THING, data).get("state").asText());
    JsonNode answer =
        Product.json(
            "explain", THING, Samples.segment(partition, 1), Samples.segment(partition, 3));
    assertEquals("unknown", answer.get("state").asText());
    Reports.assertMentions(answer.get("summary"), "Records are missing");
  }
}
