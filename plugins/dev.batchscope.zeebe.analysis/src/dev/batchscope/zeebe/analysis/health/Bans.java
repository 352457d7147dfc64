package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Records;
import dev.batchscope.zeebe.analysis.PartitionView;

/** The instances that a partition's state and error events ban. */
final class Bans {
  static final String FAMILY = "BANNED_INSTANCE";

  private Bans() {}

  interface Visitor {
    /** {@code row} is that of the error event, or -1 for the state, whose bans come first. */
    void ban(long instance, long row);
  }

  static void visit(PartitionView partition, Progress progress, Visitor visitor) {
    partition.forEach(
        FAMILY, progress, row -> visitor.ban(row.key().get("processInstanceKey").number(), -1));
    if (partition.log().isPresent()) {
      Records records = partition.log().get().records();
      records
          .rowsOf(kind -> kind.is("ERROR", "CREATED"), progress)
          .filter(row -> records.instance(row) > 0)
          .forEach(row -> visitor.ban(records.instance(row), row));
    }
  }
}
