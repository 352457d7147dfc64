package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.Chunker;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Run;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.engine.limit.RequestLimits;
import dev.batchscope.zeebe.engine.rebuild.Demands;
import dev.batchscope.zeebe.engine.rebuild.Referring;
import dev.batchscope.zeebe.engine.step.Shapes;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerVersion;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Releases;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** A run's settings, with the defaults that the chosen release and the log itself imply. */
final class Plan {
  /** Follow-up commands join a batch exactly where the log's flags say that they did. */
  static final long AS_RECORDED = 0;

  private static final long DEFAULT_TTL_INTERVAL_MILLIS = 60_000;

  final Run run;
  final Workload workload;
  final ZeebeLog log;
  final Optional<BrokerVersion> otherVersion;
  final Shapes shapes;
  final Chunker chunker;
  final long maxCommands;
  final Referring referring;
  final boolean hasMultiInstances;
  final Set<String> externalized;
  final Map<String, Long> nested;
  final Reactions reactions = new Reactions();

  /** The limit of the batches that the engine writes, as against the clients' requests. */
  final Limit resultLimit;

  /** Whether the run's limit is another than the one in force. */
  final boolean otherLimit;

  /** Whether the log's chunks of children were bounded by a limit that the run changes. */
  final boolean refillsChildren;

  /** The size at which the engine would stop adding to a batch. */
  final long workingLimit;

  Plan(Run run, Workload workload) {
    this.run = run;
    this.workload = workload;
    log = workload.log;
    Arguments settings = run.settings();
    otherVersion =
        settings
            .get(EngineSettings.BROKER_VERSION)
            .filter(version -> !log.versions().equals(List.of(version)));
    shapes = new Shapes(otherVersion.orElse(workload.version));
    chunker = Chunker.of(settings);
    externalized = ApplicationSettings.variablesIn(settings);
    nested = NamedValues.in(settings, ApplicationChanges.NEST);
    long inForce = run.options().limitOf(log).bytes();
    resultLimit = run.limit().or(settings.get(RequestLimits.INNER_LIMIT));
    otherLimit = resultLimit.bytes() != inForce;
    referring = settings.get(Referring.SETTING).orElse(Referring.NEVER);
    hasMultiInstances = log.elementTypes().contains(ElementTypes.MULTI_INSTANCE_BODY);
    refillsChildren = otherLimit && workload.fillsWithChildren();
    maxCommands =
        settings
            .get(EngineSettings.MAX_COMMANDS)
            .or(
                () ->
                    changed(Changes.BATCH_PROCESSING_BY_DEFAULT)
                        .map(batching -> batching ? (long) Changes.DEFAULT_MAX_COMMANDS : 1L))
            .orElse(
                regroupsChildren() || rechainsExpiry() || resultLimit.bytes() > inForce
                    ? workload.maxCommandsInForce()
                    : AS_RECORDED);
    // An accepted batch proves a limit at least that high, whatever was assumed.
    workingLimit =
        settings.has(CommonSettings.LIMIT) || settings.has(RequestLimits.INNER_LIMIT)
            ? resultLimit.bytes()
            : Math.max(inForce, workload.proven.from());
  }

  /** How often the message checker scanned while the log was written. */
  double loggedTtlInterval() {
    return (double)
        log.settings().number(KnownSetting.MESSAGE_CHECKER_INTERVAL).stream()
            .filter(millis -> millis > 0)
            .findFirst()
            .orElse(DEFAULT_TTL_INTERVAL_MILLIS);
  }

  boolean regroupsChildren() {
    return refillsChildren
        || !nested.isEmpty()
        || childrenPerBatch(Changes.CHUNKED_ACTIVATION).isPresent()
        || childrenPerBatch(Changes.CHUNKED_TERMINATION).isPresent();
  }

  /**
   * A count, {@code ONE_BY_ONE}, {@code FILL} or {@code ALL}; empty when it is as logged.
   *
   * @param chunking the releases that cut the step in question
   */
  Optional<Long> childrenPerBatch(Releases chunking) {
    return run.settings()
        .get(EngineSettings.MULTI_INSTANCE_CHUNK)
        .map(EngineSettings::childrenPerBatch)
        .or(
            () ->
                otherVersion
                    .map(
                        version ->
                            portion(
                                Changes.ONE_CHILD_PER_COMMAND.include(version)
                                    || (workload.takesChildrenOneByOne
                                        && version.compareTo(workload.version) >= 0),
                                chunking.include(version)))
                    .filter(
                        portion ->
                            portion
                                != portion(
                                    workload.takesChildrenOneByOne,
                                    chunking.include(workload.version))));
  }

  private static long portion(boolean oneByOne, boolean chunked) {
    return oneByOne
        ? EngineSettings.ONE_BY_ONE
        : chunked ? EngineSettings.FILL : EngineSettings.ALL;
  }

  /** Whether the run's processor scans for expired messages itself, in a chain of commands. */
  boolean chainsExpiry() {
    return Changes.PROCESSOR_SCANS_FOR_EXPIRY.include(shapes.version())
        && run.settings().get(EngineSettings.CHECKER_SINGLE_COMMAND).orElse(true);
  }

  /** Whether such chains are made anew, so that no flag of the log says where their batches end. */
  private boolean rechainsExpiry() {
    return chainsExpiry()
        && log.records().kinds().stream().anyMatch(MessageValue.EXPIRED)
        && (otherLimit
            || changed(Changes.PROCESSOR_SCANS_FOR_EXPIRY).isPresent()
            || Stream.of(
                    EngineSettings.CHECKER_BATCH,
                    EngineSettings.TTL_INTERVAL,
                    EngineSettings.CHECKER_SINGLE_COMMAND)
                .anyMatch(setting -> run.settings().get(setting).isPresent()));
  }

  /** Whether the chosen release has a behaviour, if it differs in that from the log's. */
  Optional<Boolean> changed(Releases behaviour) {
    return otherVersion
        .map(behaviour::include)
        .filter(has -> has != behaviour.include(workload.version));
  }

  /**
   * The command with which the engine continues a multi-instance. Other continuations are alike.
   */
  long continuationLength() {
    return shapes.lengthOf(
        shapes
            .of(ProcessInstanceBatchValue.TYPE)
            .with(ProcessInstanceBatchValue.PROCESS_INSTANCE_KEY, Demands.SOME_KEY)
            .with(ProcessInstanceBatchValue.BATCH_ELEMENT_INSTANCE_KEY, Demands.SOME_KEY)
            .with(ProcessInstanceBatchValue.INDEX, Demands.SOME_KEY)
            .build());
  }

  /** How many of the items fill a batch in which so many bytes stay free. At least one. */
  <T> int fitting(Iterable<T> items, long freeBytes, ToLongFunction<T> charge) {
    long room = workingLimit - freeBytes;
    int count = 0;
    for (T item : items) {
      room -= charge.applyAsLong(item);
      if (room < 0) {
        break;
      }
      count++;
    }
    return Math.max(1, count);
  }

  /**
   * Whether a checker no longer writes a command again while the first one waits. A bounded checker
   * scans on only once its batch is processed.
   */
  boolean suppressesRepeats() {
    return changed(Changes.REPEATED_COMMANDS_ARE_SUPPRESSED).orElse(false)
        || changed(Changes.CHECKER_RUNS_DO_NOT_PILE_UP).orElse(false)
        || checkerBatch().isPresent();
  }

  /** Whether a proof is about this checker, multi-instance or kind of overflow. */
  boolean isFocus(String name) {
    return !name.isEmpty() && run.interest().focus().equals(name);
  }

  /** Empty when a checker's batches are not bounded. */
  Optional<Long> checkerBatch() {
    return run.settings().get(EngineSettings.CHECKER_BATCH).filter(most -> most < Limit.OFF);
  }
}
