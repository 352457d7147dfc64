package dev.batchscope.zeebe.read.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.support.AppLog;
import dev.batchscope.support.Configs;
import dev.batchscope.support.Packs;
import dev.batchscope.support.Product;
import dev.batchscope.support.Samples;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** A limit is found, or stays unknown, where it is given in a roundabout way. */
class IndirectSettingsTest {
  private static final Optional<Long> TWELVE = Optional.of(12 * Bytes.MIB);

  private static Optional<Long> limitOf(Path... inputs) {
    try (Case opened = Product.open(inputs)) {
      assertEquals(List.of(), opened.damage());
      return ClusterConfiguration.of(opened).limit().map(Limit::bytes);
    }
  }

  @Test
  void aDocumentThatLiesElsewhereCostsNoOtherSetting() {
    assertEquals(
        TWELVE,
        limitOf(
            Configs.variables(
                "SPRING_APPLICATION_JSON=${FROM_A_SECRET}", Configs.LIMIT + "=12MB")));
  }

  @Test
  void aVariableEndsBeforeItsCommand() {
    assertEquals(TWELVE, limitOf(Samples.file("start.sh", Configs.LIMIT + "=12MB ./bin/broker\n")));
  }

  @Test
  void aFlagMayBeADigit() {
    try (Case opened = Product.open(Configs.variables("ZEEBE_BROKER_GATEWAY_ENABLE=0"))) {
      assertTrue(ClusterConfiguration.of(opened).lacksGateway());
    }
  }

  @Test
  void anEarlierOpeningDoesNotChangeWhatAPlaceholderGets() throws IOException {
    Path archive =
        Files.write(
            Product.temporaryFolder("sent").resolve("sent.zip"),
            Packs.pack(
                "zip",
                Map.of(
                    "zeebe.env",
                    "MAX=12MB\nZEEBE_BROKER_CLUSTER_CLUSTERSIZE=3\n".getBytes(UTF_8))));
    assertEquals(Optional.empty(), limitOf(archive));
    assertEquals(
        TWELVE,
        limitOf(
            archive,
            Samples.file("application.yaml", "zeebe.broker.network.maxMessageSize: ${MAX:4MB}")));
  }

  @Test
  void aStrayKeyDoesNotSwitchOffTheChartsLimit() {
    assertEquals(
        Optional.of(10 * Bytes.MIB),
        limitOf(
            Configs.folder(
                "bundle",
                "helm-values.yaml",
                "zeebe:\n  clusterSize: 3\n  broker:\n    network:\n      maxMessageSize: 50MB\n",
                "helm-history.txt",
                "REVISION\tUPDATED\tSTATUS\tCHART\n2\tTue\tdeployed\tcamunda-platform-12.12.0\t8.7.x\n")));
  }

  @Test
  void aTicketMayQuoteALogAndTheConfiguration() {
    String log = AppLog.healthy(0).text(AppLog.Layout.ONE_LINE, AppLog.Collector.NONE, 0);
    assertEquals(
        TWELVE,
        limitOf(
            Samples.file(
                "ticket.md",
                "It says:\n```\n"
                    + log
                    + "```\nWe run:\n```yaml\nzeebe:\n  broker.network.maxMessageSize: 12MB\n```\n")));
  }
}
