package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.model.fields.UserTaskValue;
import dev.batchscope.zeebe.model.fields.ValueType;
import dev.batchscope.zeebe.read.state.StateRow;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a key stands for in one partition.
 *
 * @param noun what it is, such as {@code job}
 * @param value the newest that the log or the state has of it
 * @param rows those of the records with its key, in order
 */
record Entity(Sort sort, String noun, long key, Value value, LongList rows, boolean isStored) {
  /** The entities whose lives are followed. Of any other, only the records are listed. */
  enum Sort {
    INSTANCE,
    ELEMENT,
    JOB,
    INCIDENT,
    MESSAGE,
    TIMER,
    OTHER
  }

  /** Records of other types may borrow their keys, so these tell what a key is. */
  private static final List<ValueType> TYPES =
      List.of(
          ProcessInstanceValue.TYPE,
          JobValue.TYPE,
          IncidentValue.TYPE,
          MessageValue.TYPE,
          TimerValue.TYPE);

  static Optional<Entity> find(PartitionLookup lookup, long key) {
    LongList rows = LongList.of(lookup.rows(kind -> true, row -> lookup.records().key(row) == key));
    Optional<Entity> stored = stored(lookup, key, rows);
    Comparator<Long> telling =
        Comparator.<Long, Boolean>comparing(row -> Role.EVENT.test(lookup.records().kind(row)))
            .thenComparing(
                row -> TYPES.stream().anyMatch(type -> type.test(lookup.records().kind(row))))
            .thenComparing(row -> row);
    Optional<Entity> logged =
        rows.longStream()
            .boxed()
            .max(telling)
            .filter(
                row ->
                    stored.isEmpty()
                        || (row >= lookup.firstNewRow()
                            && Role.EVENT.test(lookup.records().kind(row))))
            .map(
                row ->
                    of(
                        lookup.records().kind(row).type(),
                        key,
                        lookup.valueAt(row),
                        rows,
                        stored.isPresent()));
    return logged.or(() -> stored).or(() -> mentioned(lookup, key));
  }

  private static Entity of(String type, long key, Value value, LongList rows, boolean isStored) {
    Sort sort =
        Stream.of(Sort.JOB, Sort.INCIDENT, Sort.MESSAGE, Sort.TIMER)
            .filter(one -> one.name().equals(type))
            .findFirst()
            .orElse(Sort.OTHER);
    if (type.equals(ProcessInstanceValue.TYPE.name())) {
      String element = ProcessInstanceValue.BPMN_ELEMENT_TYPE.find(value).orElse("");
      if (element.equals(ElementTypes.SEQUENCE_FLOW)) {
        return new Entity(sort, "sequence-flow", key, value, rows, isStored);
      }
      sort = element.equals(ElementTypes.PROCESS) ? Sort.INSTANCE : Sort.ELEMENT;
    }
    return new Entity(
        sort,
        (sort == Sort.OTHER ? type : sort.name()).toLowerCase(Locale.ROOT).replace('_', '-'),
        key,
        value,
        rows,
        isStored);
  }

  private static Optional<Entity> stored(PartitionLookup lookup, long key, LongList rows) {
    BiFunction<ValueType, Optional<Value>, Optional<Entity>> as =
        (type, value) -> value.map(found -> of(type.name(), key, found, rows, true));
    return as.apply(
            ProcessInstanceValue.TYPE,
            StateValues.ELEMENT_RECORD
                .find(lookup.stored(Families.ELEMENT_INSTANCE_KEY, key))
                .map(StateValues.PROCESS_INSTANCE_RECORD::in))
        .or(
            () ->
                as.apply(
                    JobValue.TYPE, StateValues.JOB_RECORD.find(lookup.stored(Families.JOBS, key))))
        .or(
            () ->
                as.apply(
                    IncidentValue.TYPE,
                    StateValues.INCIDENT_RECORD.find(lookup.stored(Families.INCIDENTS, key))))
        .or(
            () ->
                as.apply(
                    MessageValue.TYPE,
                    StateValues.MESSAGE.find(lookup.stored(Families.MESSAGE_KEY, key))))
        .or(
            () ->
                as.apply(
                    UserTaskValue.TYPE,
                    StateValues.USER_TASK_RECORD.find(lookup.stored(Families.USER_TASKS, key))))
        .or(() -> as.apply(TimerValue.TYPE, storedTimer(lookup, key)))
        .or(() -> as.apply(ProcessValue.TYPE, storedDefinition(lookup, key)));
  }

  /** A timer's row is found by its element, so its own key takes a scan. */
  private static Optional<Value> storedTimer(PartitionLookup lookup, long key) {
    return lookup
        .state()
        .flatMap(
            state -> {
              try (Stream<StateRow> timers = state.scan(Families.TIMERS.name())) {
                return timers
                    .filter(
                        row -> {
                          lookup.partition.progress().check();
                          return KeyParts.TIMER_KEY.in(row.key()) == key;
                        })
                    .findFirst()
                    .map(StateRow::storedValue);
              }
            });
  }

  /** From 8.3 a definition's row begins with its tenant, so its key takes a scan too. */
  private static Optional<Value> storedDefinition(PartitionLookup lookup, long key) {
    List<Value> found = new ArrayList<>();
    lookup
        .state()
        .ifPresent(
            state ->
                state.forEach(
                    Families.PROCESS_CACHE.name(),
                    lookup.partition.progress(),
                    row -> {
                      if (KeyParts.PROCESS_DEFINITION_KEY.in(row.key()) == key) {
                        found.add(row.storedValue());
                      }
                    }));
    return found.stream().findFirst();
  }

  /**
   * An instance from before the log has no record of its own, though its elements and jobs name it.
   */
  private static Optional<Entity> mentioned(PartitionLookup lookup, long key) {
    Predicate<Kind> onItsOwnPartition = Role.EVENT.and(MessageSubscriptionValue.TYPE.negate());
    return lookup
        .partition
        .data()
        .rowsOf(onItsOwnPartition, lookup.partition.progress())
        .filter(row -> lookup.records().instance(row) == key)
        .mapToObj(
            row ->
                new Entity(
                    Sort.INSTANCE,
                    "instance",
                    key,
                    Value.fields()
                        .put(
                            ProcessInstanceValue.BPMN_PROCESS_ID.name(),
                            lookup.log().orElseThrow().details().process(row))
                        .build(),
                    LongList.of(),
                    false))
        .findFirst();
  }

  /** Its process instance, or a number that is not positive. All types name that alike. */
  long instance() {
    return sort == Sort.INSTANCE
        ? key
        : ProcessInstanceValue.PROCESS_INSTANCE_KEY.find(value).orElse(-1L);
  }

  String process() {
    return ProcessInstanceValue.BPMN_PROCESS_ID.find(value).orElse("");
  }

  String element() {
    return sort == Sort.INSTANCE ? "" : ProcessInstanceValue.ELEMENT_ID.find(value).orElse("");
  }
}
