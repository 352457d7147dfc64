package dev.batchscope.zeebe.model.history;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.ProcessEventValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceCreationValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.model.job.JobValues;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a partition knew just before a record. It answers from the log where that reaches back far
 * enough, and otherwise from the newest state, which may be of a later moment. One thread uses it.
 */
public final class StateAtPosition implements AutoCloseable {
  final Partition partition;
  final ZeebeLog log;
  final Records records;
  final ZeebeRecords details;
  private Optional<StateReader> reader = Optional.empty();

  /** Something that was looked up, and whether the log held its whole history. */
  public record Found<T>(T value, boolean complete) {}

  /** How many there are of something, and the value of one of them, which is nil without any. */
  public record Many(long count, Value example) {}

  /** The partition must have a log. */
  public StateAtPosition(Partition partition) {
    this.partition = partition;
    log = partition.data().log().orElseThrow();
    records = log.records();
    details = log.details();
  }

  /** Whether the log holds every record from position 1 up to a row. */
  public boolean isWholeBefore(long row) {
    return records.position(row) == row + 1;
  }

  /** Whether there is a state that can stand in for what the log lacks. */
  public boolean hasState() {
    return partition.store().isPresent();
  }

  /** Whether the newest state still holds a process instance. */
  public boolean stateHas(long instance) {
    return state().filter(state -> !state.element(instance).isNil()).isPresent();
  }

  /** An element instance's {@code PROCESS_INSTANCE} value, or nil. */
  public Value element(long key, long before) {
    OptionalLong last =
        last(
            ProcessInstanceValue.TYPE,
            -1,
            before,
            row -> records.key(row) == key && !details.element(row).isEmpty());
    return last.isPresent()
        ? valueOf(last.getAsLong())
        : state().map(state -> state.element(key)).orElse(Value.nil());
  }

  /** A job's value as its last activation or its last event left it, or nil. */
  public Value job(long key, long before) {
    long event =
        last(JobValue.TYPE.and(Role.EVENT), -1, before, row -> records.key(row) == key).orElse(-1);
    String type = event < 0 ? "" : details.name(event);
    OptionalLong activation =
        last(
            JobBatchValue.ACTIVATED,
            event,
            before,
            row ->
                (event < 0 || details.name(row).equals(type))
                    && activatedJob(key, row).isPresent());
    if (activation.isPresent()) {
      return activatedJob(key, activation.getAsLong()).orElseThrow();
    }
    return event >= 0
        ? valueOf(event)
        : StateValues.JOB_RECORD
            .find(stored(Families.JOBS, new Value.Key(key)))
            .orElse(Value.nil());
  }

  private Optional<Value> activatedJob(long key, long activationRow) {
    return JobValues.inActivation(valueOf(activationRow), key).filter(job -> !job.isNil());
  }

  /**
   * The {@code PROCESS_EVENT} value with which an element was last triggered, if the log has it.
   */
  public Optional<Value> trigger(long elementKey, long before) {
    return last(ProcessEventValue.TRIGGERING, -1, before, row -> details.scope(row) == elementKey)
        .stream()
        .mapToObj(this::valueOf)
        .findFirst();
  }

  /**
   * The variables that an element sees, by name: those of its scope and of the scopes around it.
   */
  public Found<Map<String, Value.Binary>> visibleVariables(long key, Value element, long before) {
    long instance = ProcessInstanceValue.PROCESS_INSTANCE_KEY.in(element);
    Set<Long> scopes = new LinkedHashSet<>(List.of(key));
    long outer = flowScopeOf(element);
    while (outer > 0 && scopes.add(outer)) {
      outer = flowScopeOf(element(outer, before));
    }
    scopes.add(instance);

    Map<Long, Map<String, Long>> lastWrites = new HashMap<>();
    events(VariableValue.TYPE, before)
        .filter(row -> records.instance(row) == instance && scopes.contains(details.scope(row)))
        .forEach(
            row ->
                lastWrites
                    .computeIfAbsent(details.scope(row), unused -> new LinkedHashMap<>())
                    .put(details.name(row), row));
    boolean complete = isWholeBefore(before) || holdsInstanceFromItsStart(instance, before);

    // The innermost scope comes first, since its variables hide those of the others.
    Map<String, Value.Binary> visible = new LinkedHashMap<>();
    for (long scope : scopes) {
      lastWrites.getOrDefault(scope, Map.of()).values().stream()
          .map(this::valueOf)
          .forEach(
              event ->
                  offer(visible, VariableValue.NAME.find(event), VariableValue.VALUE.find(event)));
      if (!complete) {
        try (Stream<StateRow> rows = storedUnder(Families.VARIABLES, scope)) {
          rows.forEach(
              row ->
                  offer(
                      visible,
                      KeyParts.NAME.find(row.key()),
                      StateValues.VARIABLE_VALUE.find(row.storedValue())));
        }
      }
    }
    return new Found<>(visible, complete);
  }

  private static long flowScopeOf(Value element) {
    return ProcessInstanceValue.FLOW_SCOPE_KEY.find(element).orElse(-1L);
  }

  private boolean holdsInstanceFromItsStart(long instance, long before) {
    return last(
            ProcessInstanceCreationValue.TYPE, -1, before, row -> records.instance(row) == instance)
        .stream()
        .anyMatch(creation -> hasNoGap(creation, before));
  }

  private static void offer(
      Map<String, Value.Binary> visible, Optional<String> name, Optional<Value> value) {
    if (value.orElse(Value.nil()) instanceof Value.Binary binary) {
      visible.putIfAbsent(name.orElse(""), binary);
    }
  }

  /** The live children of a scope. */
  public Found<Many> children(long scope, long before) {
    Found<Many> inLog = childrenInLog(scope, before);
    if (inLog.complete()) {
      return inLog;
    }
    try (Stream<StateRow> rows = storedUnder(Families.ELEMENT_INSTANCE_PARENT_CHILD, scope)) {
      LongSummaryStatistics keys =
          rows.mapToLong(row -> KeyParts.CHILD_KEY.in(row.key())).summaryStatistics();
      return keys.getCount() > inLog.value().count()
          ? new Found<>(
              new Many(keys.getCount(), state().orElseThrow().element(keys.getMin())), false)
          : inLog;
    }
  }

  private Found<Many> childrenInLog(long scope, long before) {
    Predicate<Kind> startsOrEnds =
        ProcessInstanceValue.ELEMENT_ACTIVATING.or(ProcessInstanceValue.ELEMENT_ENDED);
    long live = 0;
    long example = -1;
    boolean complete = false;
    for (PrimitiveIterator.OfLong rows = events(startsOrEnds, before).iterator();
        rows.hasNext(); ) {
      long row = rows.nextLong();
      boolean starts = ProcessInstanceValue.ELEMENT_ACTIVATING.test(records.kind(row));
      complete |= starts && records.key(row) == scope && hasNoGap(row, before);
      if (details.scope(row) == scope) {
        live += starts ? 1 : -1;
        example = starts ? row : example;
      }
    }
    return new Found<>(
        new Many(Math.max(0, live), example < 0 ? Value.nil() : valueOf(example)), complete);
  }

  Value valueOf(long row) {
    return log.frame(row).value();
  }

  /** The rows of some kinds of events before a row, in order. */
  LongStream events(Predicate<Kind> kinds, long before) {
    return records
        .rowsOf(Role.EVENT.and(kinds), partition.progress())
        .takeWhile(row -> row < before);
  }

  /** The value of a row of the newest state, or nil. */
  Value stored(Family family, Value key) {
    return state().map(state -> state.get(family.name(), key)).orElse(Value.nil());
  }

  /** Visits a family's rows in the newest state, if there is one. */
  void forEachStored(Family family, Consumer<StateRow> action) {
    state().ifPresent(state -> state.forEach(family.name(), partition.progress(), action));
  }

  private Stream<StateRow> storedUnder(Family family, long firstKeyPart) {
    return state()
        .map(state -> state.scan(family.name(), new Value.Key(firstKeyPart)))
        .orElseGet(Stream::empty);
  }

  private Optional<StateReader> state() {
    if (reader.isEmpty()) {
      reader = partition.data().store().map(ZeebeStore::open);
    }
    return reader;
  }

  private boolean hasNoGap(long fromRow, long toRow) {
    return records.position(toRow) - records.position(fromRow) == toRow - fromRow;
  }

  /** The last row between two others that is of the kinds and passes the test. */
  private OptionalLong last(Predicate<Kind> kinds, long after, long before, LongPredicate test) {
    boolean[] wanted = records.kindsThat(kinds);
    boolean occurs = records.kinds().stream().anyMatch(kinds);
    for (long row = occurs ? before - 1 : after; row > after; row--) {
      partition.progress().check();
      if (wanted[records.kindId(row)] && test.test(row)) {
        return OptionalLong.of(row);
      }
    }
    return OptionalLong.empty();
  }

  @Override
  public void close() {
    reader.ifPresent(StateReader::close);
  }
}
