package dev.batchscope.zeebe.engine.simulate;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.model.Records;
import dev.batchscope.replay.Load;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Tally;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.message.KeptMessage;
import dev.batchscope.zeebe.read.log.ZeebeRecords;
import dev.batchscope.zeebe.release.Changes;
import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The {@code message-ttl} what-if on one partition: what its state keeps, what expires, and what
 * would be gone before it is needed.
 */
final class MessageLifetimes {
  private final Plan plan;
  private final Partition partition;
  private final Tally tally;
  private final Map<String, Double> changed;
  private final Set<String> compared;
  private final Records records;
  private final double interval;
  private final long end;

  /** A time at which the checker scans. */
  private final double phase;

  private MessageLifetimes(Plan plan, Tally tally) {
    this.plan = plan;
    this.tally = tally;
    partition = plan.workload.partition;
    records = plan.log.records();
    changed = NamedValues.in(plan.run.settings(), ApplicationChanges.MESSAGE_TTL);
    compared =
        NamedValues.namesIn(plan.run.interest().compared(), ApplicationChanges.MESSAGE_TTL)
            .collect(toSet());
    interval =
        plan.run.settings().get(EngineSettings.TTL_INTERVAL).orElseGet(plan::loggedTtlInterval);
    end = partition.coverage().endTime().orElseThrow();
    // Where the log shows no scan, the state is taken at its largest, just before the next.
    phase =
        (double)
            records
                .rowsOf(
                    kind -> Checker.writing(kind).equals(Optional.of(Checker.MESSAGE_EXPIRY)),
                    plan.run.progress())
                .map(records::time)
                .reduce(end + 1, (earlier, later) -> later);
  }

  /** Returns by how much the state shrinks. */
  static long replay(Plan plan, Tally tally) {
    return Stream.of(plan.run.settings(), plan.run.interest().compared())
            .anyMatch(settings -> settings.has(ApplicationChanges.MESSAGE_TTL))
        ? new MessageLifetimes(plan, tally).replay()
        : 0;
  }

  private long replay() {
    Long2ObjectMap<KeptMessage> buffered = new Long2ObjectOpenHashMap<>();
    KeptMessage.forEachBuffered(
        partition,
        message -> {
          if (changed.containsKey(message.name()) || compared.contains(message.name())) {
            buffered.put(message.key(), message);
          }
        });
    ZeebeRecords details = plan.log.details();
    Long2ObjectMap<KeptMessage> all = new Long2ObjectOpenHashMap<>(buffered);
    KeptMessage.inLog(
            plan.log,
            records
                .rowsOf(MessageValue.PUBLISHED, plan.run.progress())
                .filter(row -> changed.containsKey(details.name(row))))
        .forEach(message -> all.putIfAbsent(message.key(), message));
    Long2LongMap correlatedAt =
        changed.isEmpty()
            ? new Long2LongOpenHashMap()
            : KeptMessage.correlationTimes(partition, all::containsKey);
    long kept = 0;
    long lost = 0;
    for (KeptMessage message : all.values()) {
      Double timeToLive = changed.get(message.name());
      boolean stays =
          timeToLive == null
              || (timeToLive == (double) message.timeToLive()
                  ? buffered.containsKey(message.key())
                  : goneAt(message, timeToLive) > (double) end);
      kept += stays && compared.contains(message.name()) ? message.bytes() : 0;
      if (timeToLive != null) {
        lost +=
            (double) correlatedAt.getOrDefault(message.key(), Long.MIN_VALUE)
                    > (double) message.publishedAt() + timeToLive
                ? 1
                : 0;
        if (!stays && buffered.containsKey(message.key())) {
          expire(message, timeToLive);
        }
        tally.notModelled(
            timeToLive > (double) message.timeToLive()
                ? "Messages that expired before the logs begin would still be kept, and those that expired in them keep their records."
                : "A message that no instance had asked for when the logs end may be needed later, and a message id refuses duplicates only while its message lives.");
      }
    }
    tally.add(Metrics.KEPT_BYTES, Math.round((double) kept * Load.of(plan.run).factor()));
    tally.add(Metrics.LOST_MESSAGES, lost);
    return freedInState();
  }

  /**
   * A message stays until the first scan after its deadline. One without a time to live is never
   * stored.
   */
  private double goneAt(KeptMessage message, double timeToLive) {
    return timeToLive == 0
        ? (double) message.publishedAt()
        : phase
            + Math.ceil(((double) message.publishedAt() + timeToLive - phase) / interval)
                * interval;
  }

  private void expire(KeptMessage message, double timeToLive) {
    double time = goneAt(message, timeToLive);
    long blank = plan.shapes.lengthOf(plan.shapes.of(MessageValue.TYPE).build());
    boolean copies =
        timeToLive == 0 || !Changes.EXPIRY_WITHOUT_VARIABLES.include(plan.shapes.version());
    for (int copy = 0;
        time >= (double) records.time(0)
            && plan.run.covers((long) time)
            && copy < Load.of(plan.run).copies(message.key() & Integer.MAX_VALUE);
        copy++) {
      plan.reactions.add(
          new Reactions.MadeUp(
              time,
              Math.max(0, message.row()),
              copy,
              Optional.of(Checker.MESSAGE_EXPIRY),
              blank,
              copies ? message.bytes() + plan.shapes.metadataLength() : blank));
    }
  }

  /** Each message takes its share of the rows that index the messages with it. */
  private long freedInState() {
    var freed = new LongSummaryStatistics();
    double stateTime = (double) partition.coverage().stateTime().orElse(records.time(0));
    KeptMessage.forEachStored(
        partition,
        message ->
            Optional.ofNullable(changed.get(message.name()))
                .filter(
                    timeToLive ->
                        timeToLive < (double) message.timeToLive()
                            && goneAt(message, timeToLive) <= stateTime)
                .ifPresent(unused -> freed.accept(message.bytes())));
    return freed.getCount() == 0
        ? 0
        : freed.getSum()
            + KeptMessage.indexBytes(partition)
                / partition.data().keysIn(Families.MESSAGE_KEY)
                * freed.getCount();
  }
}
