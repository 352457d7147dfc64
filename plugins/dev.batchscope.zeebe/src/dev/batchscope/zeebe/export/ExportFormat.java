package dev.batchscope.zeebe.export;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Fact;
import dev.batchscope.core.model.Log;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Reads records that an exporter or zdb wrote as JSON. Their sizes are estimates. */
@Component
public final class ExportFormat implements Format {
  /** Raise it whenever the same files would give another index. */
  private static final int VERSION = 3;

  private record Found(int partition, String path, Index index, List<Fact> facts) {}

  @Override
  public String lookedFor() {
    return "exported Zeebe records as JSON, or the output of zdb log print";
  }

  @Override
  public int rank() {
    return 40;
  }

  @Override
  public void read(Intake intake) {
    List<InputFile> files =
        intake.unclaimed().stream()
            .filter(file -> ExportWalker.holdsRecords(file, intake.progress()))
            .toList();
    files.forEach(intake::claim);
    intake.account(DiskUse.Purpose.RECORDS, files.stream().mapToLong(InputFile::size).sum());
    List<Found> found = new ArrayList<>();
    try {
      files.stream()
          .collect(
              Collectors.groupingBy(InputFile::folder, LinkedHashMap::new, Collectors.toList()))
          .values()
          .forEach(together -> open(together, intake, found));
    } catch (RuntimeException failure) {
      found.forEach(one -> one.index().close());
      throw failure;
    }
    Set<String> taken = intake.logs().stream().map(Log::name).collect(Collectors.toSet());
    Map<Found, String> names =
        DistinctNames.of(found, one -> ZeebeLog.nameOf(one.partition()), Found::path);
    for (Found one : found) {
      String name = requireNonNull(names.get(one));
      intake.add(
          new ZeebeLog(
              taken.contains(name) ? "export/" + name : name,
              one.partition(),
              one.index(),
              List.of(),
              one.facts(),
              Optional.empty()));
    }
  }

  /**
   * The files of a folder are one export, such as one for each index, unless they contradict each
   * other.
   */
  private static void open(List<InputFile> files, Intake intake, List<Found> found) {
    try (Index sorted =
        intake
            .cache()
            .index(
                "zeebe export " + VERSION + " " + files.size(),
                files,
                index -> SortedExport.build(index, files, intake))) {
      long conflicts = SortedExport.conflicts(sorted);
      if (files.size() > 1 && (conflicts > 0 || SortedExport.mixesPartitions(sorted))) {
        files.forEach(file -> open(List.of(file), intake, found));
        return;
      }
      DamageNotes.read(sorted, files).forEach(intake::add);
      if (conflicts > 0) {
        intake.add(
            new Damage(
                Damage.Type.CORRUPT_ENTRY,
                files.get(0).name(),
                -1,
                "Different records share a position "
                    + Words.count(conflicts, "time")
                    + ", as when two logs are mixed. All are counted."));
      }
      ColumnReader partitions = sorted.reader(SortedExport.PARTITION);
      for (long first = 0, end; first < sorted.rows(SortedExport.LAYOUT); first = end) {
        int partition = partitions.getInt(first);
        long from = first;
        long to = partitions.floor(partition) + 1;
        end = to;
        Index index =
            intake
                .cache()
                .index(
                    "zeebe export " + intake.payloadFloor() + " " + partition,
                    sorted,
                    writer -> new BatchAssembly(sorted).build(writer, from, to, intake));
        found.add(
            new Found(
                partition >= 0 ? partition : ZeebeLog.partitionByKeys(index, intake.progress()),
                files.size() == 1 ? files.get(0).name() : files.get(0).folderName(),
                index,
                List.of(new Fact("Sizes and batches", "Estimates, rebuilt from exported JSON"))));
      }
    }
  }
}
