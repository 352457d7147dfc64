package dev.batchscope.zeebe.model.exporter;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.CheckpointValue;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobBatchValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessEventValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceBatchValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.model.fields.ProcessValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.UserTaskValue;
import dev.batchscope.zeebe.model.fields.VariableValue;
import dev.batchscope.zeebe.model.size.JsonSize;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.Changes;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.PrimitiveIterator;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * An estimate of the request that an Elasticsearch exporter with default settings makes of the
 * records after a position.
 *
 * @param largeRecords how many of its records are {@link #LARGE_BYTES} or more, with {@code
 *     largeBytes} together
 * @param variable the name of the variable that most of the large ones set, {@code variableRecords}
 *     times, or empty
 */
public record BulkRequest(
    long records,
    long bytes,
    long largeRecords,
    long largeBytes,
    long largestBytes,
    String variable,
    long variableRecords,
    Ref largest) {
  public static final long DEFAULT_SIZE = 1_000;
  public static final long DEFAULT_MEMORY_LIMIT = 10 * Bytes.MIB;
  public static final long LARGE_BYTES = 16 * Bytes.KIB;

  /** The line with the index and the id, and the two line ends. */
  private static final int ACTION_BYTES = 103;

  /** The members of a record besides its value. */
  private static final int ENVELOPE_BYTES = 330;

  private static final Predicate<Kind> NOT_SENT =
      JobBatchValue.TYPE
          .or(MessageBatchValue.TYPE)
          .or(ProcessInstanceBatchValue.TYPE)
          .or(ProcessEventValue.TYPE)
          .or(CheckpointValue.TYPE);
  private static final Predicate<Kind> SENT_FROM_8_8 =
      DeploymentValue.TYPE
          .or(ProcessValue.TYPE)
          .or(ProcessInstanceValue.TYPE)
          .or(VariableValue.TYPE)
          .or(IncidentValue.TYPE)
          .or(UserTaskValue.TYPE)
          .or(JobValue.TYPE);

  /** It is empty when the log does not hold the next record. */
  public static Optional<BulkRequest> after(Partition partition, Exporter exporter) {
    return partition
        .data()
        .log()
        .filter(unused -> !exporter.isBehindLonger())
        .map(log -> of(partition, log, log.records().rowAtOrBefore(exporter.position()) + 1))
        .filter(bulk -> bulk.records > 0);
  }

  private static BulkRequest of(Partition partition, ZeebeLog log, long fromRow) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    Predicate<Kind> sent =
        Role.EVENT.and(
            Changes.EXPORTER_SENDS_FEWER_TYPES.include(partition.release().orAssumed())
                ? SENT_FROM_8_8
                : NOT_SENT.negate());
    var all = new LongSummaryStatistics();
    var large = new LongSummaryStatistics();
    Map<String, Long> variables = new TreeMap<>();
    Ref largest = Ref.NONE;
    // The exporter adds a record first, and then tests its thresholds.
    for (PrimitiveIterator.OfLong rows =
            records.rowsOf(fromRow, sent, partition.progress()).iterator();
        rows.hasNext() && all.getCount() < DEFAULT_SIZE && all.getSum() < DEFAULT_MEMORY_LIMIT; ) {
      long row = rows.nextLong();
      Value value = log.decode(row).get("value");
      boolean isVariable = VariableValue.TYPE.test(records.kind(row));
      long bytes =
          ENVELOPE_BYTES
              + JsonSize.of(value)
              + VariableValue.VALUE
                  .find(value)
                  .filter(unused -> isVariable)
                  .map(own -> JsonSize.asString(own) - JsonSize.of(own))
                  .orElse(0L);
      largest = bytes > all.getMax() ? partition.toRecord(records.position(row)) : largest;
      all.accept(bytes);
      if (bytes >= LARGE_BYTES) {
        large.accept(bytes);
        if (isVariable) {
          variables.merge(details.name(row), 1L, Long::sum);
        }
      }
    }
    return new BulkRequest(
        all.getCount(),
        all.getSum() + ACTION_BYTES * all.getCount(),
        large.getCount(),
        large.getSum(),
        all.getMax(),
        variables.entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .orElse(""),
        variables.values().stream().max(Long::compare).orElse(0L),
        largest);
  }
}
