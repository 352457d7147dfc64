package dev.batchscope.zeebe.read.config;

import static java.util.stream.Collectors.toMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.support.Product;
import dev.batchscope.support.RealData;
import dev.batchscope.support.Reports;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.Statement;
import dev.batchscope.zeebe.model.cluster.BackupMark;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.GatewayView;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.read.lines.ApplicationLog;
import dev.batchscope.zeebe.release.BrokerMessage;
import dev.batchscope.zeebe.release.KnownSetting;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real logs, configuration and topologies, against the values that a separate script has counted.
 */
class RealSurroundingsTest {
  private static final String DATA = "zeebe-context/";

  /** The settings under the names that the expected values give them. */
  private static final Map<String, KnownSetting> SETTINGS =
      Map.ofEntries(
          Map.entry("bulkSize", KnownSetting.BULK_RECORDS),
              Map.entry("bulkSizeOfElasticsearch2", KnownSetting.BULK_RECORDS),
          Map.entry("secondaryStorage", KnownSetting.STORAGE_TYPE),
              Map.entry("brokerLimitBytes", KnownSetting.BROKER_LIMIT),
          Map.entry("gatewayLimitBytes", KnownSetting.STANDALONE_GATEWAY_LIMIT),
              Map.entry("uploadLimitBytes", KnownSetting.REST_REQUEST_SIZE),
          Map.entry("partitions", KnownSetting.PARTITIONS),
              Map.entry("replicationFactor", KnownSetting.REPLICATION_FACTOR),
          Map.entry("freeSpaceProcessingBytes", KnownSetting.FREE_FOR_PROCESSING),
              Map.entry("commandWatermark", KnownSetting.COMMAND_WATERMARK),
          Map.entry("writeLimit", KnownSetting.WRITE_LIMIT),
              Map.entry("logAppender", KnownSetting.LOG_APPENDER),
          Map.entry("image", KnownSetting.IMAGE),
              Map.entry("snapshotPeriod", KnownSetting.SNAPSHOT_PERIOD));

  private static void compare(String folder, BiFunction<String, Case, Object> measured)
      throws IOException {
    JsonNode expected = Product.parse(Files.readString(RealData.path(DATA + "expected.json")));
    List<Map.Entry<String, JsonNode>> files =
        expected.properties().stream().filter(file -> file.getKey().startsWith(folder)).toList();
    assertFalse(files.isEmpty());
    for (Map.Entry<String, JsonNode> file : files) {
      try (Case opened = Product.open(RealData.path(DATA + file.getKey()))) {
        assertEquals(List.of(), opened.damage(), file.getKey());
        file.getValue()
            .properties()
            .forEach(
                value ->
                    assertEquals(
                        plain(value.getValue()),
                        plain(
                            new ObjectMapper().valueToTree(measured.apply(value.getKey(), opened))),
                        file.getKey() + " " + value.getKey()));
      }
    }
  }

  /** Without the order of members and items, and without the types of numbers. */
  private static String plain(JsonNode value) {
    return value == null
        ? "null"
        : value.isObject()
            ? value.properties().stream()
                .map(one -> one.getKey() + "=" + plain(one.getValue()))
                .sorted()
                .toList()
                .toString()
            : value.isArray()
                ? value.valueStream().map(RealSurroundingsTest::plain).sorted().toList().toString()
                : value.asText();
  }

  @Test
  void configuration() throws IOException {
    compare(
        "config/",
        (name, opened) -> {
          ClusterConfiguration configuration = ClusterConfiguration.of(opened);
          return switch (name) {
            case "exporterIds" ->
                configuration.onEachNode(KnownSetting.EXPORTER_CLASS).stream()
                    .map(one -> one.key().exporter())
                    .toList();
            case "limitKeys" ->
                configuration.standings().keySet().stream()
                    .filter(one -> one.setting().isSizeLimit())
                    .map(Statement::name)
                    .toList();
            default ->
                configuration
                    .inForce(SETTINGS.get(name))
                    .map(
                        one ->
                            name.endsWith("Bytes")
                                ? (Object) one.number().orElseThrow()
                                : one.text())
                    .orElse(null);
          };
        });
  }

  @Test
  void topologies() throws IOException {
    compare(
        "topology/",
        (name, opened) -> {
          GatewayView view = Cluster.of(opened).views().get(0);
          Map<Integer, String> leaders =
              view.replicas().stream()
                  .filter(ReplicaStatus::isLeader)
                  .collect(toMap(one -> one.partition().id(), ReplicaStatus::node));
          return Map.of(
                  "brokers",
                  view.hosts().size(),
                  "replicas",
                  view.replicas().size(),
                  "clusterSize",
                  view.clusterSize(),
                  "leaders",
                  leaders.size(),
                  "leaderByPartition",
                  leaders)
              .get(name);
        });
  }

  @Test
  void actuator() throws IOException {
    compare(
        "actuator/",
        (name, opened) -> {
          Function<String, List<BackupMark>> marks =
              kind ->
                  BackupMark.in(opened).stream()
                      .filter(mark -> mark.kind().contains(kind))
                      .toList();
          List<ReplicaStatus> replicas = Cluster.of(opened).statuses();
          return switch (name) {
            case "checkpointStatesCount" -> marks.apply("last checkpoint").size();
            case "backupStatesCount" -> marks.apply("last backup").size();
            case "rangesCount" -> marks.apply("range").size();
            case "checkpointPositionOfPartition1" ->
                marks.apply("last checkpoint").get(0).position();
            case "roles" ->
                replicas.stream().collect(toMap(one -> one.partition().id(), ReplicaStatus::role));
            default ->
                (name.startsWith("processed")
                        ? replicas.get(0).processedPosition()
                        : replicas.get(0).exportedPosition())
                    .stream().boxed().findFirst().orElse(null);
          };
        });
  }

  @Test
  void logs() throws IOException {
    compare(
        "logs/",
        (name, opened) -> {
          TextLog log = opened.textLogs().get(0);
          BrokerLogs logs = BrokerLogs.of(opened, new Progress());
          Function<BrokerMessage, Occurrence> first = message -> logs.of(message).get(0).first();
          return switch (name) {
            case "entriesByLevel" -> log.byLevel();
            case "legacyKeys" ->
                logs.of(BrokerMessage.LEGACY_KEY).stream()
                    .map(one -> one.first().detail())
                    .toList();
            case "newestFirst" -> log.lines().time(0) == log.span().orElseThrow().to();
            case "compactionsByBroker" ->
                logs.of(BrokerMessage.COMPACTED).stream()
                    .collect(toMap(one -> one.first().node(), Series::count, Long::sum));
            case "highestIndexByPartition" -> highestIndexes((ApplicationLog) log);
            case "badSnapshot" ->
                log.text(first.apply(BrokerMessage.SNAPSHOT_CORRUPT).ref().row())
                    .replaceAll(".*/([\\d-]+)\\..*", "$1");
            case "partition" ->
                logs.of(BrokerMessage.SNAPSHOT_CORRUPT, BrokerMessage.INACTIVE)
                    .get(0)
                    .first()
                    .partition();
            case "demandedBytes" -> first.apply(BrokerMessage.CLAIM_REFUSED).number(0);
            case "limitBytes" -> first.apply(BrokerMessage.CLAIM_REFUSED).number(1);
            case "bannedKey" -> first.apply(BrokerMessage.BANNED).number(0);
            case "partitionFromKey" -> first.apply(BrokerMessage.BANNED).partition();
            case "leaderTerm" -> first.apply(BrokerMessage.LEADER).number(0);
            case "snapshotPosition" -> first.apply(BrokerMessage.REPLAY).number(0);
            case "availableBytes" -> first.apply(BrokerMessage.OUT_OF_DISK).number(0);
            case "neededBytes" -> first.apply(BrokerMessage.OUT_OF_DISK).number(1);
            case "pausedPartition" -> first.apply(BrokerMessage.PAUSED_FOR_DISK).partition();
            default -> ofTheText(name, log);
          };
        });
  }

  private static Object ofTheText(String name, TextLog log) {
    Lines lines = log.lines();
    return switch (name) {
      case "node" -> log.node();
      case "rootCause" -> lines.rootCause(0);
      case "versionFromJarName" -> log.releases().get(0);
      case "logger" -> lines.logger(0);
      case "innerSeverity" -> lines.level(1);
      case "innerMessage" -> log.text(1);
      // One of the viewer's three lines holds two entries of the broker, whose own level counts.
      case "prefixLevels" ->
          Map.of(
              Level.INFO, LongStream.range(0, lines.count()).map(lines::line).distinct().count());
      case "validJson" -> !log.text(0).contains("\n\tat ");
      default -> throw new AssertionError(name);
    };
  }

  private static Map<Integer, Long> highestIndexes(ApplicationLog log) {
    return log.lines()
        .events(BrokerMessage.COMPACTED.meaning()::equals, new Progress())
        .boxed()
        .collect(
            toMap(
                log.lines()::partition,
                row -> log.knownEntries().apply(row).numbers().get(0),
                Math::max));
  }

  @ParameterizedTest
  @CsvSource({
    "logs/mdc-leader-transition.log,",
    "logs/gcp-viewer-compaction.log,",
    "logs/cloudwatch-legacy-properties.log,",
    "topology,",
    "logs/mdc-out-of-disk.log, out-of-disk processing-paused",
    "logs/mdc-raft-io-error.log, partition-unhealthy",
    "logs/gcp-viewer-too-large-blacklisted.log, batch-rejected banned-instance",
    "errors/client-exceeded-batch-8.2.txt, batch-rejected",
    "config/configmap-8.9-10mb.yaml,",
    "config/configmap-8.8-default.yaml,",
    "config/docker-compose-8.7.yaml,",
    "config/helm-values-benchmark.yaml,",
    "config/configmap-8.7-10mb.yaml config/configmap-8.7-gateway-10mb.yaml,",
    "config/application-8.9.yaml, setting-ignored setting-ignored"
  })
  void onlyTheFaultySamplesRaiseAnAlarm(String files, String alarms) {
    assertEquals(
        Objects.toString(alarms, ""),
        String.join(
            " ",
            Reports.alarms(
                Product.json(
                    Stream.concat(
                            Stream.of("analyze"),
                            Stream.of(files.split(" ")).map(file -> RealData.path(DATA + file)))
                        .toArray()))));
  }
}
