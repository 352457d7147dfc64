package dev.batchscope.kafka.read.log;

import java.util.List;
import java.util.Optional;

/**
 * The offsets that a log covers, and what it leaves out.
 *
 * @param start the offset in the first segment's name, or the log start offset if that is higher
 * @param end the offset that the next record would get
 * @param deletedRecords the records below the log start offset that are still on disk
 * @param repeatedRecords the records that a second segment holds too, and that count once
 */
public record Offsets(
    long start,
    long end,
    long deletedRecords,
    long repeatedRecords,
    List<UnclearGap> unclearGaps,
    Checkpoints checkpoints) {
  /**
   * What the broker's small files say of a partition.
   *
   * @param highWatermark only after a clean stop, since a running broker's checkpoint is behind
   * @param firstDirty how far the cleaner has come. It is 0 if it never ran, and empty without its
   *     file.
   */
  public record Checkpoints(Optional<Long> highWatermark, Optional<Long> firstDirty) {
    static final Checkpoints NONE = new Checkpoints(Optional.empty(), Optional.empty());
  }

  /** The offset up to which consumers may read. */
  public long highWatermark() {
    return Math.max(start, Math.min(end, checkpoints.highWatermark().orElse(end)));
  }

  /**
   * Offsets that are missing between two segments, which compaction may or may not have removed.
   *
   * @param segment the name of the file that follows them
   * @param suggestsCompaction whether the other files make a missing segment unlikely
   */
  public record UnclearGap(long from, long to, String segment, boolean suggestsCompaction) {}
}
