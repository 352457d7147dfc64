package dev.batchscope.zeebe.model;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.sql.ColumnSpec;
import dev.batchscope.core.sql.TableProvider;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.apache.commons.lang3.StringUtils;

/** The names that the index has for each of Zeebe's records, as columns for SQL. */
public final class RecordNames {
  public static final List<TableProvider.RecordColumn> COLUMNS =
      List.of(
          column("process", "The id of its process", ZeebeLog::owners),
          column("element", "The id of its element", log -> log.details()::element),
          column(
              "job_type",
              "The type of its job or activation",
              log -> {
                Records records = log.records();
                ZeebeRecords details = log.details();
                boolean[] ofJobs = records.kindsThat(JobValue.TYPE.or(JobBatchValue.TYPE));
                return row -> ofJobs[records.kindId(row)] ? details.name(row) : "";
              }),
          column(
              "name",
              "The name of its variable, message, signal or resource, or its job type",
              log -> log.details()::name),
          column("worker", "The worker that it names", log -> log.details()::worker),
          column("rejection_type", "Why it was rejected", log -> log.details()::rejectionType));

  private RecordNames() {}

  private static TableProvider.RecordColumn column(
      String name, String doc, Function<ZeebeLog, LongFunction<String>> cells) {
    return new TableProvider.RecordColumn(
        ZeebeLog.SYSTEM,
        ColumnSpec.text(name, "Zeebe: " + StringUtils.uncapitalize(doc)),
        log -> cells.apply((ZeebeLog) log));
  }
}
