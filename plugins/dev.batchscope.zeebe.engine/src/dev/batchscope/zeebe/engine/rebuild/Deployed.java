package dev.batchscope.zeebe.engine.rebuild;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Top;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.engine.step.Definition;
import dev.batchscope.zeebe.engine.step.DeploymentStep;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.Keys;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What had been deployed before a record, and to how many partitions. */
record Deployed(Recall recall, long before) implements DeploymentStep.History {
  /** How a type of definition is named and where the state keeps it. */
  private record Names(String id, String version, String family) {}

  private static final Map<String, Names> TYPES =
      Map.of(
          "PROCESS", new Names("bpmnProcessId", "version", "PROCESS_CACHE"),
          "DECISION", new Names("decisionId", "version", "DMN_DECISIONS"),
          "DECISION_REQUIREMENTS",
              new Names(
                  "decisionRequirementsId",
                  "decisionRequirementsVersion",
                  "DMN_DECISION_REQUIREMENTS"),
          "FORM", new Names("formId", "version", "FORMS"));

  @Override
  public Optional<DeploymentStep.Known> latest(String type, String id) {
    Names names = requireNonNull(TYPES.get(type));
    return find(
            type,
            value -> value.get(names.id()).text().equals(id),
            row -> !type.equals("PROCESS") || recall.details.process(row).equals(id))
        .map(
            value ->
                new DeploymentStep.Known(
                    value.get(names.version()).number(),
                    Demands.SOME_KEY,
                    value.get("checksum").isNil()
                        ? DeploymentStep.checksum(value)
                        : value.get("checksum")));
  }

  /** The process that a creation command asks for, by id and version or else by key. */
  Optional<Definition> process(Value command) {
    String id = command.get("bpmnProcessId").text();
    long version = command.get("version").number();
    long key = command.get("processDefinitionKey").number();
    return find(
            "PROCESS",
            value ->
                id.isEmpty()
                    ? keyOf(value) == key
                    : value.get("bpmnProcessId").text().equals(id)
                        && (version < 1 || value.get("version").number() == version),
            row ->
                id.isEmpty()
                    ? recall.records.key(row) == key
                    : recall.details.process(row).equals(id))
        .map(
            value ->
                new Definition(
                    value.get("bpmnProcessId").text(),
                    value.get("version").number(),
                    keyOf(value)));
  }

  private static long keyOf(Value process) {
    return Math.max(process.get("processDefinitionKey").number(), process.get("key").number());
  }

  private Optional<Value> find(String type, Predicate<Value> wanted, LongPredicate mayBeWanted) {
    OptionalLong row =
        recall.last(
            type,
            before,
            one ->
                recall.records.kind(one).intent().equals("CREATED")
                    && mayBeWanted.test(one)
                    && wanted.test(recall.valueOf(one)));
    if (row.isPresent() || recall.logIsWhole()) {
      return row.stream().mapToObj(recall::valueOf).findFirst();
    }
    // The state may already hold what this log goes on to create.
    Set<Long> later =
        recall
            .events(type, Long.MAX_VALUE)
            .filter(one -> one >= before)
            .mapToObj(recall.records::key)
            .collect(Collectors.toSet());
    var newest = new Top<Value>(1);
    Names names = requireNonNull(TYPES.get(type));
    recall
        .state()
        .ifPresent(
            state ->
                state.forEach(
                    names.family(),
                    recall.progress,
                    stored -> {
                      Value value = stored.storedValue();
                      if (wanted.test(value)
                          && stored.key().values().stream()
                              .noneMatch(part -> later.contains(part.number()))) {
                        newest.offer(value.get(names.version()).number(), value);
                      }
                    }));
    return newest.items().stream().findFirst();
  }

  /** Empty when nothing in the case tells. */
  static OptionalInt partitions(Case opened, Recall recall) {
    long routed =
        recall
            .state()
            .map(
                state ->
                    state
                        .get("ROUTING", new Value.Text("CURRENT"))
                        .get("partitions")
                        .members()
                        .size())
            .orElse(0);
    long distributed =
        recall
            .records
            .rowsOf(kind -> kind.intent().equals("DISTRIBUTING"), recall.progress)
            .limit(1000)
            .map(row -> recall.valueOf(row).get("partitionId").number())
            .max()
            .orElse(0);
    long seen = opened.logs(ZeebeLog.class).stream().mapToLong(ZeebeLog::partition).max().orElse(0);
    long most = Math.max(Math.max(routed, distributed), seen);
    boolean deployedAlone =
        recall
            .events("DEPLOYMENT", Long.MAX_VALUE)
            .anyMatch(row -> recall.records.kind(row).intent().equals("CREATED"));
    return most > 1 || routed == 1 || deployedAlone
        ? OptionalInt.of((int) Math.max(1, Math.min(most, Keys.MOST_PARTITIONS)))
        : OptionalInt.empty();
  }
}
