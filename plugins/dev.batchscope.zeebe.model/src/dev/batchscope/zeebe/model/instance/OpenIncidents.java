package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.OpenEntities;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.state.StateReader;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the incidents of a partition that are open at the end of its log or, without one, in its
 * state.
 */
public final class OpenIncidents {
  private OpenIncidents() {}

  /**
   * One of them.
   *
   * @param row that of its creation, or -1 when that lies before the log
   * @param job reads the value of its job, or nil. Call it only while the incident is being
   *     visited.
   */
  public record Incident(long key, Value value, long row, Supplier<Value> job) {}

  public static void forEach(Partition whole, Consumer<Incident> action) {
    Partition partition = whole.withoutStaleState();
    var logged =
        new OpenEntities(
            partition,
            partition.coverage().firstUnbrokenRow(),
            IncidentValue.CREATED,
            IncidentValue.RESOLVED);
    if (partition.data().keysIn(Families.INCIDENTS) > 0) {
      try (StateReader state = partition.data().store().orElseThrow().open()) {
        state.forEach(
            Families.INCIDENTS.name(),
            partition.progress(),
            row -> {
              long key = KeyParts.INCIDENT_KEY.in(row.key());
              Value incident = StateValues.INCIDENT_RECORD.in(row.storedValue());
              if (logged.keeps(key)) {
                action.accept(
                    new Incident(
                        key,
                        incident,
                        logged.rowOf(key),
                        () ->
                            StateValues.JOB_RECORD
                                .find(
                                    state.get(
                                        Families.JOBS.name(),
                                        new Value.Key(IncidentValue.JOB_KEY.in(incident))))
                                .orElse(Value.nil())));
              }
            });
      }
    }
    partition
        .data()
        .log()
        .ifPresent(
            log -> {
              Records records = log.records();
              // The failure of a job is written just before its incident.
              logged
                  .newRows()
                  .forEach(
                      row -> {
                        partition.progress().check();
                        action.accept(
                            new Incident(
                                records.key(row),
                                log.frame(row).value(),
                                row,
                                () ->
                                    row > 0 && JobValue.TYPE.test(records.kind(row - 1))
                                        ? log.frame(row - 1).value()
                                        : Value.nil()));
                      });
            });
  }
}
