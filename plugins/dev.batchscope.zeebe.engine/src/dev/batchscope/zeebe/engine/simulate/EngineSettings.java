package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Payloads;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Parameter;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.References;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.engine.rebuild.Referring;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.model.history.PartitionCount;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerSettings;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.Release;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The what-if settings of Zeebe. */
final class EngineSettings {
  /** One child for each command, and as many of those commands in a batch as may join it. */
  static final long ONE_BY_ONE = -1;

  static final long FILL = 0;
  static final long ALL = Long.MAX_VALUE;
  static final double DEFAULT_SCAN_MILLIS = 1;
  static final double DEFAULT_SCAN_KEY_MILLIS = 0.002;

  static final Parameter<Long> MAX_COMMANDS =
      Parameter.number("max-commands", "Commands processed in one batch.", 1, Integer.MAX_VALUE)
          .orOff(Limit.OFF);

  static final Parameter<String> MULTI_INSTANCE_CHUNK =
      Parameter.of(
          "multi-instance-chunk",
          "N|fill|all",
          "Children started or ended in one batch.",
          text -> {
            childrenPerBatch(text);
            return text;
          });
  static final Parameter<String> OUTPUT_COLLECTION =
      Parameter.choice(
          "output-collection",
          "Whether each iteration writes the whole output collection or only its own element.",
          List.of("whole", "incremental"));
  static final Parameter<Long> CHECKER_BATCH =
      Parameter.number(
              "checker-batch",
              "Commands in one checker batch. The next is written once it is processed.",
              1,
              Integer.MAX_VALUE)
          .orOff(Limit.OFF);
  static final Parameter<Boolean> CHECKER_ASYNC =
      Parameter.flag("checker-async", "Checkers scan beside the processor instead of blocking it.");
  static final Parameter<Boolean> CHECKER_SINGLE_COMMAND =
      Parameter.flag(
          "checker-single-command", "A checker writes one command that lists many keys.");
  static final Parameter<Boolean> CHECKER_YIELD =
      Parameter.flag("checker-yield", "The timer checker scans for at most 50 ms at a time.");
  static final Parameter<Double> TTL_INTERVAL =
      Parameter.duration("ttl-interval", "The time between scans for expired messages.", 1);
  static final Parameter<BrokerVersion> BROKER_VERSION =
      Parameter.of(
          "broker-version",
          "VERSION",
          "The rules and defaults of another release.",
          BrokerVersion::parseSupported);
  static final Parameter<Long> PARTITIONS =
      Parameter.number(
          "partitions",
          "The partitions among which instances, their timers and messages are shared out.",
          1,
          PartitionCount.MAX);
  static final Parameter<Double> SCAN_COST =
      Parameter.duration("scan-cost", "The time that a checker needs to begin a scan.", 0);
  static final Parameter<Double> SCAN_KEY_COST =
      Parameter.duration("scan-key-cost", "The time that a checker needs for each due entry.", 0);

  private EngineSettings() {}

  /** A count, {@link #FILL} or {@link #ALL}. */
  static long childrenPerBatch(String text) {
    if (!text.strip().matches("fill|all|off|[1-9]\\d{0,8}")) {
      throw new InputException("'" + text + "' is not a count from 1 up, fill or all.");
    }
    return text.contains("fill")
        ? FILL
        : text.contains("all") || text.contains("off") ? ALL : Long.parseLong(text.strip());
  }

  static List<Setting> of(ZeebeLog log) {
    Release release = Release.newestOf(log.versions());
    List<Kind> kinds = log.records().kinds();
    Set<Checker> checkers =
        kinds.stream()
            .map(Checker::writing)
            .flatMap(Optional::stream)
            .collect(Collectors.toCollection(TreeSet::new));

    String unfitted = "No log shows it, so the default is a guess: ";
    Stream<Setting> others =
        Stream.of(
            childChunks(log),
            new Setting(
                OUTPUT_COLLECTION,
                Setting.Standing.PROPOSAL,
                "No release does this. The sizes are estimates.",
                kinds.stream().anyMatch(VariableValue.UPDATED)),
            forCheckers(CHECKER_BATCH, checkers, checker -> checker.batchLimit(release)),
            forCheckers(CHECKER_ASYNC, checkers, checker -> checker.asynchrony(release))
                .inForce(Changes.ASYNC_CHECKERS.include(release.orAssumed()) + " (the default)"),
            forCheckers(CHECKER_SINGLE_COMMAND, checkers, Checker::singleCommand),
            forChecker(CHECKER_YIELD, Checker.yielding(release), checkers.contains(Checker.TIMER)),
            forChecker(
                TTL_INTERVAL, Checker.interval(release), checkers.contains(Checker.MESSAGE_EXPIRY)),
            new Setting(
                    BROKER_VERSION,
                    Setting.Standing.UPGRADE,
                    (release.isKnown()
                            ? "The log is from "
                            : "The log names no release, and is taken to be from ")
                        + release.orAssumed()
                        + ". Record sizes under another release are estimates.",
                    true)
                .inForce(release.orAssumed().toString())
                .idleBecause(
                    "That release differs in nothing that the replay models for these records."),
            new Setting(
                    PARTITIONS,
                    Setting.Standing.SETTING,
                    partitionCount(release)
                        + " Instances go round robin, and messages by their correlation key.",
                    true)
                .idleBecause("The logs come from as many partitions."),
            StreamMerging.SETTING,
            CommonSettings.load(),
            CommonSettings.payloadScale(
                "Payloads are files and variables of at least "
                    + Bytes.exact(Payloads.DEFAULT_FLOOR)
                    + ".",
                log.payloads().count() > 0),
            new Setting(
                SCAN_COST, Setting.Standing.ASSUMPTION, unfitted + "1ms.", !checkers.isEmpty()),
            new Setting(
                SCAN_KEY_COST,
                Setting.Standing.ASSUMPTION,
                unfitted + "2us.",
                !checkers.isEmpty()));
    return Stream.of(ofBatches(log, release), others, ApplicationSettings.of(log))
        .flatMap(settings -> settings)
        .map(new ValuesInForce(log.settings(), release, checkers)::addTo)
        .toList();
  }

  private static Stream<Setting> ofBatches(ZeebeLog log, Release release) {
    String cutting = "No release cuts a batch this way. Each cut adds a continuation record.";
    boolean batching = !release.lacks(BrokerSettings.MAX_COMMANDS_IN_BATCH.since());
    return Stream.of(
        new Setting(
                CommonSettings.LIMIT,
                Setting.Standing.SETTING,
                "It is "
                    + log.defaultLimit().setting()
                    + ". A gateway's limit is taken to be raised with it.",
                true)
            .idleBecause("No batch is bounded by the limit."),
        new Setting(
            RequestLimits.INNER_LIMIT,
            Setting.Standing.PROPOSAL,
            "No release has a limit of its own for result batches. The replication and the exporters would have to cope with larger ones.",
            true),
        new Setting(
                MAX_COMMANDS,
                batching ? Setting.Standing.SETTING : Setting.Standing.UPGRADE,
                "It is " + release.nameOf(BrokerSettings.MAX_COMMANDS_IN_BATCH) + ".",
                true)
            .idleBecause(
                "No batch has more commands than that max-commands, or is cut short by the one in force."),
        new Setting(CommonSettings.CHUNK_BYTES, Setting.Standing.PROPOSAL, cutting, true)
            .idleBecause("No batch with several records is larger than those chunks."),
        new Setting(CommonSettings.CHUNK_RECORDS, Setting.Standing.PROPOSAL, cutting, true)
            .idleBecause("No batch with several records is larger than those chunks."),
        new Setting(
                Referring.SETTING,
                Setting.Standing.PROPOSAL,
                "No release does this. A reference is estimated at "
                    + References.REFERENCE_BYTES
                    + " bytes.",
                true)
            .idleBecause("No payload is repeated where these references apply."));
  }

  private static Setting childChunks(ZeebeLog log) {
    boolean loops =
        log.elementTypes().contains(ElementTypes.MULTI_INSTANCE_BODY)
            || log.records().kinds().stream()
                .anyMatch(
                    kind ->
                        ProcessInstanceValue.TERMINATE_ELEMENT.test(kind)
                            || ProcessInstanceBatchValue.TYPE.test(kind));
    return new Setting(
        MULTI_INSTANCE_CHUNK,
        Setting.Standing.PROPOSAL,
        "No release has such a setting. Those from "
            + Changes.ONE_CHILD_PER_COMMAND.words()
            + " start one child for each command, those from "
            + Changes.CHUNKED_ACTIVATION.words()
            + " fill the batch, and earlier ones write all children at once.",
        loops);
  }

  private static String partitionCount(Release release) {
    return "It is "
        + release.nameOf(BrokerSettings.PARTITION_COUNT)
        + ", but that holds only at a cluster's first start. "
        + (release.has(Changes.PARTITIONS_CAN_BE_ADDED)
            ? "Later"
            : "From " + release.firstWith(Changes.PARTITIONS_CAN_BE_ADDED) + ",")
        + " the cluster is scaled through /actuator/cluster, which can add partitions but not remove any"
        + (release.has(Changes.PARTITIONS_CAN_BE_ADDED)
            ? "."
            : "; before that, another count needs a new cluster.");
  }

  /** It stands as weakly as it does for any checker in the log. */
  private static Setting forCheckers(
      Parameter<?> parameter,
      Set<Checker> present,
      Function<Checker, Checker.Availability> availability) {
    List<Checker.Availability> all =
        (present.isEmpty() ? Stream.of(Checker.values()) : present.stream())
            .map(availability)
            .toList();
    return new Setting(
        parameter,
        Collections.max(all.stream().map(Checker.Availability::standing).toList()),
        all.stream().map(Checker.Availability::words).collect(joining(" ")),
        !present.isEmpty());
  }

  private static Setting forChecker(
      Parameter<?> parameter, Checker.Availability availability, boolean present) {
    return new Setting(parameter, availability.standing(), availability.words(), present);
  }

  /** Refuses settings that contradict each other. */
  static void check(Run run) {
    Arguments settings = run.settings();
    Optional<BrokerVersion> version = settings.get(BROKER_VERSION);
    if (version.isPresent()
        && settings.get(MAX_COMMANDS).orElse(1L) > 1
        && !BrokerSettings.MAX_COMMANDS_IN_BATCH.since().include(version.get())) {
      throw new InputException(
          "max-commands contradicts broker-version="
              + version.get()
              + ", which processes one command in each batch.");
    }
    if (run.isOn(CHECKER_YIELD) && run.isOn(CHECKER_ASYNC)) {
      throw new InputException(
          "checker-yield contradicts checker-async: a checker that scans beside the processor has nothing to yield to.");
    }
    if (settings
        .get(CommonSettings.CHUNK_BYTES)
        .filter(
            bytes ->
                bytes < Long.MAX_VALUE
                    && settings
                        .get(RequestLimits.INNER_LIMIT)
                        .or(() -> settings.get(CommonSettings.LIMIT))
                        .filter(limit -> limit < bytes)
                        .isPresent())
        .isPresent()) {
      throw new InputException(
          "chunk-bytes is above "
              + (settings.has(RequestLimits.INNER_LIMIT)
                      ? RequestLimits.INNER_LIMIT
                      : CommonSettings.LIMIT)
                  .name()
              + ", so a full chunk would be refused. Lower chunk-bytes.");
    }
  }
}
