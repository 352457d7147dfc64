package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The incidents of a partition group that are open at the end of the logs or, without them, in the
 * states.
 */
public record Incidents(List<IncidentGroup> groups) {
  public static final Requirement<Partition> KNOWN =
      Requirement.of(
          "incidents",
          one ->
              one.store().isPresent()
                  ? Optional.empty()
                  : one.coverage()
                      .omits("incidents", IncidentValue.TYPE.or(ProcessInstanceValue.TYPE)));
  public static final Requirement<PartitionGroup> REQUIRED =
      PartitionGroup.any(KNOWN).forModel("incidents", Incidents::of);

  private record Key(String process, String element, String errorType) {}

  public static Incidents of(PartitionGroup group) {
    return group.model(
        Incidents.class,
        List.of(),
        unused -> {
          Map<Key, IncidentGroup> all = new LinkedHashMap<>();
          group
              .partitions()
              .forEach(
                  one ->
                      new Reader(one)
                          .read()
                          .forEach(
                              (key, own) -> all.merge(key, own.toGroup(key), IncidentGroup::plus)));
          return new Incidents(
              all.values().stream().sorted(Comparator.comparingLong(one -> -one.count())).toList());
        });
  }

  /** The incidents of one group on one partition. */
  private static final class Tally {
    final KeyList keys = new KeyList();
    Optional<Span> since = Optional.empty();
    Optional<IncidentGroup.FailedJob> job = Optional.empty();
    boolean isOlder;

    IncidentGroup toGroup(Key key) {
      return new IncidentGroup(
          key.process(), key.element(), key.errorType(), keys, since, isOlder, job);
    }
  }

  private static final class Reader {
    private final Partition partition;
    private final Optional<Records> records;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();

    Reader(Partition partition) {
      this.partition = partition;
      records = partition.log().map(Log::records);
    }

    Map<Key, Tally> read() {
      OpenIncidents.forEach(partition, this::add);
      return tallies;
    }

    private void add(OpenIncidents.Incident open) {
      Value incident = open.value();
      long row = open.row();
      String element = IncidentValue.ELEMENT_ID.in(incident);
      Tally tally =
          tallies.computeIfAbsent(
              new Key(
                  IncidentValue.BPMN_PROCESS_ID.in(incident),
                  element,
                  IncidentValue.ERROR_TYPE.in(incident)),
              unused -> new Tally());
      long time = row < 0 ? -1 : records.orElseThrow().time(row);
      tally.keys.add(
          () ->
              new KeyList.Entry(
                  open.key(),
                  element,
                  time,
                  row < 0
                      ? partition.toFamily(Families.INCIDENTS)
                      : partition.toRecord(records.orElseThrow().position(row))));
      tally.isOlder |=
          row < 0
              && records.map(log -> partition.coverage().since(log, row).isPresent()).orElse(true);
      if (row >= 0 && tally.since.filter(span -> span.from() <= time).isEmpty()) {
        tally.since = Optional.of(partition.coverage().untilEnd(time));
      }
      if (tally.job.isEmpty() && IncidentValue.JOB_KEY.in(incident) > 0) {
        tally.job = IncidentGroup.FailedJob.of(open.job().get());
      }
    }
  }
}
