package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Records;
import dev.batchscope.kafka.read.internal.InternalTopic;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A transaction that is open in a partition, with what its coordinator knows of it.
 *
 * @param possibleAgeMillis its age if it was still open when the last file was copied
 * @param behind the records of others that follow its first
 */
public record OpenTransaction(
    KafkaPartition partition,
    Transactions.Open written,
    Optional<TransactionLog.State> coordinator,
    boolean isHanging,
    long ageMillis,
    long possibleAgeMillis,
    long behind) {
  public static List<OpenTransaction> in(KafkaTopic topic) {
    return topic.partitions().stream()
        .flatMap(
            partition ->
                topic.transactionsOf(partition).open().values().stream()
                    .sorted(Comparator.comparingLong(Transactions.Open::firstOffset))
                    .map(open -> of(topic, partition, open)))
        .toList();
  }

  private static OpenTransaction of(
      KafkaTopic topic, KafkaPartition partition, Transactions.Open open) {
    TransactionLog log = topic.cluster().transactions();
    CopyTime copied = topic.cluster().copyTime();
    long coordinatorUntil = topic.cluster().newestIn(InternalTopic.TRANSACTIONS);
    // The coordinator's last record may be unknown, lost, or later than the copy of its log.
    Optional<TransactionLog.State> known =
        Optional.ofNullable(log.byProducer().get(open.producerId()))
            .filter(state -> log.passedOver().isEmpty() && !topic.cluster().isDamaged(state.log()))
            .filter(
                state ->
                    partition.wasStoppedCleanly()
                        || coordinatorUntil >= open.firstTime()
                        || state.willEndIn(topic.name(), partition.number()));
    boolean isHanging =
        known.filter(state -> !state.willEndIn(topic.name(), partition.number())).isPresent();
    Records records = partition.log().records();
    long behind = records.count() - records.rowOf(open.firstOffset()) - open.volume().records();
    // A copy of a running broker may simply end before the marker, so there only later records show
    // how long it has been open.
    long seenUntil =
        partition.wasStoppedCleanly()
            ? copied.millis()
            : Math.max(
                known.isPresent() && !isHanging ? coordinatorUntil : 0,
                topic.segmentsOf(partition).all().stream()
                    .mapToLong(Segments.Segment::largestTime)
                    .max()
                    .orElseThrow());
    // A record's time is its producer's, and may be old. The coordinator's and a marker's are the
    // broker's own.
    long since =
        known
            .filter(state -> !isHanging)
            .map(TransactionLog.State::startTime)
            .orElseGet(
                () ->
                    behind > 0
                        ? open.firstTime()
                        : Math.max(open.firstTime(), lastMarkerTime(partition)));
    return new OpenTransaction(
        partition,
        open,
        known,
        isHanging,
        copied.certainAgeOf(since, seenUntil),
        copied.ageOf(since),
        behind);
  }

  private static long lastMarkerTime(KafkaPartition partition) {
    Records records = partition.log().records();
    return records
        .rowsOf(kind -> kind.role().equals("CONTROL"), partition.progress())
        .map(records::time)
        .max()
        .orElse(0);
  }
}
