package dev.batchscope.zeebe.analysis.query.explain;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.browse.SpilledTable;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.instance.ElementInstance;
import dev.batchscope.zeebe.model.instance.Incidents;
import dev.batchscope.zeebe.model.instance.LiveInstances;
import dev.batchscope.zeebe.model.instance.OpenIncidents;
import dev.batchscope.zeebe.model.instance.WaitingPlaces;
import dev.batchscope.zeebe.model.job.Job;
import dev.batchscope.zeebe.model.job.JobTracker;
import dev.batchscope.zeebe.model.job.JobValues;
import dev.batchscope.zeebe.model.job.Jobs;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** The lists of what is live at the end of the logs or, without them, in the states. */
public record EntityLists(Case opened, List<Partition> partitions) {
  public static final String INSTANCES = "instances";
  public static final String INCIDENTS = "incidents";
  public static final String JOBS = "jobs";

  /**
   * What the note of every list begins with. Whatever follows says why the list may be incomplete.
   */
  public static final String NOTE =
      "These are live at the end of the inputs. A time is empty where it lies before the log.";

  private static final int MESSAGE_CHARACTERS = 200;

  /** An item, with the time of a row, which is -1 before the log. */
  private record Dated<T>(T item, Value value, long since, String log) {}

  SpilledTable instances() {
    TableOf<Dated<LiveInstances.Instance>> columns =
        new TableOf<Dated<LiveInstances.Instance>>(INSTANCES, "")
            .key("key", "Key", one -> one.item().key())
            .text(Subjects.PROCESS, "Process", one -> one.item().process())
            .text(
                Subjects.ELEMENT,
                "Waits at",
                one -> one.item().place().map(ElementInstance::element).orElse(""))
            .text(
                "waitsFor",
                "For",
                one -> one.item().place().map(place -> place.waitsFor().label()).orElse(""))
            .time(SpilledTable.SINCE, "Started (UTC)", Dated::since)
            .count("waiting", "Waiting elements", one -> one.item().waiting())
            .summed()
            .key("caller", "Called by", one -> one.item().caller() > 0 ? one.item().caller() : -1)
            .text("log", "Partition", Dated::log);
    return spill(
        columns,
        WaitingPlaces.KNOWN.gap(),
        (partition, rows) ->
            LiveInstances.forEach(
                partition,
                instance ->
                    rows.accept(
                        new Dated<>(
                            instance, Value.nil(), instance.startTime(), partition.name()))));
  }

  SpilledTable incidents() {
    TableOf<Dated<Long>> columns =
        new TableOf<Dated<Long>>(INCIDENTS, "")
            .key("key", "Key", Dated::item)
            .text("errorType", "Error type", one -> IncidentValue.ERROR_TYPE.in(one.value()))
            .text(Subjects.ELEMENT, "Element", one -> IncidentValue.ELEMENT_ID.in(one.value()))
            .text(Subjects.PROCESS, "Process", one -> IncidentValue.BPMN_PROCESS_ID.in(one.value()))
            .time(SpilledTable.SINCE, "Created (UTC)", Dated::since)
            .column(
                "message",
                "Message",
                Unit.CONTENT,
                one ->
                    new Value.Text(
                        Words.shortened(
                            IncidentValue.ERROR_MESSAGE.find(one.value()).orElse(""),
                            MESSAGE_CHARACTERS)))
            .key("instance", "Instance", one -> IncidentValue.PROCESS_INSTANCE_KEY.in(one.value()))
            .key("job", "Job", one -> IncidentValue.JOB_KEY.in(one.value()))
            .text("log", "Partition", Dated::log);
    return spill(
        columns,
        Incidents.KNOWN.gap(),
        (partition, rows) -> {
          LongUnaryOperator times = timesOf(partition);
          OpenIncidents.forEach(
              partition,
              open ->
                  rows.accept(
                      new Dated<>(
                          open.key(),
                          open.value(),
                          times.applyAsLong(open.row()),
                          partition.name())));
        });
  }

  SpilledTable jobs() {
    Function<Dated<Job>, JobTracker.Standing> standing =
        one -> new JobTracker.Standing(one.item().state(), one.value());
    TableOf<Dated<Job>> columns =
        new TableOf<Dated<Job>>(JOBS, "")
            .key("key", "Key", one -> one.item().key())
            .text(Subjects.JOB_TYPE, "Type", one -> one.item().type())
            .text("state", "State", one -> one.item().state().label())
            .time(SpilledTable.SINCE, "Since (UTC)", Dated::since)
            .text(Subjects.WORKER, "Worker", one -> standing.apply(one).worker())
            .wholeIfKnown("retries", "Retries", Unit.COUNT, one -> standing.apply(one).retries())
            .wholeIfKnown(
                "deadline", "Deadline (UTC)", Unit.TIME, one -> standing.apply(one).deadline())
            .text(
                Subjects.PROCESS,
                "Process",
                one -> JobValue.BPMN_PROCESS_ID.find(one.value()).orElse(""))
            .text(
                Subjects.ELEMENT,
                "Element",
                one -> JobValue.ELEMENT_ID.find(one.value()).orElse(""))
            .key(
                "instance",
                "Instance",
                one -> JobValue.PROCESS_INSTANCE_KEY.find(one.value()).orElse(-1L))
            .text("log", "Partition", Dated::log);
    return spill(
        columns,
        Jobs::gapIn,
        (partition, rows) -> {
          LongUnaryOperator times = timesOf(partition);
          try (var values = new JobValues(Jobs.usable(partition))) {
            Jobs.forEachLive(
                partition,
                job ->
                    rows.accept(
                        new Dated<>(
                            job,
                            values.of(job),
                            times.applyAsLong(job.sinceRow()),
                            partition.name())));
          }
        });
  }

  private static LongUnaryOperator timesOf(Partition partition) {
    Optional<Records> records = partition.log().map(Log::records);
    return row -> row < 0 ? -1 : records.orElseThrow().time(row);
  }

  /** Why a partition may have more of something than the inputs show. */
  public static Optional<String> gapIn(
      Partition partition, Function<Partition, Optional<String>> own) {
    return own.apply(partition)
        .or(
            () ->
                Optional.of(
                        "What began before the log is missing. Ask for a snapshot folder and the segments that follow it.")
                    .filter(unused -> partition.coverage().lacksHistory()))
        .or(
            () ->
                Optional.of("The state is damaged, so some may be missing.")
                    .filter(unused -> partition.hasDamagedState()));
  }

  private <T> SpilledTable spill(
      TableOf<T> columns,
      Function<Partition, Optional<String>> gap,
      BiConsumer<Partition, Consumer<T>> read) {
    String note =
        Stream.concat(
                Stream.of(NOTE),
                partitions.stream().flatMap(partition -> gapIn(partition, gap).stream()).distinct())
            .collect(joining(" "));
    return new SpilledTable(
        opened,
        columns,
        note,
        rows -> partitions.forEach(partition -> read.accept(partition, rows)));
  }
}
