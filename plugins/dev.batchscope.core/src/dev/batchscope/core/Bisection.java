package dev.batchscope.core;

import java.util.OptionalLong;
import java.util.function.LongPredicate;

/** Searches a range in which a condition holds up to some number, and not above it. */
public final class Bisection {
  private Bisection() {}

  /** The largest number from 0 to {@code most} for which it holds. */
  public static OptionalLong largest(long most, LongPredicate holds) {
    long low = -1;
    long high = most;
    while (low < high) {
      long middle = (low + high + 1) >>> 1;
      if (holds.test(middle)) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low < 0 ? OptionalLong.empty() : OptionalLong.of(low);
  }
}
