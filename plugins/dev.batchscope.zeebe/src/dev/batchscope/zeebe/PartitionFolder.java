package dev.batchscope.zeebe;

import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.function.Function;

/**
 * One copy of a partition.
 *
 * @param id -1 when neither names nor content tell
 */
record PartitionFolder(Path path, int id) {

  /** Names each {@code partition-N}, led by as much of its path as tells equal ids apart. */
  static Map<PartitionFolder, String> names(
      Collection<PartitionFolder> folders, Function<PartitionFolder, String> shownPath) {
    return DistinctNames.of(folders, folder -> ZeebeLog.nameOf(folder.id), shownPath);
  }

  /** A backup keeps its segments in a folder beside its snapshot. */
  boolean isBackup() {
    return path.endsWith("segments");
  }
}
