package dev.batchscope.zeebe.release;

/** The releases in which the engine's behaviour changed. */
public final class Changes {
  public static final Releases CHUNKED_TERMINATION = Releases.of("8.1.12", "8.2.4", "8.3.0");
  public static final Releases CHUNKED_ACTIVATION = Releases.of("8.1.13", "8.2.5", "8.3.0");
  public static final Releases INCIDENT_INSTEAD_OF_BAN = Releases.of("8.1.16", "8.2.12", "8.3.0");
  public static final Releases REJECTION_WITHOUT_RESOURCES = Releases.of("8.2.13", "8.3.0");
  public static final Releases COMMANDS_ARE_TESTED = Releases.of("8.2.6", "8.3.0");
  public static final Releases GATEWAY_RETURNS_SURPLUS_JOBS =
      Releases.of("8.1.23", "8.2.22", "8.3.6", "8.4.2");
  public static final Releases SKIP_POSITIONS = BrokerSettings.SKIP_POSITIONS.since();
  public static final Releases WIDE_JOB_MARGIN = Releases.of("8.0.19", "8.1.15", "8.2.11", "8.3.0");
  public static final Releases BATCH_PROCESSING_BY_DEFAULT = Releases.of("8.2.0");
  public static final Releases ASYNC_CHECKERS = Releases.of("8.3.0");
  public static final Releases MESSAGES_EXPIRE_IN_ONE_COMMAND = Releases.of("8.3.0");
  public static final Releases DEPLOYMENT_EVENT_WITHOUT_RESOURCES = Releases.of("8.3.0");
  public static final Releases CREATION_EVENT_WITHOUT_VARIABLES = Releases.of("8.9.0");
  public static final Releases COMPLETION_EVENT_WITHOUT_VARIABLES = Releases.of("8.10.0");

  /** The first release is not known. It is after 8.6, and 8.8 has it. */
  public static final Releases ONE_CHILD_PER_COMMAND = Releases.of("8.8.0");

  /** The expiry command lists no messages. Its processor scans for them, and continues itself. */
  public static final Releases PROCESSOR_SCANS_FOR_EXPIRY =
      Releases.of("8.7.27", "8.8.22", "8.9.1");

  public static final Releases EXPIRY_WITHOUT_VARIABLES = Releases.of("8.1.8");
  public static final Releases REPEATED_COMMANDS_ARE_SUPPRESSED =
      Releases.of("8.1.20", "8.2.18", "8.3.3");
  public static final Releases CHECKER_RUNS_DO_NOT_PILE_UP =
      Releases.of("8.1.27", "8.2.26", "8.3.10", "8.4.6", "8.5.0");
  public static final Releases STALE_JOB_ENTRIES_ARE_REMOVED =
      Releases.of("8.0.20", "8.1.16", "8.2.12", "8.3.0");
  public static final Releases LOST_BACKOFFS_ARE_RESTORED =
      Releases.of("8.1.22", "8.2.20", "8.3.5", "8.4.0");

  public static final Releases BANNING_ENDPOINT = Releases.of("8.1.15", "8.2.9", "8.3.0");
  public static final Releases BANNED_INSTANCES_CAN_BE_CANCELLED =
      Releases.of("8.3.17", "8.4.13", "8.5.9", "8.6.5", "8.7.0");

  /** Late patches of 8.6 have it too. */
  public static final Releases CALL_DEPTH_IS_LIMITED = Releases.of("8.7.0");

  public static final Releases BACKUPS = Releases.of("8.1.0");
  public static final Releases CLUSTER_ENDPOINT = Releases.of("8.4.0");
  public static final Releases STATE_NAMES_ITS_RELEASE = Releases.of("8.5.0");
  public static final Releases EXPORTERS_CAN_BE_DISABLED = Releases.of("8.6.0");
  public static final Releases PARTITIONS_CAN_BE_ADDED = Releases.of("8.8.0");
  public static final Releases PARTITION_GROUPS = Releases.of("8.10.0");

  /** The first keys below {@code camunda}. Most came a line later. */
  public static final Releases UNIFIED_KEYS = Releases.of("8.8.0");

  /** Releases of the Java client, not of the broker. */
  public static final Releases CLIENT_SENDS_TENANTS_ONCE = Releases.of("8.3.11", "8.4.7", "8.5.1");

  public static final Releases GATEWAY_MERGES_EQUAL_STREAMS = Releases.of("8.3.2", "8.4.0");
  public static final Releases STREAMS_ARE_REGISTERED_AGAIN = Releases.of("8.3.1", "8.4.0");
  public static final Releases DEAD_GATEWAYS_STREAMS_ARE_REMOVED = Releases.of("8.10.0");
  public static final Releases TIME_OUT_DOES_NOT_PUSH = Releases.of("8.9.0");

  /** From this line on, the patches since February 2026 do not push after a time-out either. */
  public static final Releases TIME_OUT_MAY_NOT_PUSH = Releases.of("8.6.0");

  public static final Releases DEFINITIONS_CAN_BE_DELETED = Releases.of("8.3.0");
  public static final Releases EXPORTER_SENDS_FEWER_TYPES = Releases.of("8.8.0");

  public static final int DEFAULT_MAX_COMMANDS = 100;

  /** What code that fills a batch on purpose keeps free. */
  public static final int FILL_MARGIN_BYTES = 8192;

  /** How many messages one command expires by default, where the processor scans for them. */
  public static final int DEFAULT_EXPIRY_LIMIT = 100;

  private Changes() {}
}
