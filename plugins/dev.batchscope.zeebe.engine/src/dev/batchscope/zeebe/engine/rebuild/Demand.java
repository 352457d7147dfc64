package dev.batchscope.zeebe.engine.rebuild;

import dev.batchscope.core.Bytes;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/**
 * What one indivisible step asks of the limit, as a function of the amount that drives it.
 *
 * @param action what was attempted, such as {@code deploying 'a.bpmn'}
 * @param noun what the amount counts, in the singular
 * @param batchFor the step's batch for any amount
 * @param notes what had to be assumed, or is missing
 * @param remedy what the user can change, besides the limit
 */
public record Demand(
    String action,
    String noun,
    long amount,
    LongFunction<Rebuilt> batchFor,
    Certainty certainty,
    List<String> notes,
    String remedy) {
  public static final String BYTE = "byte";

  /** Far above any real limit, and it bounds the search below. */
  private static final long MOST_AMOUNT = 256 * Bytes.MIB;

  /** How far the rebuilt size can be trusted, the best first. */
  public enum Certainty {
    EXACT(""),
    ESTIMATE("an estimated "),
    AT_LEAST("at least ");

    private final String words;

    Certainty(String words) {
      this.words = words;
    }

    public String qualify(String figure) {
      return words + figure;
    }
  }

  public Demand(
      String action, String noun, long amount, LongFunction<Rebuilt> batchFor, String remedy) {
    this(action, noun, amount, batchFor, Certainty.EXACT, List.of(), remedy);
  }

  public Rebuilt batch() {
    return batchFor.apply(amount);
  }

  /** The same with a caveat, when the condition holds. */
  public Demand given(boolean condition, Certainty atBest, String note) {
    return condition
        ? new Demand(
            action,
            noun,
            amount,
            batchFor,
            Collections.max(List.of(certainty, atBest)),
            Stream.concat(notes.stream(), Stream.of(note)).toList(),
            remedy)
        : this;
  }

  /** The largest amount whose batch fits, found by rebuilding. Empty when the amount is unknown. */
  public OptionalLong largestFitting(long limit) {
    if (noun.isEmpty() || limit > MOST_AMOUNT) {
      return OptionalLong.empty();
    }
    // From below, so that no batch far above the limit is ever built.
    long fits = 0;
    long fails = 1;
    while (fails <= MOST_AMOUNT && batchFor.apply(fails).neededLimit() <= limit) {
      fits = fails;
      fails *= 2;
    }
    while (fails - fits > 1) {
      long middle = (fits + fails) / 2;
      if (batchFor.apply(middle).neededLimit() <= limit) {
        fits = middle;
      } else {
        fails = middle;
      }
    }
    return OptionalLong.of(fits);
  }
}
