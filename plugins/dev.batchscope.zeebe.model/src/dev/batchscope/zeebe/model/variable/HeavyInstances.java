package dev.batchscope.zeebe.model.variable;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.ZeebeStore;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the instances in a state whose visible variables would hardly fit into one batch. */
public final class HeavyInstances {
  public static final Requirement<Partition> REQUIRED =
      Requirement.of(
          "state",
          partition -> partition.store().isPresent(),
          "The variables of live instances were not measured, because no state was opened. Ask for a snapshot folder.");

  /** A scope with less than this share of the limit is not counted, which bounds the memory. */
  public static final Threshold MIN_SCOPE = Threshold.share("minScopeShare", 1 / 256.0);

  /** An element instance, with the scopes whose variables it sees. */
  private record Scope(long key, Value element, Set<Long> visibleScopes, long bytes) {
    long instance() {
      return ProcessInstanceValue.PROCESS_INSTANCE_KEY.in(element);
    }
  }

  private final Partition partition;
  private final StateReader state;
  private final Map<Long, Long> bytesByScope = new TreeMap<>();

  private HeavyInstances(Partition partition, StateReader state) {
    this.partition = partition;
    this.state = state;
  }

  /** For each process its heavy instances, the heaviest first. Each partition must have a state. */
  public static List<List<HeavyInstance>> byProcess(List<Partition> partitions, Limit limit) {
    return List.copyOf(
        partitions.stream()
            .flatMap(partition -> in(partition, limit).stream())
            .sorted(Comparator.comparingLong(HeavyInstance::bytes).reversed())
            .collect(groupingBy(HeavyInstance::process, LinkedHashMap::new, Collectors.toList()))
            .values());
  }

  private static List<HeavyInstance> in(Partition partition, Limit limit) {
    ZeebeStore store = partition.data().store().orElseThrow();
    if (!SizeLimits.isNear(limit, store.bytesIn(Families.VARIABLES.name()))) {
      return List.of();
    }
    try (StateReader state = store.open()) {
      return new HeavyInstances(partition, state).find(limit);
    }
  }

  private List<HeavyInstance> find(Limit limit) {
    sumScopes(limit);
    partition
        .log()
        .map(Log::records)
        .filter(unused -> !bytesByScope.isEmpty())
        .ifPresent(
            records ->
                records
                    .rowsOf(
                        partition.coverage().firstRowAfterState(),
                        ProcessInstanceValue.ELEMENT_ENDED,
                        partition.progress())
                    .forEach(row -> bytesByScope.remove(records.key(row))));
    Map<Long, Scope> heaviest = new LinkedHashMap<>();
    for (long key : bytesByScope.keySet()) {
      Scope scope = scope(key, limit);
      if (!scope.element().isNil() && SizeLimits.isNear(limit, scope.bytes())) {
        heaviest.merge(
            scope.instance(), scope, BinaryOperator.maxBy(Comparator.comparingLong(Scope::bytes)));
      }
    }
    Map<Long, HeavyInstance.Variable> largest = new HashMap<>();
    heaviest.forEach((instance, scope) -> largest.put(instance, largestVariable(scope)));
    Map<Long, Span> writes = lastWrites(largest);
    return heaviest.values().stream()
        .map(
            scope ->
                new HeavyInstance(
                    partition.subject(),
                    ProcessInstanceValue.BPMN_PROCESS_ID.in(scope.element()),
                    scope.instance(),
                    scope.key(),
                    scope.bytes(),
                    requireNonNull(largest.get(scope.instance())),
                    Optional.ofNullable(writes.get(scope.instance())),
                    partition.toFamily(Families.VARIABLES)))
        .toList();
  }

  /** The variables of a scope lie together. */
  private void sumScopes(Limit limit) {
    long[] last = {-1, 0};
    partition
        .data()
        .store()
        .orElseThrow()
        .indexedRows()
        .forEachVariable(
            partition.progress(),
            row -> {
              long scope = row.scope();
              last[1] = (scope == last[0] ? last[1] : 0) + row.valueBytes();
              last[0] = scope;
              if (MIN_SCOPE.isReachedBy(limit.shareOf(last[1]))) {
                bytesByScope.put(scope, last[1]);
              }
            });
  }

  private Scope scope(long key, Limit limit) {
    Set<Long> visible = new LinkedHashSet<>();
    long next = key;
    while (next > 0 && visible.add(next)) {
      next = ProcessInstanceValue.FLOW_SCOPE_KEY.find(state.element(next)).orElse(-1L);
    }
    long bytes = visible.stream().mapToLong(one -> bytesByScope.getOrDefault(one, 0L)).sum();
    boolean mayHide =
        SizeLimits.isNear(limit, bytes)
            && visible.stream().filter(bytesByScope::containsKey).count() > 1;
    return new Scope(
        key,
        state.element(key),
        visible,
        mayHide ? seenFrom(visible).mapToLong(HeavyInstance.Variable::bytes).sum() : bytes);
  }

  /** The scopes come from the inside out, and an inner variable hides an outer one of its name. */
  private Stream<HeavyInstance.Variable> seenFrom(Set<Long> scopes) {
    Set<String> names = new HashSet<>();
    return scopes.stream()
        .flatMap(this::variablesOf)
        .filter(variable -> names.add(variable.name()));
  }

  private HeavyInstance.Variable largestVariable(Scope scope) {
    return seenFrom(scope.visibleScopes())
        .max(Comparator.comparingLong(HeavyInstance.Variable::bytes))
        .orElseThrow();
  }

  private Stream<HeavyInstance.Variable> variablesOf(long scope) {
    partition.progress().check();
    return state
        .scan(Families.VARIABLES.name(), new Value.Key(scope))
        .map(
            row ->
                new HeavyInstance.Variable(scope, KeyParts.NAME.in(row.key()), row.valueBytes()));
  }

  /** For each instance, the last write of its variable that the state has seen. */
  private Map<Long, Span> lastWrites(Map<Long, HeavyInstance.Variable> byInstance) {
    Map<Long, Span> writes = new HashMap<>();
    if (byInstance.isEmpty() || partition.log().isEmpty()) {
      return writes;
    }
    ZeebeLog log = partition.data().log().orElseThrow();
    Records records = log.records();
    ZeebeRecords details = log.details();
    long statePosition = partition.coverage().statePosition();
    records
        .rowsOf(VariableValue.CREATED.or(VariableValue.UPDATED), partition.progress())
        .takeWhile(row -> records.cause(row) <= statePosition)
        .forEach(
            row -> {
              HeavyInstance.Variable wanted = byInstance.get(records.instance(row));
              if (wanted != null
                  && wanted.scope() == details.scope(row)
                  && wanted.name().equals(details.name(row))) {
                writes.put(records.instance(row), Span.at(records.time(row)));
              }
            });
    return writes;
  }
}
