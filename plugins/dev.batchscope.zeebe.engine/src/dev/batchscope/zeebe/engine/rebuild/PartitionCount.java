package dev.batchscope.zeebe.engine.rebuild;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.Keys;
import java.util.OptionalInt;

/** How many partitions a cluster has, as far as a case shows it. */
final class PartitionCount {
  private PartitionCount() {}

  /** Empty when nothing in the case tells. */
  static OptionalInt of(Case opened, Recall recall) {
    long routed =
        recall
            .state()
            .map(
                state ->
                    state
                        .get("ROUTING", new Value.Text("CURRENT"))
                        .get("partitions")
                        .members()
                        .size())
            .orElse(0);
    long distributed =
        recall
            .records
            .rowsOf(kind -> kind.intent().equals("DISTRIBUTING"), recall.progress)
            .limit(1000)
            .map(row -> recall.valueOf(row).get("partitionId").number())
            .max()
            .orElse(0);
    long seen = opened.logs(ZeebeLog.class).stream().mapToLong(ZeebeLog::partition).max().orElse(0);
    long most = Math.max(Math.max(routed, distributed), seen);
    boolean deployedAlone =
        recall
            .events("DEPLOYMENT", Long.MAX_VALUE)
            .anyMatch(row -> recall.records.kind(row).intent().equals("CREATED"));
    return most > 1 || routed == 1 || deployedAlone
        ? OptionalInt.of((int) Math.max(1, Math.min(most, Keys.MOST_PARTITIONS)))
        : OptionalInt.empty();
  }
}
