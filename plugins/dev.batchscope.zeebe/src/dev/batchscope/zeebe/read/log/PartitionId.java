package dev.batchscope.zeebe.read.log;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.read.record.Keys;
import dev.batchscope.zeebe.read.record.Names;
import java.util.Set;

/**
 * A partition's identity in its cluster.
 *
 * @param group its physical tenant from 8.10, in each of which ids start at 1 again
 * @param id -1 when neither names nor content tell
 */
public record PartitionId(String group, int id) {
  /** Their keys are always the partition's own, unlike those of definitions. */
  private static final Set<String> LOCAL_TYPES =
      Set.of("PROCESS_INSTANCE", "JOB", "JOB_BATCH", "MESSAGE", "TIMER", "VARIABLE");

  /** The kind of subject that a group is. The default group is not named. */
  public static final String GROUP = "partitionGroup";

  /** {@code folderOrPrefix} is the name that the group has on disk. */
  public static PartitionId of(String folderOrPrefix, int id) {
    // People put words in front of a file's name, which make no other group of it.
    boolean usual =
        folderOrPrefix.matches("|.*raft-partition|(.*[\\W_])?" + ZeebeLog.DEFAULT_GROUP);
    return new PartitionId(usual ? ZeebeLog.DEFAULT_GROUP : folderOrPrefix, id);
  }

  public Subject subject() {
    Subject ofGroup =
        Subject.ofSystem(ZeebeLog.SYSTEM)
            .with(GROUP, group.equals(ZeebeLog.DEFAULT_GROUP) ? "" : group);
    return id < 0 ? ofGroup : ofGroup.with(Subject.PARTITION, id);
  }

  /** From 8.2 a renamed segment, like zdb's output, names its partition nowhere but in its keys. */
  public static int byKeys(Index index, Progress progress) {
    var records = new Records(index);
    return records
        .rowsOf(
            kind -> kind.role().equals(Names.EVENT) && LOCAL_TYPES.contains(kind.type()), progress)
        .map(records::key)
        .filter(key -> key > 0)
        .mapToInt(Keys::partitionOf)
        .findFirst()
        .orElse(-1);
  }
}
