package dev.batchscope.zeebe.release;

/** The releases in which a rule about sizes changed. */
public final class SizeChanges {
  /** Earlier releases test only the finished batch, and say that they cannot claim it. */
  public static final Releases EACH_RECORD_IS_TESTED = Releases.of("8.1.0");

  /** Earlier gateways have gRPC's own limit, which no setting changes. */
  public static final Releases GATEWAY_LIMIT = SizeSettings.STANDALONE_GATEWAY.since();

  public static final Releases REST_DEPLOYMENTS = SizeSettings.REST_FILE_SIZE.since();

  /** From here on, the default number of parts in a request is not known. */
  public static final Releases PART_COUNT_UNKNOWN = Releases.of("8.9.0");

  /** Earlier releases let the jobs of an activation take only half of the limit. */
  public static final Releases JOBS_USE_THE_WHOLE_LIMIT = Releases.of("1.2.11", "1.3.5");

  public static final Releases CALLS_CAN_PASS_FEWER_VARIABLES = Releases.of("8.3.0");
  public static final Releases DECISIONS = Releases.of("8.0.0");
  public static final Releases FORMS = Releases.of("8.3.0");
  public static final Releases RPA_SCRIPTS = Releases.of("8.7.0");
  public static final Releases ANY_FILE = Releases.of("8.10.0");

  /** Earlier releases distribute only deployments, with records of a type of their own. */
  public static final Releases COMMAND_DISTRIBUTION = Releases.of("8.3.0");

  /** A distribution is put in a queue, which takes one more record for each partition. */
  public static final Releases QUEUED_DISTRIBUTION = Releases.of("8.6.0");

  /** A deployment's resources are bound together, so a change to one gives all a new version. */
  public static final Releases ONE_CHANGE_RENEWS_A_DEPLOYMENT = Releases.of("8.6.0");

  /** The first line that may start and end one child with each command. */
  public static final Releases PERHAPS_ONE_CHILD_PER_COMMAND = Releases.of("8.7.0");

  private SizeChanges() {}

  /** False beyond the newest known line, and for a number that was skipped: 8.0 follows 1.3. */
  public static boolean hasRules(BrokerVersion version) {
    return !version.isBeyondKnownRules() && (version.atLeast(8, 0) || !version.atLeast(1, 4));
  }
}
