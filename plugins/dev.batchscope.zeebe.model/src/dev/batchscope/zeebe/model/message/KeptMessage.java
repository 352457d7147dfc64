package dev.batchscope.zeebe.model.message;

import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.OpenEntities;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.KeyParts;
import dev.batchscope.zeebe.model.fields.MessageStartEventSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.state.StateReader;
import dev.batchscope.zeebe.read.state.StateRow;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A message that a partition keeps until its time to live ends.
 *
 * @param row that of its event, or -1 when it is read from the state
 * @param isUsed whether it has been correlated
 */
public record KeptMessage(
    String name,
    long key,
    long row,
    long publishedAt,
    long timeToLive,
    long bytes,
    boolean isUsed) {
  /** How far behind its event a message's correlations are looked for. */
  private static final int MAX_RECORDS_TO_CORRELATION = 8;

  /** Visits those that are buffered at the end of the log or, without one, in the state. */
  public static void forEachBuffered(Partition any, Consumer<KeptMessage> action) {
    Partition partition = any.withoutStaleState();
    var logged =
        new OpenEntities(
            partition,
            partition.coverage().firstRowAfterState(),
            MessageValue.PUBLISHED,
            MessageValue.EXPIRED);
    forEachStored(
        partition,
        message -> {
          if (logged.keeps(message.key())) {
            action.accept(message);
          }
        });
    partition.data().log().ifPresent(log -> inLog(log, logged.newRows()).forEach(action));
  }

  /** Both families are in the order of message keys, so one pass joins them. */
  public static void forEachStored(Partition partition, Consumer<KeptMessage> action) {
    if (partition.data().keysIn(Families.MESSAGE_KEY) == 0) {
      return;
    }
    try (StateReader state = partition.data().store().orElseThrow().open();
        Stream<StateRow> messages = state.scan(Families.MESSAGE_KEY.name());
        Stream<StateRow> correlations = state.scan(Families.MESSAGE_CORRELATED.name())) {
      Iterator<StateRow> used = correlations.iterator();
      long usedKey = -1;
      for (Iterator<StateRow> rows = messages.iterator(); rows.hasNext(); ) {
        partition.progress().check();
        StateRow row = rows.next();
        long key = KeyParts.MESSAGE_KEY.find(row.key()).orElse(-1L);
        while (usedKey < key && used.hasNext()) {
          usedKey = KeyParts.MESSAGE_KEY.find(used.next().key()).orElse(-1L);
        }
        Value message = StateValues.MESSAGE.find(row.storedValue()).orElse(Value.nil());
        long timeToLive = MessageValue.TIME_TO_LIVE.find(message).orElse(0L);
        action.accept(
            new KeptMessage(
                MessageValue.NAME.find(message).orElse(""),
                key,
                -1,
                MessageValue.DEADLINE.find(message).orElse(0L) - timeToLive,
                timeToLive,
                (long) row.keyBytes() + row.valueBytes(),
                usedKey == key));
      }
    }
  }

  /**
   * The messages of some events. Those of one name are taken to have the time to live of the first.
   */
  public static Stream<KeptMessage> inLog(ZeebeLog log, LongStream events) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    boolean[] correlations =
        records.kindsThat(
            MessageSubscriptionValue.CORRELATING.or(MessageStartEventSubscriptionValue.CORRELATED));
    Map<String, Long> timesToLive = new HashMap<>();
    return events.mapToObj(
        row ->
            new KeptMessage(
                details.name(row),
                records.key(row),
                row,
                records.time(row),
                timesToLive.computeIfAbsent(
                    details.name(row),
                    unused -> MessageValue.TIME_TO_LIVE.in(log.frame(row).value())),
                (long) details.length(row) - details.metadataLength(row),
                LongStream.rangeClosed(
                        row + 1, Math.min(records.count() - 1, row + MAX_RECORDS_TO_CORRELATION))
                    .takeWhile(next -> records.cause(next) == records.cause(row))
                    .anyMatch(next -> correlations[records.kindId(next)])));
  }

  /** When each message was last correlated in a log, by its key. */
  public static Long2LongMap correlationTimes(Partition partition, LongPredicate wanted) {
    ZeebeLog log = partition.data().log().orElseThrow();
    Records records = log.records();
    Long2LongMap times = new Long2LongOpenHashMap();
    records
        .rowsOf(
            MessageSubscriptionValue.CORRELATING
                .or(MessageStartEventSubscriptionValue.CORRELATED)
                .and(Role.EVENT),
            partition.progress())
        .forEach(
            row ->
                MessageSubscriptionValue.MESSAGE_KEY
                    .find(log.frame(row).value())
                    .filter(wanted::test)
                    .ifPresent(key -> times.put((long) key, records.time(row))));
    return times;
  }

  /** The bytes of the rows by which a state finds its messages. */
  public static long indexBytes(Partition partition) {
    return partition
        .data()
        .store()
        .map(
            store ->
                Stream.of(
                        Families.MESSAGES,
                        Families.DEPRECATED_MESSAGES,
                        Families.MESSAGE_DEADLINES,
                        Families.MESSAGE_IDS,
                        Families.MESSAGE_CORRELATED)
                    .mapToLong(family -> store.bytesIn(family.name()))
                    .sum())
        .orElse(0L);
  }
}
