package dev.batchscope.zeebe.release;

/** The settings of processing, the checkers and the state, by their names in each release. */
public final class BrokerSettings {
  public static final BrokerSetting MAX_COMMANDS_IN_BATCH =
      BrokerSetting.of("zeebe.broker.processing.maxCommandsInBatch", "8.1.8")
          .renamed("camunda.processing.max-commands-in-batch", "8.9.0");
  public static final BrokerSetting SKIP_POSITIONS =
      BrokerSetting.of("zeebe.broker.processing.skipPositions", "8.2.23", "8.3.8", "8.4.4")
          .renamed("camunda.processing.skip-positions", "8.9.0");
  public static final BrokerSetting ASYNC_SCHEDULED_TASKS =
      BrokerSetting.of("zeebe.broker.processing.enableAsyncScheduledTasks", "8.3.0")
          .renamed("camunda.processing.enable-async-scheduled-tasks", "8.9.0");
  public static final BrokerSetting ASYNC_TIMER_CHECKER =
      BrokerSetting.of(
          "zeebe.broker.experimental.features.enableTimerDueDateCheckerAsync",
          "8.1.11",
          "8.2.3",
          "8.3.0");
  public static final BrokerSetting ASYNC_MESSAGE_CHECKER =
      BrokerSetting.of(
          "zeebe.broker.experimental.features.enableMessageTtlCheckerAsync", "8.1.9", "8.2.0");

  /** The old name works in every release, and the spelling of the new one is not confirmed. */
  public static final BrokerSetting YIELDING_TIMER_CHECKER =
      BrokerSetting.of(
          "zeebe.broker.experimental.features.enableYieldingDueDateChecker", "1.3.9", "8.0.3");

  public static final BrokerSetting MESSAGE_CHECKER_BATCH_LIMIT =
      BrokerSetting.of(
              "zeebe.broker.experimental.engine.messages.ttlCheckerBatchLimit", "8.1.9", "8.2.0")
          .renamed("camunda.processing.engine.messages.ttl-checker-batch-limit", "8.9.0");
  public static final BrokerSetting MESSAGE_CHECKER_INTERVAL =
      BrokerSetting.of(
              "zeebe.broker.experimental.engine.messages.ttlCheckerInterval", "8.1.9", "8.2.0")
          .renamed("camunda.processing.engine.messages.ttl-checker-interval", "8.9.0");
  public static final BrokerSetting JOB_CHECKER_BATCH_LIMIT =
      BrokerSetting.of(
              "zeebe.broker.experimental.engine.jobs.timeoutCheckerBatchLimit",
              "8.1.27",
              "8.2.26",
              "8.3.10",
              "8.4.6",
              "8.5.0")
          .renamed("camunda.processing.engine.job.timeout-checker-batch-limit", "8.9.0");
  public static final BrokerSetting SST_PARTITIONING =
      BrokerSetting.of(
              "zeebe.broker.experimental.rocksdb.enableSstPartitioning",
              "8.0.14",
              "8.1.12",
              "8.2.4")
          .renamed("camunda.data.primary-storage.rocksdb.sst-partitioning-enabled", "8.9.0");
  public static final BrokerSetting PARTITION_COUNT =
      BrokerSetting.of("zeebe.broker.cluster.partitionsCount", "1.0.0")
          .renamed("camunda.cluster.partition-count", "8.9.0");

  public static final BrokerSetting FREE_FOR_PROCESSING =
      BrokerSetting.of("zeebe.broker.data.disk.freeSpace.processing", "8.2.0")
          .renamed("camunda.data.primary-storage.disk.free-space.processing", "8.8.0");
  public static final BrokerSetting FREE_FOR_REPLICATION =
      BrokerSetting.of("zeebe.broker.data.disk.freeSpace.replication", "8.2.0")
          .renamed("camunda.data.primary-storage.disk.free-space.replication", "8.8.0");

  /**
   * The map of job types in the Spring Boot starter for workers, whose releases follow the
   * broker's.
   */
  public static final BrokerSetting WORKER_OVERRIDES =
      BrokerSetting.of("zeebe.client.worker.override", "1.0.0")
          .renamed("camunda.client.zeebe.override", "8.6.0")
          .renamed("camunda.client.worker.override", "8.8.0");

  private BrokerSettings() {}
}
