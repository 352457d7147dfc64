package dev.batchscope.zeebe.model.entity;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.browse.EntityHistory;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageSubscriptionValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Collects the records about an entity: those that {@code records --key} or {@code --instance}
 * lists.
 */
final class EntityRecords {
  private static final int MAX_FIRST = 1000;
  private static final int MAX_LAST = 9000;

  private final List<EntityHistory.Step> first = new ArrayList<>();
  private final Deque<EntityHistory.Step> last = new ArrayDeque<>();
  private long count;

  /** {@code others} are the group's further partitions, which hold an instance's subscriptions. */
  EntityRecords(PartitionLookup lookup, Entity entity, boolean hasEnded, List<Partition> others) {
    lookup.log().ifPresent(log -> add(log, rowsAtHome(lookup, log, entity, hasEnded)));
    if (entity.sort() == Entity.Sort.INSTANCE) {
      others.stream()
          .flatMap(other -> other.data().log().stream())
          .forEach(
              log -> {
                Records records = log.records();
                add(
                    log,
                    records
                        .rowsOf(MessageSubscriptionValue.TYPE, lookup.partition.progress())
                        .filter(row -> records.instance(row) == entity.key()));
              });
    }
  }

  /**
   * Only its value tells what a batch lists, so those from outside the entity's life are not read.
   */
  private static LongStream rowsAtHome(
      PartitionLookup lookup, ZeebeLog log, Entity entity, boolean hasEnded) {
    Records records = lookup.records();
    boolean isInstance = entity.sort() == Entity.Sort.INSTANCE;
    LongPredicate own =
        row ->
            records.key(row) == entity.key()
                || (isInstance && records.instance(row) == entity.key());
    LongPredicate listing =
        switch (entity.sort()) {
          case INSTANCE -> log.listingInstance(entity.key());
          case JOB, MESSAGE -> log.listingKey(entity.key());
          case ELEMENT, INCIDENT, TIMER, OTHER -> row -> false;
        };
    LongList rows = entity.rows();
    Predicate<Kind> starts =
        JobValue.CREATED.or(MessageValue.PUBLISHED).or(ProcessInstanceValue.ELEMENT_ACTIVATING);
    long from =
        rows.longStream().filter(row -> starts.test(records.kind(row))).findFirst().orElse(0);
    long to =
        hasEnded && !rows.isEmpty() && entity.sort() != Entity.Sort.MESSAGE
            ? rows.getLong(rows.size() - 1)
            : Long.MAX_VALUE;
    return records
        .rowsOf(kind -> true, lookup.partition.progress())
        .filter(row -> own.test(row) || (row > from && row < to && listing.test(row)));
  }

  private void add(ZeebeLog log, LongStream rows) {
    Records records = log.records();
    ZeebeRecords details = log.details();
    rows.forEach(
        row -> {
          var step =
              new EntityHistory.Step(
                  log.name(),
                  records.position(row),
                  records.time(row),
                  records.kind(row),
                  Stream.of(
                          details.element(row),
                          details.name(row),
                          details.worker(row),
                          details.rejectionType(row))
                      .filter(word -> !word.isEmpty())
                      .distinct()
                      .collect(joining(", ")));
          (count++ < MAX_FIRST ? first : last).add(step);
          if (last.size() > MAX_LAST) {
            last.removeFirst();
          }
        });
  }

  long count() {
    return count;
  }

  /** Each log keeps its own order, whatever its clock does, and the logs are merged by time. */
  List<EntityHistory.Step> steps() {
    record Timed(long time, EntityHistory.Step step) {}
    Map<String, Long> latest = new HashMap<>();
    List<Timed> timed = new ArrayList<>();
    Stream.concat(first.stream(), last.stream())
        .forEachOrdered(
            step -> timed.add(new Timed(latest.merge(step.log(), step.time(), Math::max), step)));
    return timed.stream().sorted(Comparator.comparingLong(Timed::time)).map(Timed::step).toList();
  }
}
