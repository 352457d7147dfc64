package dev.batchscope.core.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A lasting step in some counts of equal slices of time.
 *
 * @param split the first slice after the step
 * @param before the mean count of a slice, and likewise {@code after}
 */
public record RateStep(int split, double before, double after) {
  /** Each side of a step must last for so many slices. */
  public static final int MIN_SLICES = 3;

  /**
   * The clearest step, if it has at least a factor. At the higher rate, each side would have had
   * {@code minEvents}.
   */
  public static Optional<RateStep> in(long[] counts, double minFactor, long minEvents) {
    return IntStream.rangeClosed(MIN_SLICES, counts.length - MIN_SLICES)
        .mapToObj(
            split ->
                new RateStep(split, mean(counts, 0, split), mean(counts, split, counts.length)))
        .max(
            Comparator.comparingDouble(
                step ->
                    Math.abs(step.before - step.after)
                        * Math.sqrt((double) step.split * (counts.length - step.split))))
        .filter(step -> step.isLasting(counts, minFactor, minEvents));
  }

  /** The busier side must be steady, or a single burst would count as a step. */
  private boolean isLasting(long[] counts, double minFactor, long minEvents) {
    long[] busy =
        before > after
            ? Arrays.copyOf(counts, split)
            : Arrays.copyOfRange(counts, split, counts.length);
    double high = Math.max(before, after);
    return high >= minFactor * Math.min(before, after)
        && high * Math.min(split, counts.length - split) >= (double) minEvents
        && 4 * LongStream.of(busy).filter(count -> (double) count > high / 4).count()
            >= 3L * busy.length;
  }

  private static double mean(long[] counts, int first, int end) {
    return Arrays.stream(counts, first, end).average().orElse(0);
  }
}
