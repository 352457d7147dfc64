package dev.batchscope.zeebe.model.instance;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.zeebe.model.Partition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The deep chains of call activities in a partition, from its state and its log.
 *
 * @param chains those that still run come first, and then the deeper ones
 * @param isCapped whether a chain may be deeper than was found, because too many calls ran at once
 */
public record CallChains(List<Chain> chains, boolean isCapped) {
  /** Shallower chains are not kept, since every instance may have one. */
  public static final int MIN_DEPTH = 100;

  /** How many called instances are followed at one time, besides those that the state holds. */
  public static final int MAX_CALLS = 1 << 18;

  public static final Requirement<Partition> REQUIRED =
      Partition.LOG_OR_STATE.forModel("log or state", CallChains::of);

  /**
   * The calls below one top instance.
   *
   * @param span from the first call to the deepest, if the log holds both
   * @param place where the deepest call is, in the log or else in the state
   */
  public record Chain(Call deepest, boolean hasEnded, Optional<Span> span, Ref place) {
    Chain ended() {
      return new Chain(deepest, true, span, place);
    }
  }

  public static CallChains of(Partition partition) {
    return partition.model(CallChains.class, CallChainFinder::find);
  }

  /** Why the inputs may lack calls. */
  public static List<String> gapsIn(Partition partition) {
    return Stream.concat(
            Instances.of(partition).omitsEvents().stream(),
            partition.coverage().lacksHistory()
                ? Stream.of(
                    "Calls from before the log are known only from a state from which the log goes on. Ask for the newest snapshot folder.")
                : Partition.UNDAMAGED.gap().apply(partition).stream())
        .toList();
  }
}
