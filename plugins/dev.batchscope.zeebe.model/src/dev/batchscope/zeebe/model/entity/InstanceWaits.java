package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.ElementTypes;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessMessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.SignalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.TimerValue;
import dev.batchscope.zeebe.model.fields.UserTaskValue;
import dev.batchscope.zeebe.model.job.JobState;
import dev.batchscope.zeebe.model.job.JobTracker;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What one instance waits for at the end of the inputs: the state's word, with the log's events
 * after it.
 */
final class InstanceWaits {

  private static final Set<String> JOINING =
      Set.of(ElementTypes.PARALLEL_GATEWAY, ElementTypes.INCLUSIVE_GATEWAY);

  private final PartitionLookup lookup;
  private final long instance;
  private final Map<Long, String> elements = new LinkedHashMap<>();
  private final Map<List<Object>, Pending> waits = new LinkedHashMap<>();
  private final Map<List<Object>, Long> openedAt = new HashMap<>();
  private final LongSet ended = new LongOpenHashSet();
  private final JobTracker jobs;

  InstanceWaits(PartitionLookup lookup, long instance) {
    this.lookup = lookup;
    this.instance = instance;
    long[] rows = lookup.log().map(this::rowsIn).orElse(new long[0]);
    long firstNew = lookup.firstNewRow();
    // The state does not say since when something has waited, so earlier events date it.
    LongStream.of(rows).filter(row -> row < firstNew).forEach(this::apply);
    boolean fromState = lookup.stateJoinsLog() || rows.length == 0;
    if (fromState) {
      waits.clear();
      elements.clear();
      elements.putAll(
          new StoredWaits(lookup, wait -> waits.put(wait.identity(), wait)).read(instance));
    }
    LongStream.of(rows).filter(row -> row >= firstNew).forEach(this::apply);
    List<Pending> created =
        waits.values().stream().filter(wait -> wait.sort() == Pending.Sort.JOB).toList();
    jobs = new JobTracker(LongOpenHashSet.toSet(created.stream().mapToLong(Pending::key)));
    lookup.state().filter(unused -> fromState).ifPresent(jobs::load);
    lookup
        .log()
        .filter(unused -> !created.isEmpty())
        .ifPresent(log -> jobs.follow(log, row -> row >= firstNew, lookup.partition.progress()));
  }

  private long[] rowsIn(ZeebeLog log) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    boolean[] signals = records.kindsThat(SignalSubscriptionValue.TYPE);
    return lookup.rows(
        Role.COMMAND.negate(),
        row ->
            records.instance(row) == instance
                || signals[records.kindId(row)]
                || (details.parentInstance(row) == instance
                    && records.key(row) == records.instance(row)));
  }

  private void apply(long row) {
    Kind kind = lookup.records().kind(row);
    long key = lookup.records().key(row);
    if (ProcessInstanceValue.TYPE.test(kind)) {
      applyToElement(row, kind, key, lookup.valueAt(row));
    } else if (Role.EVENT.test(kind)) {
      applyEvent(row, kind, key);
    }
  }

  private void applyEvent(long row, Kind kind, long key) {
    if (JobValue.TYPE.test(kind)) {
      boolean ends =
          JobValue.COMPLETED.or(JobValue.CANCELED).or(JobValue.ERROR_THROWN).test(kind)
              && JobState.after(lookup.records(), row) == JobState.ENDED;
      change(Pending.job(key, lookup.valueAt(row)), row, JobValue.CREATED.test(kind), ends);
    } else if (IncidentValue.TYPE.test(kind)) {
      change(
          Pending.incident(key, lookup.valueAt(row)),
          row,
          IncidentValue.CREATED.test(kind),
          IncidentValue.RESOLVED.test(kind));
    } else if (TimerValue.TYPE.test(kind)) {
      change(
          Pending.timer(key, lookup.valueAt(row)),
          row,
          TimerValue.CREATED.test(kind),
          TimerValue.TRIGGERED.or(TimerValue.CANCELED).test(kind));
    } else if (ProcessMessageSubscriptionValue.TYPE.test(kind)) {
      Value value = lookup.valueAt(row);
      change(
          Pending.message(key, value),
          row,
          ProcessMessageSubscriptionValue.CREATING.test(kind),
          ProcessMessageSubscriptionValue.DELETING
                  .or(ProcessMessageSubscriptionValue.DELETED)
                  .test(kind)
              || (ProcessMessageSubscriptionValue.CORRELATED.test(kind)
                  && ProcessMessageSubscriptionValue.INTERRUPTING.in(value)));
    } else if (SignalSubscriptionValue.TYPE.test(kind)) {
      Optional.of(Pending.signal(key, lookup.valueAt(row)))
          .filter(wait -> elements.containsKey(wait.holder()))
          .ifPresent(
              wait ->
                  change(
                      wait,
                      row,
                      SignalSubscriptionValue.CREATED.test(kind),
                      SignalSubscriptionValue.DELETED.test(kind)));
    } else if (UserTaskValue.TYPE.test(kind)) {
      Value task = lookup.valueAt(row);
      change(
          new Pending(
              Pending.Sort.USER_TASK,
              key,
              JobValue.ELEMENT_INSTANCE_KEY.in(task),
              JobValue.ELEMENT_ID.in(task),
              task),
          row,
          UserTaskValue.CREATING.test(kind),
          UserTaskValue.COMPLETED.or(UserTaskValue.CANCELED).test(kind));
    }
  }

  private void applyToElement(long row, Kind kind, long key, Value value) {
    String element = ProcessInstanceValue.ELEMENT_ID.in(value);
    boolean starts = ProcessInstanceValue.ELEMENT_ACTIVATING.test(kind);
    if (lookup.records().instance(row) != instance) {
      long caller = ProcessInstanceValue.PARENT_ELEMENT_INSTANCE_KEY.in(value);
      change(
          new Pending(Pending.Sort.CHILD, key, caller, "", value),
          row,
          starts,
          ProcessInstanceValue.ELEMENT_ENDED.test(kind));
      return;
    }
    // The engine refuses to activate a joining gateway until its last flow has been taken.
    boolean isRefused = Role.REJECTION.and(ProcessInstanceValue.ACTIVATE_ELEMENT).test(kind);
    if ((starts || isRefused)
        && JOINING.contains(ProcessInstanceValue.BPMN_ELEMENT_TYPE.in(value))) {
      change(
          Pending.join(ProcessInstanceValue.FLOW_SCOPE_KEY.in(value), element),
          row,
          isRefused,
          starts);
    }
    if (ProcessInstanceValue.ELEMENT_ENDED.test(kind)) {
      elements.remove(key);
      ended.add(key);
    } else if (Role.EVENT.test(kind)
        && !ProcessInstanceValue.SEQUENCE_FLOW_TAKEN
            .or(ProcessInstanceValue.SEQUENCE_FLOW_DELETED)
            .test(kind)) {
      elements.put(key, element);
    }
  }

  /** Any other event shows that it is there, although it may have begun before the log. */
  private void change(Pending wait, long row, boolean opens, boolean ends) {
    if (ends) {
      waits.remove(wait.identity());
      openedAt.remove(wait.identity());
    } else {
      waits.put(wait.identity(), wait);
      if (opens) {
        openedAt.putIfAbsent(wait.identity(), row);
      }
    }
  }

  /** The most telling first. What an element waited for ends with it. */
  List<Pending> all() {
    return waits.values().stream()
        .filter(wait -> !ended.contains(wait.holder()))
        .sorted(Comparator.comparing(Pending::sort))
        .toList();
  }

  OptionalLong since(Pending wait) {
    return Stream.ofNullable(openedAt.get(wait.identity()))
        .mapToLong(row -> lookup.records().time(row))
        .findFirst();
  }

  String elementOf(Pending wait) {
    return wait.element().isEmpty() ? elements.getOrDefault(wait.holder(), "") : wait.element();
  }

  /** The ids of the active elements, without the process itself. */
  List<String> activeElements() {
    return elements.entrySet().stream()
        .filter(element -> element.getKey() != instance)
        .map(Map.Entry::getValue)
        .distinct()
        .toList();
  }

  Optional<JobTracker.Standing> job(long key) {
    return jobs.live(key);
  }
}
