package dev.batchscope.zeebe.model.entity;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.SignalSubscriptionValue;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads from the state what the elements of one instance wait for. */
record StoredWaits(PartitionLookup lookup, Consumer<Pending> found) {
  private static final String CLOSING = "STATE_CLOSING";

  /** Returns the ids of the instance's elements, by their keys. */
  Map<Long, String> read(long instance) {
    Map<Long, String> elements = new LinkedHashMap<>();
    Deque<Long> open = new ArrayDeque<>(List.of(instance));
    for (Long next = open.poll(); next != null; next = open.poll()) {
      Value row = lookup.stored(Families.ELEMENT_INSTANCE_KEY, next);
      if (!row.isNil() && !elements.containsKey(next)) {
        String element =
            ProcessInstanceValue.ELEMENT_ID.in(
                StateValues.PROCESS_INSTANCE_RECORD.in(StateValues.ELEMENT_RECORD.in(row)));
        elements.put(next, element);
        readOwn(next, element, row);
        readEvents(next);
        lookup
            .storedUnder(Families.ELEMENT_INSTANCE_PARENT_CHILD, next)
            .forEach(child -> open.add(KeyParts.CHILD_KEY.in(child.key())));
      }
    }
    lookup.state().ifPresent(state -> readJobsAndIncidents(state, instance));
    return elements;
  }

  private void readOwn(long key, String element, Value row) {

    StateValues.USER_TASK_KEY
        .find(row)
        .filter(task -> task > 0)
        .ifPresent(
            task ->
                found.accept(new Pending(Pending.Sort.USER_TASK, task, key, element, Value.nil())));
    StateValues.CALLED_INSTANCE
        .find(row)
        .ifPresent(
            child ->
                StateValues.ELEMENT_RECORD
                    .find(lookup.stored(Families.ELEMENT_INSTANCE_KEY, child))
                    .ifPresent(
                        called ->
                            found.accept(
                                new Pending(
                                    Pending.Sort.CHILD,
                                    child,
                                    key,
                                    element,
                                    StateValues.PROCESS_INSTANCE_RECORD.in(called)))));
    lookup
        .storedUnder(Families.NUMBER_OF_TAKEN_SEQUENCE_FLOWS, key)
        .forEach(flow -> found.accept(Pending.join(key, KeyParts.GATEWAY_ID.in(flow.key()))));
  }

  /** Their own rows name their instance, also where its elements are lost. */
  private void readJobsAndIncidents(StateReader state, long instance) {
    state.forEach(
        Families.JOBS.name(),
        lookup.partition.progress(),
        row -> {
          Value job = StateValues.JOB_RECORD.in(row.storedValue());
          if (JobValue.PROCESS_INSTANCE_KEY.in(job) == instance) {
            found.accept(Pending.job(KeyParts.JOB_KEY.in(row.key()), job));
          }
        });
    state.forEach(
        Families.INCIDENTS.name(),
        lookup.partition.progress(),
        row -> {
          Value incident = StateValues.INCIDENT_RECORD.in(row.storedValue());
          if (IncidentValue.PROCESS_INSTANCE_KEY.in(incident) == instance) {
            found.accept(Pending.incident(KeyParts.INCIDENT_KEY.in(row.key()), incident));
          }
        });
  }

  private void readEvents(long key) {
    lookup
        .storedUnder(Families.TIMERS, key)
        .forEach(
            row ->
                found.accept(Pending.timer(KeyParts.TIMER_KEY.in(row.key()), row.storedValue())));
    lookup.storedUnder(Families.PROCESS_SUBSCRIPTION_BY_KEY, key).stream()
        .map(StateRow::storedValue)
        .filter(row -> !StateValues.SUBSCRIPTION_STATE.in(row).equals(CLOSING))
        .forEach(
            row ->
                found.accept(
                    Pending.message(
                        StateValues.SUBSCRIPTION_KEY.find(row).orElse(key),
                        StateValues.PROCESS_SUBSCRIPTION.in(row))));
    // This family holds only keys, and the other one the subscriptions themselves.
    for (StateRow row : lookup.storedUnder(Families.SIGNAL_SUBSCRIPTION_BY_KEY_AND_NAME, key)) {
      found.accept(
          Pending.signal(
              key,
              Value.fields()
                  .put(
                      SignalSubscriptionValue.SIGNAL_NAME.name(),
                      KeyParts.SIGNAL_NAME.in(row.key()))
                  .put(SignalSubscriptionValue.CATCH_EVENT_INSTANCE_KEY.name(), key)
                  .put(SignalSubscriptionValue.CATCH_EVENT_ID.name(), "")
                  .build()));
    }
  }
}
