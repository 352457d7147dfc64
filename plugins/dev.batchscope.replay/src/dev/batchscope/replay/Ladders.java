package dev.batchscope.replay;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Bytes;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lists of round values for a setting, among which a search bisects. */
public final class Ladders {
  private Ladders() {}

  /** Each whole MB above a limit, up to a bound. From 32 MB they grow by a sixteenth. */
  public static String megabytesAbove(String setting, long bytes, long most) {
    return assignment(
        setting,
        LongStream.iterate(
                bytes / Bytes.MIB + 1,
                size -> size == bytes / Bytes.MIB + 1 || size <= most / Bytes.MIB,
                size -> size + Math.max(1, Long.highestOneBit(size) / 16))
            .mapToObj(size -> size + "MB"));
  }

  /** The powers of two from at most {@code from} down to {@code to}. */
  public static String halvedSizes(String setting, long from, long to) {
    return assignment(
        setting,
        LongStream.iterate(
                Long.highestOneBit(Math.max(from, to)), size -> size >= to, size -> size / 2)
            .mapToObj(Bytes::setting));
  }

  /** The numbers 1, 2, 5, 10 and so on that lie below {@code from}, down to {@code to}. */
  public static String countsBelow(String setting, long from, long to) {
    return assignment(
        setting,
        LongStream.iterate(1_000_000, power -> power > 0, power -> power / 10)
            .flatMap(power -> LongStream.of(5 * power, 2 * power, power))
            .filter(count -> count == to || (count < from && count > to))
            .mapToObj(Long::toString));
  }

  /** A time as a setting takes it, rounded up to whole seconds. */
  public static String seconds(double millis) {
    return (long) Math.ceil(millis / 1000) + "s";
  }

  public static String assignment(String setting, Stream<String> values) {
    return values.collect(joining(",", setting + "=", ""));
  }
}
