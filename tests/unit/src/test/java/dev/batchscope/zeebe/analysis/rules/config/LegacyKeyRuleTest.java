package dev.batchscope.zeebe.analysis.rules.config;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Reports;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import org.junit.jupiter.api.Test;

class LegacyKeyRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(
        AppLog.healthy(0)
            .add(
                9,
                Level.WARN,
                0,
                "These should be removed in favor of 'camunda.cluster.size': zeebe.broker.cluster.clusterSize")
            .file());
  }

  @Override
  protected Result quiet() {
    return check(AppLog.healthy(0).file());
  }

  @Override
  protected Result notChecked() {
    return check(
        Samples.file(
            "client.log", "2026-03-03 09:00:00.000 [main] INFO io.camunda.zeebe.client - Hello"));
  }

  @Test
  void itSaysWhereTheValueGoes() {
    Reports.assertMentions(
        only(raised()).remedy(), "zeebe.broker.cluster.clusterSize to camunda.cluster.size");
  }
}
