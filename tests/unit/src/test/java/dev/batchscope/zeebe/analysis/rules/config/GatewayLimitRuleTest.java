package dev.batchscope.zeebe.analysis.rules.config;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Result;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Dumps;
import dev.batchscope.support.RuleTest;
import dev.batchscope.support.Samples;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayLimitRuleTest extends RuleTest {
  @Override
  protected Result raised() {
    return check(Configs.variables(Configs.LIMIT + "=12MB"));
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
  @CsvSource({
    "ZEEBE_BROKER_NETWORK_MAXMESSAGESIZE=12MB ZEEBE_GATEWAY_NETWORK_MAXMESSAGESIZE=8MB, gateway-lower",
    "ZEEBE_BROKER_GATEWAY_NETWORK_MAXMESSAGESIZE=8MB, gateway-higher"
  })
  void eachDirectionHasItsReason(String variables, String reason) {
    assertEquals(Optional.of(reason), only(Configs.variables(variables.split(" "))).reason());
  }

  @Test
  void aStandaloneGatewayDoesNotHaveTheEmbeddedOnesLimit() {
    Path values =
        Samples.file(
            "values.yaml",
            "zeebe:\n  env:\n  - {name: "
                + Configs.LIMIT
                + ", value: 9MB}\n  - {name: "
                + Configs.GATEWAY_LIMIT
                + ", value: 9MB}\nzeebeGateway:\n  replicas: 2\n");
    assertEquals(4 * Bytes.MIB, figure(only(values), "gatewayLimitBytes"));
  }

  @Test
  void aGatewayAloneOrAnUnknownValueIsNotCalledFine() {
    assertEquals(
        Set.of(Check.Outcome.NOT_CHECKED),
        outcomes(check(Configs.variables("ZEEBE_GATEWAY_NETWORK_MAXMESSAGESIZE=8MB"))));
    assertEquals(Set.of(Check.Outcome.NOT_CHECKED), outcomes(check(Configs.limit("${ELSEWHERE}"))));
  }
}
