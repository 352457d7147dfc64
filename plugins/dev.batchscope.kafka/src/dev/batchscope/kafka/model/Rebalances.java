package dev.batchscope.kafka.model;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Cuts a group's history into series of rebalances. */
public final class Rebalances {
  /**
   * Twice the default of max.poll.interval.ms, so that a member which exceeds that falls within it.
   */
  public static final long MAX_PAUSE_MILLIS = 600_000;

  /**
   * Rebalances that follow each other without a long pause.
   *
   * @param members the most that the group had at one time
   * @param restless the client that joined most often, with {@code joins}
   */
  public record Series(
      long generations,
      long members,
      Span span,
      Optional<ConsumerGroup.Member> restless,
      long joins,
      Ref last) {
    public double perMember() {
      return (double) generations / Math.max(1, members);
    }
  }

  private final Map<ConsumerGroup.Member, Long> joins = new HashMap<>();
  private final List<Series> ended = new ArrayList<>();
  private long lastEvent;
  private long generation = -1;
  private long generations;
  private long members;
  private long start;
  private Ref last = Ref.NONE;

  void joined(ConsumerGroup.Member member, long time) {
    advanceTo(time);
    joins.merge(member, 1L, Long::sum);
  }

  /**
   * Generations without a record of their own count too, unless compaction may have removed those.
   */
  void completed(long number, long present, long time, Ref ref) {
    advanceTo(time);
    generations +=
        generation < 0 || number < generation ? Math.min(1, number) : number - generation;
    generation = number;
    members = Math.max(members, present);
    last = ref;
  }

  private void advanceTo(long time) {
    if (time - lastEvent > MAX_PAUSE_MILLIS) {
      current().ifPresent(ended::add);
      joins.clear();
      generation = -1;
      generations = 0;
      members = 0;
      start = time;
    }
    lastEvent = time;
  }

  List<Series> all() {
    return Stream.concat(ended.stream(), current().stream()).toList();
  }

  private Optional<Series> current() {
    Optional<Map.Entry<ConsumerGroup.Member, Long>> restless =
        joins.entrySet().stream()
            .max(
                Map.Entry.<ConsumerGroup.Member, Long>comparingByValue()
                    .thenComparing(one -> one.getKey().clientId()));
    var current =
        new Series(
            generations,
            members,
            Span.between(start, lastEvent),
            restless.map(Map.Entry::getKey),
            restless.map(Map.Entry::getValue).orElse(0L),
            last);
    return Optional.of(current).filter(one -> one.generations() > 0);
  }
}
