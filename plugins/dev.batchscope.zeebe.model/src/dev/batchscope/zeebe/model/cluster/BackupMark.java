package dev.batchscope.zeebe.model.cluster;

import dev.batchscope.core.model.Case;
import dev.batchscope.zeebe.read.dump.BackupDump;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * A checkpoint that {@code /actuator/backupRuntime/state} names.
 *
 * @param firstPosition that of the first checkpoint, where it ends a range of backups
 */
public record BackupMark(
    String kind, int partition, long checkpoint, OptionalLong firstPosition, long position) {
  /** Every broker gives the same answer, so equal marks count once. */
  public static List<BackupMark> in(Case opened) {
    return opened.sources(BackupDump.class).stream()
        .flatMap(dump -> dump.marks().stream())
        .distinct()
        .map(
            mark ->
                new BackupMark(
                    mark.kind(),
                    mark.partition(),
                    mark.checkpoint(),
                    LongStream.of(mark.firstPosition()).filter(first -> first >= 0).findFirst(),
                    mark.position()))
        .toList();
  }
}
