package dev.batchscope.zeebe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Value;
import dev.batchscope.support.Reports;
import dev.batchscope.support.Script;
import dev.batchscope.zeebe.pack.PackEncoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops that look large, on synthetic data. */
class ScopeCasesTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void childrenThatRunOneAfterAnotherAreNoLargeMultiInstance(boolean sequential) {
    JsonNode report =
        Script.analyze(
            1,
            script -> {
              script.at(
                  0,
                  1,
                  script.event(
                      "PROCESS_INSTANCE",
                      "ELEMENT_ACTIVATING",
                      Script.key(0),
                      "elementId",
                      "each",
                      "bpmnElementType",
                      "MULTI_INSTANCE_BODY"));
              Object[] child = {"elementId", "each", "flowScopeKey", Script.key(0)};
              for (int number = 1; number <= 1200; number++) {
                script.at(
                    number,
                    1,
                    script.event(
                        "PROCESS_INSTANCE", "ELEMENT_ACTIVATING", Script.key(number), child));
                script.at(
                    number + (sequential ? 0 : 2000),
                    1,
                    script.event(
                        "PROCESS_INSTANCE", "ELEMENT_COMPLETED", Script.key(number), child));
              }
            });
    assertEquals(sequential ? 0 : 1, Reports.findings(report, "large-multi-instance").size());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theOpenPlacesOfALoopThatHasEndedAreNotProjected(boolean ended) {
    JsonNode report =
        Script.analyze(
            1,
            script -> {
              List<Value> places = new ArrayList<>(Collections.nCopies(500, Value.nil()));
              for (int done = 0; done < 12; done++) {
                places.set(done, new Value.Text("x".repeat(100)));
                script.at(
                    done,
                    1,
                    script.event(
                        "VARIABLE",
                        "UPDATED",
                        Script.key(1),
                        "name",
                        "results",
                        "scopeKey",
                        Script.key(0),
                        "value",
                        PackEncoder.packed(Value.items(places))));
              }
              script.at(
                  20,
                  1,
                  script.event("PROCESS_INSTANCE", "ELEMENT_COMPLETED", Script.key(ended ? 0 : 5)));
            });
    assertEquals(ended ? List.of() : List.of("growing-variable"), Reports.alarms(report));
  }
}
