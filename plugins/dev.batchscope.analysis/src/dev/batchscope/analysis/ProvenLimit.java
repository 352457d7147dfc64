package dev.batchscope.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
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
    for (Log log : logs) {
      Batches batches = log.batches();
      for (long batch = 0; batch < batches.count(); batch++) {
        progress.check();
        if (disproves(log, batches, batch, limit)) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean disproves(Log log, Batches batches, long batch, Limit limit) {
    return limit.shareOf(batches.neededLimit(batch)) > (log.sizesExact() ? 1 : ESTIMATE_MARGIN)
        && batches.wasChecked(batch);
  }
}
