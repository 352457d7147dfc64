package dev.batchscope.core.model;

import dev.batchscope.core.Progress;
import java.util.List;

/** No log stores its limit, but an accepted batch above the supposed one proves it wrong. */
public final class ProvenLimit {
  public static final String CAVEAT =
      " What was accepted shows that the real limit is higher: ask for it, and give it with --limit.";

  /** A size that was rebuilt from an export must be this many times the limit to prove anything. */
  private static final double ESTIMATE_MARGIN = 1.1;

  private ProvenLimit() {}

  /** It reads every batch, so ask only when about to warn. */
  public static boolean isAbove(Limit limit, List<? extends Log> logs, Progress progress) {
    return logs.stream().anyMatch(log -> isAbove(limit, log, of(log, progress)));
  }

  /** The smallest limit under which the system would have accepted what it did. */
  public static long of(Log log, Progress progress) {
    Batches batches = log.batches();
    long proven = 0;
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      proven = Math.max(proven, batches.wasChecked(batch) ? batches.neededLimit(batch) : 0);
    }
    return proven;
  }

  public static boolean disproves(Log log, Batches batches, long batch, Limit limit) {
    return isAbove(limit, log, batches.neededLimit(batch)) && batches.wasChecked(batch);
  }

  private static boolean isAbove(Limit limit, Log log, long needed) {
    return limit.shareOf(needed) > (log.sizesExact() ? 1 : ESTIMATE_MARGIN);
  }
}
