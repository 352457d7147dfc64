package dev.batchscope.zeebe.model.job;

import dev.batchscope.core.model.Span;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * What a log shows of a job, from when it became available until a worker's answer was accepted.
 */
public final class JobCourse {
  /** The time of what never happened. */
  public static final long NEVER = Long.MAX_VALUE;

  /**
   * {@code poll} is the row with which its request arrived, for the first job of a poll, and
   * otherwise -1.
   */
  public record Activation(long time, long timeoutMillis, long poll) {}

  /**
   * A worker's answer, or a time-out. {@code arrival} is the row of its command or, where the log
   * lacks that, its own.
   */
  public record Event(long time, long row, long arrival) {}

  public final ZeebeLog log;
  public final long availableAt;
  public final List<Activation> activations = new ArrayList<>(1);
  public final List<Event> timeOuts = new ArrayList<>(0);

  /** The first was accepted, if the job has ended with one. The others came too late. */
  public final List<Event> answers = new ArrayList<>(1);

  Optional<Event> accepted = Optional.empty();
  long cancelledAt = NEVER;

  JobCourse(ZeebeLog log, long availableAt) {
    this.log = log;
    this.availableAt = availableAt;
  }

  public Optional<Event> accepted() {
    return accepted;
  }

  public long cancelledAt() {
    return cancelledAt;
  }

  boolean hasEnded() {
    return accepted.isPresent() || cancelledAt < NEVER;
  }

  /** The stretches in which it waited for a worker. The last may end {@link #NEVER}. */
  public List<Span> waits() {
    long end = accepted.map(Event::time).orElse(cancelledAt);
    return LongStream.concat(LongStream.of(availableAt), timeOuts.stream().mapToLong(Event::time))
        .mapToObj(
            from ->
                new Span(
                    from,
                    Math.max(
                        from,
                        activations.stream()
                            .mapToLong(Activation::time)
                            .filter(time -> time >= from)
                            .findFirst()
                            .orElse(end))))
        .distinct()
        .toList();
  }
}
