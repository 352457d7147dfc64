package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SettingsDifferRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.limit("12MB"), Samples.file("old.env", Configs.LIMIT + "=8MB"));
  }

  @Override
  protected Result quiet() {
    return check(
        Configs.limit("12MB"),
        Samples.file("a.yaml", "zeebe.broker.network.max-message-size: 12288KB"));
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @Test
  void ofEqualFilesTheLowerValueIsTakenAndSaid() {
    Reports.assertMentions(
        only(raised()).summary(), "'12MB' in 'broker.env'", "'8MB' in 'old.env'", "goes by '8MB'");
  }

  @Test
  void aVariableBeatsAFile() {
    Finding finding =
        only(
            Configs.limit("12MB"),
            Samples.file("a.yaml", "zeebe.broker.network.maxMessageSize: 6MB"));
    assertEquals(Severity.WARNING, finding.severity());
    Reports.assertMentions(finding.summary(), "goes by '12MB'");
  }

  @Test
  void nodesMayDiffer() {
    Path pods =
        Configs.folder(
            "pods",
            "describe-zeebe-0.log",
            Configs.described(
                "zeebe-0",
                "camunda/zeebe",
                0,
                "",
                Configs.LIMIT + "=12MB",
                "ZEEBE_BROKER_CLUSTER_NODEID=0"),
            "describe-zeebe-1.log",
            Configs.described(
                "zeebe-1",
                "camunda/zeebe",
                0,
                "",
                Configs.LIMIT + "=4MB",
                "ZEEBE_BROKER_CLUSTER_NODEID=1"));
    assertEquals(Optional.of("nodes"), only(pods).reason());
  }
}
