package dev.batchscope.zeebe.model.message;

import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.Family;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.ProcessMessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.Role;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.read.record.Keys;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Finds the requests between the halves of subscriptions that are unanswered when a log ends. */
public final class SubscriptionRequests {
  public static final int MAX_FOLLOWED = 100_000;
  private static final Predicate<Kind> HALVES =
      ProcessMessageSubscriptionValue.TYPE.or(MessageSubscriptionValue.TYPE);
  public static final Requirement<Partition> REQUIRED =
      Partition.records("message subscriptions", HALVES);

  private static final Predicate<Kind> ASKS =
      ProcessMessageSubscriptionValue.CREATING.or(MessageSubscriptionValue.CORRELATING);

  private final Partition partition;
  private final Map<Half, Open> open = new LinkedHashMap<>();
  private boolean isCapped;

  private record Half(boolean isWithInstance, long element, String message) {}

  /** The details are read only for a request that is listed. */
  private record Open(long since, Supplier<SubscriptionRequest> details) {}

  /** The partition must have a log. */
  public SubscriptionRequests(Partition whole) {
    partition = whole.withoutStaleState();
    partition
        .latestStateTime()
        .ifPresent(
            time -> {
              addStored(Families.PROCESS_SUBSCRIPTION_BY_KEY, true, time);
              addStored(Families.MESSAGE_SUBSCRIPTION_BY_KEY, false, time);
            });
    addLogged(partition.data().log().orElseThrow());
  }

  /** Whether more were open at one time than are followed. */
  public boolean isCapped() {
    return isCapped;
  }

  public long countWaiting(long minMillis) {
    return waiting(minMillis).count();
  }

  public List<SubscriptionRequest> oldestWaiting(long minMillis, int most) {
    return waiting(minMillis)
        .sorted(Comparator.comparingLong(Open::since))
        .limit(most)
        .map(one -> one.details().get())
        .toList();
  }

  private Stream<Open> waiting(long minMillis) {
    return open.values().stream()
        .filter(one -> partition.coverage().untilEnd(one.since()).millis() >= minMillis);
  }

  private void addStored(Family family, boolean isWithInstance, long time) {
    partition
        .data()
        .forEach(
            family,
            partition.progress(),
            row -> {
              Value stored = row.storedValue();
              if (isWithInstance
                  ? StateValues.SUBSCRIPTION_STATE.find(stored).orElse("").equals("STATE_OPENING")
                  : StateValues.IS_CORRELATING.find(stored).orElse(false)) {
                Value value = StateValues.MESSAGE_SUBSCRIPTION.in(stored);
                SubscriptionRequest request =
                    requestOf(isWithInstance, value, time, partition.toFamily(family));
                follow(
                    new Half(
                        isWithInstance,
                        MessageSubscriptionValue.ELEMENT_INSTANCE_KEY.in(value),
                        request.message()),
                    new Open(time, () -> request));
              }
            });
  }

  private void addLogged(ZeebeLog log) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    records
        .rowsOf(
            partition.coverage().firstUnbrokenRow(), Role.EVENT.and(HALVES), partition.progress())
        .forEach(
            row -> {
              Kind kind = records.kind(row);
              var half =
                  new Half(
                      ProcessMessageSubscriptionValue.TYPE.test(kind),
                      details.scope(row),
                      details.name(row));
              if (ASKS.test(kind)) {
                long time = records.time(row);
                follow(
                    half,
                    new Open(
                        time,
                        () ->
                            requestOf(
                                half.isWithInstance(),
                                log.frame(row).value(),
                                time,
                                partition.toRecord(records.position(row)))));
              } else {
                open.remove(half);
              }
            });
  }

  private void follow(Half half, Open request) {
    if (open.size() >= MAX_FOLLOWED) {
      isCapped = true;
    } else {
      open.merge(half, request, (old, next) -> old.since() < next.since() ? old : next);
    }
  }

  /** Both halves name their instance and their message alike. */
  private SubscriptionRequest requestOf(
      boolean isWithInstance, Value value, long since, Ref place) {
    long instance = MessageSubscriptionValue.PROCESS_INSTANCE_KEY.find(value).orElse(-1L);
    String message = MessageSubscriptionValue.MESSAGE_NAME.in(value);
    return new SubscriptionRequest(
        partition.name(),
        partition.subject().with(Subjects.MESSAGE, message),
        message,
        instance,
        isWithInstance,
        isWithInstance
            ? ProcessMessageSubscriptionValue.SUBSCRIPTION_PARTITION_ID.find(value).orElse(-1L)
            : Keys.partitionOf(instance),
        partition.coverage().untilEnd(since),
        place);
  }
}
