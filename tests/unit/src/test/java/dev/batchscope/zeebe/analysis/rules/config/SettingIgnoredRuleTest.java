package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.Product;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingIgnoredRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.variables("ZEEBE_BROKER_MAXMESSAGESIZE=12MB"));
  }

  @Override
  protected Result quiet() {
    return check(Configs.limit("12MB"));
  }

  @Override
  protected Result notChecked() {
    return check(Dumps.healthyStatus());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "zeebe.broker.network.maxMesageSize: 12MB|misplaced",
        "zeebe.broker.cluster.partitionCount: 6|misplaced",
        "maxMessageSize: 12MB|misplaced",
        "zeebe: {clusterSize: 3, maxMessageSize: 12MB}|misplaced",
        "zeebe: {image: {tag: 8.6.2}, env: [{name: CAMUNDA_CLUSTER_NETWORK_MAXMESSAGESIZE, value: 12MB}]}|release",
        "zeebe: {image: {tag: 8.1.30}, env: [{name: ZEEBE_BROKER_GATEWAY_NETWORK_MAXMESSAGESIZE, value: 12MB}]}|release",
        "zeebeGateway: {env: [{name: ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE, value: 12MB}]}|other-program",
        "services: {zeebe: {image: camunda/zeebe, environment: [ZEEBE_GATEWAY_NETWORK_MAXMESSAGESIZE=12MB]}}|other-program",
        "{spring.config.activate.on-profile: big, zeebe.broker.network.maxMessageSize: 12MB}|profile",
        "{zeebe.broker.network.maxMessageSize: 12MB, camunda.cluster.network.max-message-size: 6MB}|overridden",
        "zeebe.broker.network.maxMessageSize: 12MiB|invalid",
        "zeebe.broker.network.maxMessageSize: 0|invalid",
        "zeebe.broker.network.maxMessageSize: ${LIMIT}|unresolved"
      })
  void eachWayOfHavingNoEffectHasItsReasonAndSetsNoLimit(String yaml, String reason) {
    Path file = Samples.file("a.yaml", yaml);
    assertEquals(Optional.of(reason), only(file).reason());
    try (Case opened = Product.open(file)) {
      assertNotEquals(
          Optional.of(12 * Bytes.MIB), ClusterConfiguration.of(opened).limit().map(Limit::bytes));
    }
  }

  @Test
  void aKeyThatIsAlsoGivenRightOrThatIsAClientsIsNoFault() {
    String both =
        "{image: camunda/zeebe, environment: ["
            + Configs.LIMIT
            + "=9MB, "
            + Configs.GATEWAY_LIMIT
            + "=9MB, ZEEBE_GATEWAY_NETWORK_MAXMESSAGESIZE=9MB]}";
    assertEquals(
        List.of(),
        check(
                Samples.file(
                    "compose.yaml",
                    "services: {zeebe: "
                        + both
                        + ", gateway: "
                        + both
                        + ", worker: {environment: [ZEEBE_CLIENT_MAXMESSAGESIZE=1MB]}}"))
            .findings());
  }
}
