package dev.batchscope.core.browse;

import dev.batchscope.core.InputException;
import java.util.function.ToLongFunction;

/** Whole numbers from one to another, both included. */
public record Range(long from, long to) {
  public static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);

  public boolean contains(long value) {
    return value >= from && value <= to;
  }

  /** Reads {@code 5}, {@code 5..9}, {@code 5..} or {@code ..9}. */
  public static Range parse(String text, ToLongFunction<String> number) {
    String[] ends = text.split("\\.\\.", 2);
    String last = ends[ends.length - 1];
    var range =
        new Range(
            ends[0].isBlank() && ends.length == 2 ? ALL.from : number.applyAsLong(ends[0]),
            last.isBlank() ? ALL.to : number.applyAsLong(last));
    if (range.from > range.to) {
      throw new InputException("The range '" + text + "' ends before it starts.");
    }
    return range;
  }
}
