package dev.batchscope.zeebe.release;

import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The settings that are read from a configuration. All others are dropped unseen, since any of them
 * may be a secret.
 */
@SuppressWarnings("ImmutableEnumChecker") // The lists of names are immutable.
public enum KnownSetting {
  BROKER_LIMIT(ValueForm.SIZE, SizeSettings.MAX_MESSAGE_SIZE),
  EMBEDDED_GATEWAY_LIMIT(ValueForm.SIZE, SizeSettings.EMBEDDED_GATEWAY.oldest()),
  STANDALONE_GATEWAY_LIMIT(ValueForm.SIZE, SizeSettings.STANDALONE_GATEWAY.oldest()),
  GATEWAY_LIMIT(ValueForm.SIZE, SizeSettings.STANDALONE_GATEWAY.newest()),
  SEGMENT_SIZE(ValueForm.SIZE, SizeSettings.SEGMENT_SIZE),
  REST_FILE_SIZE(ValueForm.SIZE, SizeSettings.REST_FILE_SIZE),
  REST_REQUEST_SIZE(ValueForm.SIZE, SizeSettings.REST_REQUEST_SIZE),
  UPLOAD_SIZE(ValueForm.SIZE, "global.config.requestBodySize"),
  APPEND_BATCH_SIZE(ValueForm.SIZE, "zeebe.broker.experimental." + SizeSettings.APPEND_BATCH_SIZE),
  EMBEDDED_GATEWAY(ValueForm.FLAG, "zeebe.broker.gateway.enable"),
  MAX_COMMANDS(
      ValueForm.COUNT,
      BrokerSettings.MAX_COMMANDS_IN_BATCH,
      "zeebe.broker.processingCfg.maxCommandsInBatch"),
  ASYNC_SCHEDULED_TASKS(
      ValueForm.FLAG,
      BrokerSettings.ASYNC_SCHEDULED_TASKS,
      "zeebe.broker.processingCfg.enableAsyncScheduledTasks"),
  SKIP_POSITIONS(
      ValueForm.WORDS, BrokerSettings.SKIP_POSITIONS, "zeebe.broker.processingCfg.skipPositions"),
  ASYNC_TIMER_CHECKER(
      ValueForm.FLAG,
      BrokerSettings.ASYNC_TIMER_CHECKER,
      "camunda.processing.enable-async-timer-duedate-checker"),
  ASYNC_MESSAGE_CHECKER(
      ValueForm.FLAG,
      BrokerSettings.ASYNC_MESSAGE_CHECKER,
      "camunda.processing.enable-async-message-ttl-checker"),
  YIELDING_TIMER_CHECKER(
      ValueForm.FLAG,
      BrokerSettings.YIELDING_TIMER_CHECKER,
      "camunda.processing.enable-yielding-duedate-checker"),
  MESSAGE_CHECKER_BATCH(ValueForm.COUNT, BrokerSettings.MESSAGE_CHECKER_BATCH_LIMIT),
  MESSAGE_CHECKER_INTERVAL(ValueForm.DURATION, BrokerSettings.MESSAGE_CHECKER_INTERVAL),
  JOB_CHECKER_BATCH(ValueForm.COUNT, BrokerSettings.JOB_CHECKER_BATCH_LIMIT),
  JOB_CHECKER_INTERVAL(
      ValueForm.DURATION, "zeebe.broker.experimental.engine.jobs.timeoutCheckerPollingInterval"),
  SST_PARTITIONING(ValueForm.FLAG, BrokerSettings.SST_PARTITIONING),
  PARTITIONS(ValueForm.COUNT, BrokerSettings.PARTITION_COUNT),
  CLUSTER_SIZE(ValueForm.COUNT, "zeebe.broker.cluster.clusterSize", "camunda.cluster.size"),
  REPLICATION_FACTOR(
      ValueForm.COUNT,
      "zeebe.broker.cluster.replicationFactor",
      "camunda.cluster.replication-factor"),
  SNAPSHOT_PERIOD(
      ValueForm.DURATION, "zeebe.broker.data.snapshotPeriod", "camunda.data.snapshot-period"),
  COMMAND_WATERMARK(ValueForm.SHARE, "zeebe.broker.data.diskUsageCommandWatermark"),
  REPLICATION_WATERMARK(ValueForm.SHARE, "zeebe.broker.data.diskUsageReplicationWatermark"),
  FREE_FOR_PROCESSING(ValueForm.SIZE, BrokerSettings.FREE_FOR_PROCESSING),
  FREE_FOR_REPLICATION(ValueForm.SIZE, BrokerSettings.FREE_FOR_REPLICATION),
  VOLUME_SIZE(ValueForm.WORDS, "zeebe.pvcSize", "orchestration.pvcSize"),
  EXPORTER_CLASS(
      ValueForm.WORDS,
      "zeebe.broker.exporters.ID.className",
      "camunda.data.exporters.ID.class-name"),
  EXPORTER_STATUS(ValueForm.WORDS, "actuator.exporters.ID.status"),
  BULK_RECORDS(ValueForm.COUNT, SizeSettings.BULK_RECORDS),
  BULK_MEMORY(ValueForm.COUNT, SizeSettings.BULK_MEMORY),
  BULK_DELAY(
      ValueForm.COUNT,
      "zeebe.broker.exporters.ID.args.bulk.delay",
      "camunda.data.exporters.ID.args.bulk.delay"),
  STORAGE_TYPE(ValueForm.WORDS, "camunda.data.secondary-storage.type"),
  STORAGE_BULK_RECORDS(
      ValueForm.COUNT,
      "camunda.data.secondary-storage.elasticsearch.bulk.size",
      "camunda.data.secondary-storage.opensearch.bulk.size"),
  BACKPRESSURE(ValueForm.FLAG, "zeebe.broker.backpressure.enabled"),
  BACKPRESSURE_ALGORITHM(ValueForm.WORDS, "zeebe.broker.backpressure.algorithm"),
  REQUEST_LIMITING(
      ValueForm.FLAG,
      "zeebe.broker.flowControl.request.enabled",
      "camunda.processing.flow-control.request.enabled"),
  WRITE_LIMITING(
      ValueForm.FLAG,
      "zeebe.broker.flowControl.write.enabled",
      "camunda.processing.flow-control.write.enabled"),
  WRITE_LIMIT(
      ValueForm.COUNT,
      "zeebe.broker.flowControl.write.limit",
      "camunda.processing.flow-control.write.limit"),
  THROTTLING(
      ValueForm.FLAG,
      "zeebe.broker.flowControl.write.throttling.enabled",
      "camunda.processing.flow-control.write.throttle.enabled"),
  ACCEPTABLE_BACKLOG(
      ValueForm.COUNT,
      "zeebe.broker.flowControl.write.throttling.acceptableBacklog",
      "camunda.processing.flow-control.write.throttle.acceptable-backlog"),
  NODE_ID(ValueForm.COUNT, "zeebe.broker.cluster.nodeId", "camunda.cluster.node-id"),
  PROFILES(ValueForm.WORDS, "spring.profiles.active"),
  LOG_APPENDER(ValueForm.WORDS, "zeebe.log.appender"),
  LOG_LEVEL(ValueForm.WORDS, "zeebe.log.level"),
  IMAGE(ValueForm.WORDS, "image");

  /** Stands for an exporter's id in a name. */
  public static final String EXPORTER = "ID";

  private final ValueForm form;
  private final List<BrokerSetting.Name> names;

  KnownSetting(ValueForm form, String... keys) {
    this(form, new BrokerSetting(List.of()), keys);
  }

  KnownSetting(ValueForm form, BrokerSetting setting, String... otherKeys) {
    this.form = form;
    names =
        Stream.concat(
                setting.names().stream(),
                Stream.of(otherKeys)
                    .map(
                        key ->
                            new BrokerSetting.Name(
                                key, isUnified(key) ? Changes.UNIFIED_KEYS : Releases.of("0.0.0"))))
            .toList();
  }

  /** Whether a key is of the newer generation. */
  public static boolean isUnified(String key) {
    return key.startsWith("camunda.");
  }

  public ValueForm form() {
    return form;
  }

  public List<BrokerSetting.Name> names() {
    return names;
  }

  public String oldestKey() {
    return names.get(0).key();
  }

  /** The name that a release reads, or else the oldest. */
  public String nameIn(Release release) {
    boolean isNew = release.has(SizeSettings.MAX_MESSAGE_SIZE.newest().since());
    return this == GATEWAY_LIMIT && release.lacks(Changes.UNIFIED_KEYS)
        ? SizeSettings.gatewayLimit(release)
        : names.stream()
            .map(BrokerSetting.Name::key)
            .filter(key -> isNew && isUnified(key))
            .findFirst()
            .orElse(oldestKey());
  }

  /** The one program that reads it, or {@code UNKNOWN} where both do. */
  public Program reader() {
    String key = oldestKey();
    return key.startsWith("zeebe.broker.")
        ? Program.BROKER
        : key.startsWith("zeebe.gateway.") ? Program.GATEWAY : Program.UNKNOWN;
  }

  /** Whether it only describes a node, so that files may differ in it and no value is wrong. */
  public boolean isDescriptive() {
    return EnumSet.range(NODE_ID, IMAGE).contains(this);
  }

  public boolean isSizeLimit() {
    return EnumSet.range(BROKER_LIMIT, GATEWAY_LIMIT).contains(this);
  }
}
