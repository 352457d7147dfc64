package dev.batchscope.zeebe.analysis.query.sql;

import static dev.batchscope.core.sql.ColumnSpec.key;
import static dev.batchscope.core.sql.ColumnSpec.number;
import static dev.batchscope.core.sql.ColumnSpec.place;
import static dev.batchscope.core.sql.ColumnSpec.text;
import static dev.batchscope.core.sql.ColumnSpec.time;
import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.browse.SpilledTable;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.SavedQuery;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.core.sql.TableProvider.RecordColumn;
import dev.batchscope.core.sql.TableSpec;
import dev.batchscope.zeebe.analysis.query.explain.EntityLists;
import dev.batchscope.zeebe.analysis.query.explain.ZeebeEntities;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.RecordNames;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.job.JobState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Zeebe's entities as SQL sees them. What is live comes from the models, and what has ended from
 * the records.
 */
@Component
public final class ZeebeTables implements TableProvider {
  private static final ColumnSpec LOG = text("log", "Its partition");
  private static final ColumnSpec KEY = key("key", "Its key");
  private static final ColumnSpec INSTANCE = key("instance", "Its process instance");
  private static final ColumnSpec PROCESS = text("process", "The id of its process");
  private static final ColumnSpec ELEMENT = text("element", "The id of its element");
  private static final ColumnSpec CREATED = time("created", "NULL where that lies before the log");
  private static final ColumnSpec POSITION = place("position", "That of its record");
  private static final String EVENTS = "FROM records WHERE record_type = 'EVENT' AND value_type = ";

  @Override
  public List<RecordColumn> recordColumns() {
    return RecordNames.COLUMNS;
  }

  @Override
  public List<SavedQuery> queries(Optional<Case> opened) {
    return opened.map(Partition::isZeebe).orElse(true) ? ZeebeQueries.ALL : List.of();
  }

  @Override
  public List<TableSpec> tables(List<RecordColumn> recordColumns) {
    return Stream.of(jobs(), incidents(), instances(), List.of(variables(), messages()))
        .<TableSpec>flatMap(List::stream)
        .toList();
  }

  private static List<TableSpec> jobs() {
    List<ColumnSpec> shared =
        List.of(
            KEY,
            text("job_type", "Its type").from(Subjects.JOB_TYPE),
            text(
                    "state",
                    "ACTIVATABLE, ACTIVATED, FAILED, ERROR_THROWN, SUSPENDED, COMPLETED or CANCELED")
                .from("storedState"),
            text("worker", "The one that has it, or had it last"),
            number("retries", "How many are left"),
            INSTANCE,
            time("deadline", "While it is activated"),
            PROCESS,
            ELEMENT,
            LOG,
            time("since", "When it came into its state"));
    return List.of(
        new TableSpec.View(
            "jobs",
            "The jobs that are live at the end, and those that ended in the log",
            with(shared, CREATED),
            """
            SELECT job.*, born.time FROM (
              FROM live_jobs UNION ALL
              SELECT key, job_type, intent, worker, (value ->> 'retries')::BIGINT, instance, NULL, process, element, log, time
              FROM ($events'JOB' AND intent IN ('COMPLETED', 'CANCELED', 'ERROR_THROWN'))
              ANTI JOIN live_jobs USING (log, key)
              QUALIFY position = max(position) OVER (PARTITION BY log, key)) job
            LEFT JOIN ($events'JOB' AND intent = 'CREATED') born USING (log, key)
            """
                .replace("$events", EVENTS)),
        live("live_jobs", EntityLists.JOBS, shared));
  }

  private static List<TableSpec> incidents() {
    List<ColumnSpec> shared =
        List.of(
            KEY,
            text("error_type", "Such as JOB_NO_RETRIES").from("errorType"),
            PROCESS,
            ELEMENT,
            INSTANCE,
            key("job", "The job that failed"),
            text("message", "How its error message begins"),
            LOG,
            CREATED.from(SpilledTable.SINCE));
    return List.of(
        new TableSpec.View(
            "incidents",
            "The incidents that are open at the end, and those that were resolved in the log",
            with(shared, time("resolved", "NULL while it is open")),
            """
            SELECT *, NULL FROM live_incidents UNION ALL
            SELECT key, ended.value ->> 'errorType', ended.process, ended.element, ended.instance, try_cast(ended.value ->> 'jobKey' AS UBIGINT),
              left(ended.value ->> 'errorMessage', 200), log, born.time, ended.time
            FROM ($events'INCIDENT' AND intent = 'RESOLVED') ended
            LEFT JOIN ($events'INCIDENT' AND intent = 'CREATED') born USING (log, key)
            """
                .replace("$events", EVENTS)),
        live("live_incidents", EntityLists.INCIDENTS, shared));
  }

  private static List<TableSpec> instances() {
    List<ColumnSpec> shared =
        List.of(
            KEY,
            PROCESS,
            text("waits_at", "The element at which it has waited longest").from(Subjects.ELEMENT),
            text("waits_for", "Such as a job or a message").from("waitsFor"),
            key("caller", "The instance that called it"),
            LOG,
            CREATED.from(SpilledTable.SINCE));
    return List.of(
        new TableSpec.View(
            "instances",
            "The process instances that are live at the end, and those that ended in the log",
            with(
                with(shared, text("state", "ACTIVE, COMPLETED or TERMINATED")),
                time("ended", "NULL while it is live")),
            """
            SELECT *, 'ACTIVE', NULL FROM live_instances UNION ALL
            SELECT key, ended.process, NULL, NULL, try_cast(ended.value ->> 'parentProcessInstanceKey' AS UBIGINT), log, born.time, ended.intent[9:], ended.time
            FROM ($events'PROCESS_INSTANCE' AND key = instance AND intent IN ('ELEMENT_COMPLETED', 'ELEMENT_TERMINATED')) ended
            LEFT JOIN ($events'PROCESS_INSTANCE' AND key = instance AND intent = 'ELEMENT_ACTIVATING') born USING (log, key)
            """
                .replace("$events", EVENTS)),
        live("live_instances", EntityLists.INSTANCES, shared));
  }

  private static TableSpec variables() {
    return new TableSpec.View(
        "variables",
        "Each time that the log sets a variable",
        List.of(
            LOG,
            POSITION,
            time("time", "When it was set"),
            text("intent", "CREATED or UPDATED"),
            text("name", "Its name"),
            INSTANCE,
            PROCESS,
            number("bytes", "The size of its record"),
            ColumnSpec.of("value", ColumnSpec.Type.JSON, "Its value")),
        "SELECT log, position, time, intent, name, instance, process, bytes, value -> 'value' "
            + EVENTS
            + "'VARIABLE' AND intent IN ('CREATED', 'UPDATED')");
  }

  private static TableSpec messages() {
    return new TableSpec.View(
        "messages",
        "Each message that the log publishes",
        List.of(
            LOG,
            POSITION,
            KEY,
            time("time", "When it was published"),
            text("name", "Its name"),
            text("correlation_key", "Its correlation key"),
            number("time_to_live_ms", "How long it is kept"),
            number("bytes", "The size of its record")),
        "SELECT log, position, key, time, name, value ->> 'correlationKey', (value ->> 'timeToLive')::BIGINT, bytes "
            + EVENTS
            + "'MESSAGE' AND intent = 'PUBLISHED'");
  }

  private static List<ColumnSpec> with(List<ColumnSpec> columns, ColumnSpec more) {
    return Stream.concat(columns.stream(), Stream.of(more)).toList();
  }

  private static TableSpec live(String name, String list, List<ColumnSpec> columns) {
    Map<String, String> stored =
        Stream.of(JobState.values()).collect(toMap(JobState::label, JobState::stored));
    return new TableSpec.Scanned(
        name,
        "Only the " + list + " that are live at the end of the inputs",
        columns,
        scope ->
            new ZeebeEntities()
                .lists(scope.opened()).stream()
                    .filter(one -> one.id().equals(list))
                    .findFirst()
                    .map(
                        one -> {
                          SpilledTable rows = one.reader().apply(scope.progress());
                          return new TableSpec.Scan(
                              List.of(
                                  new TableSpec.Numbered(
                                      rows.count(),
                                      () -> {
                                        TableOf<Long> cells = rows.columns(list);
                                        return cells.text(
                                            "storedState",
                                            "",
                                            cells
                                                .cell("state")
                                                .andThen(
                                                    state ->
                                                        stored.getOrDefault(state.text(), "")));
                                      })),
                              rows.note().replace(EntityLists.NOTE, "").strip());
                        })
                    .orElse(new TableSpec.Scan(List.of())));
  }
}
