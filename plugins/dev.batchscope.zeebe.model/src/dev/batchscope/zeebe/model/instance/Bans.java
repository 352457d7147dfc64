package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.ErrorValue;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Optional;

/**
 * The instances that the engine no longer processes, as the state and the log's error events tell.
 * One that was cancelled since is left out.
 */
public final class Bans {
  private static final long NOT_IN_LOG = -1;

  /** For each instance, the row of the event that banned it. */
  private final Long2LongMap errorRows = new Long2LongOpenHashMap();

  private final LongSet cancelled = new LongOpenHashSet();

  /**
   * One banned instance.
   *
   * @param error empty when only the state tells of the ban
   * @param place the error event, or else the state's list of bans
   */
  public record Ban(long instance, Optional<ErrorEvent> error, Ref place) {}

  /**
   * The event with which the engine banned an instance.
   *
   * @param command the kind of the command that failed, if the log holds it
   * @param message the exception's text, which may quote customer data
   */
  public record ErrorEvent(long position, Optional<Kind> command, String message) {}

  private Bans(Partition partition) {
    partition
        .data()
        .forEach(
            Families.BANNED_INSTANCE,
            partition.progress(),
            row -> errorRows.put((long) KeyParts.PROCESS_INSTANCE_KEY.in(row.key()), NOT_IN_LOG));
    partition.log().ifPresent(log -> addLogged(log.records(), partition.progress()));
  }

  /** As they are at the end of the log or, without one, in the state. */
  public static Bans of(Partition partition) {
    return partition.model(Bans.class, Bans::new);
  }

  private void addLogged(Records records, Progress progress) {
    records
        .rowsOf(ErrorValue.CREATED, progress)
        .filter(row -> records.instance(row) > 0)
        .forEach(row -> errorRows.put(records.instance(row), row));
    if (!errorRows.isEmpty()) {
      records
          .rowsOf(ProcessInstanceValue.ELEMENT_TERMINATED, progress)
          .filter(row -> errorRows.getOrDefault(records.key(row), Long.MAX_VALUE) < row)
          .forEach(
              row -> {
                errorRows.remove(records.key(row));
                cancelled.add(records.key(row));
              });
    }
  }

  public boolean isBanned(long instance) {
    return errorRows.containsKey(instance);
  }

  /** Also true for one that was cancelled since. */
  public boolean wasBanned(long instance) {
    return isBanned(instance) || cancelled.contains(instance);
  }

  public long count() {
    return errorRows.size();
  }

  /**
   * From the first ban of some partitions to the last. It is empty unless their logs hold every
   * ban.
   */
  public static Optional<Span> spanOf(List<Partition> partitions) {
    if (partitions.stream().anyMatch(one -> of(one).errorRows.containsValue(NOT_IN_LOG))) {
      return Optional.empty();
    }
    return partitions.stream()
        .flatMap(
            one ->
                one.log().stream()
                    .map(Log::records)
                    .flatMap(
                        records ->
                            of(one)
                                .errorRows
                                .values()
                                .longStream()
                                .sorted()
                                .mapToObj(row -> Span.at(records.time(row)))))
        .reduce(Span::and);
  }

  /** The bans of the oldest instances, with their errors as the partition's log holds them. */
  public List<Ban> oldest(Partition partition, int most) {
    return errorRows
        .keySet()
        .longStream()
        .sorted()
        .limit(most)
        .mapToObj(instance -> banOf(partition, instance))
        .toList();
  }

  private Ban banOf(Partition partition, long instance) {
    long row = errorRows.get(instance);
    if (row == NOT_IN_LOG) {
      return new Ban(instance, Optional.empty(), partition.toFamily(Families.BANNED_INSTANCE));
    }
    ZeebeLog log = partition.data().log().orElseThrow();
    Records records = log.records();
    long command = records.causeRow(row);
    var error =
        new ErrorEvent(
            records.position(row),
            command < 0 ? Optional.empty() : Optional.of(records.kind(command)),
            ErrorValue.EXCEPTION_MESSAGE.find(log.frame(row).value()).orElse(""));
    return new Ban(instance, Optional.of(error), partition.toRecord(error.position()));
  }
}
