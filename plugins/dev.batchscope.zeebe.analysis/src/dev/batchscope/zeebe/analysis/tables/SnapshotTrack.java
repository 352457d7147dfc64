package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Track;
import dev.batchscope.core.browse.TrackProvider;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.model.Coverage;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.cluster.Checkpoints;
import java.util.List;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Marks on the timeline the moments of the states and of the backups. */
@Component
public final class SnapshotTrack implements TrackProvider {
  @Override
  public List<Track> tracks(Case opened, Excerpt excerpt, Options options, Progress progress) {
    List<Partition> partitions =
        excerpt.logs().stream()
            .flatMap(log -> Partition.of(opened, log, progress).stream())
            .filter(one -> one.log().isPresent())
            .toList();
    return partitions.isEmpty()
        ? List.of()
        : List.of(
            Track.ofFlags(
                "snapshots",
                "States (S) and checkpoints of backups (B)",
                partitions.stream()
                    .flatMap(SnapshotTrack::flagsOf)
                    .filter(flag -> excerpt.times().contains((long) flag.from()))
                    .toList(),
                "No state and no backup is of this time."));
  }

  private static Stream<Chart.Flag> flagsOf(Partition partition) {
    Coverage coverage = partition.coverage();
    return Stream.concat(
        coverage.stateTime().stream()
            .mapToObj(
                time ->
                    flag(
                        time,
                        "S",
                        "The newest state of " + partition.name() + " is of this moment.",
                        partition.toRecord(coverage.statePosition()))),
        Checkpoints.of(partition).backups().stream()
            .map(
                one ->
                    flag(
                        one.time(),
                        "B",
                        "Checkpoint " + one.id() + " of " + partition.name(),
                        partition.toRecord(one.position()))));
  }

  private static Chart.Flag flag(long time, String label, String text, Ref ref) {
    return new Chart.Flag((double) time, (double) time, label, text, Severity.INFO, ref);
  }
}
