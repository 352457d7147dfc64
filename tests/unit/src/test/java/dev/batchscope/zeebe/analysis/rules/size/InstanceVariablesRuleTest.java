package dev.batchscope.zeebe.analysis.rules.size;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import dev.batchscope.support.Script;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InstanceVariablesRuleTest extends RuleTest {

  @Override
  protected Result raised() {
    return check(Samples.of("call-activity"));
  }

  @Override
  protected Result quiet() {
    return check(Samples.of("healthy"));
  }

  @Override
  protected Result notChecked() {
    return check(Samples.logOnly("healthy"));
  }

  @Test
  void namesTheProcessTheInstanceAndItsLargestVariable() {
    Subject subject = only(raised()).subjects().get(0);
    assertEquals(
        List.of("system", "partition", "process", "instance", "variable"),
        subject.path().stream().map(Subject.Part::kind).toList());
  }

  @ParameterizedTest
  @CsvSource({"copy, 1", "doc, 0"})
  void aHiddenVariableDoesNotCount(String inner, int findings) {
    Path data =
        Script.data(
            "8.5.4",
            1,
            script -> {
              for (int depth = 0; depth < 2; depth++) {
                long scope = Script.key(depth);
                script.row(
                    "ELEMENT_INSTANCE_KEY",
                    Script.field(
                        "elementRecord",
                        Script.field(
                            "processInstanceRecord",
                            script.value(
                                "PROCESS_INSTANCE",
                                "bpmnProcessId",
                                "p",
                                "processInstanceKey",
                                Script.key(0),
                                "flowScopeKey",
                                depth == 0 ? -1 : Script.key(0)))),
                    scope);
                script.row(
                    "VARIABLES",
                    Script.field("value", "x".repeat(40_000)),
                    scope,
                    depth == 0 ? "doc" : inner);
              }
              script.at(0, 1);
            });

    assertEquals(findings, checkWithLimit(95_000, data).findings().size());
  }
}
