package dev.batchscope.zeebe.read.export;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.input.DamageNotes;
import dev.batchscope.core.input.DistinctNames;
import dev.batchscope.core.input.Format;
import dev.batchscope.core.input.InputFile;
import dev.batchscope.core.input.Intake;
import dev.batchscope.core.input.JsonFile;
import dev.batchscope.core.model.Damage;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Log;
import dev.batchscope.zeebe.read.log.PartitionId;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.release.BrokerVersion;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Reads records that an exporter or zdb wrote as JSON. Their sizes are estimates. */
@Component
public final class ExportFormat implements Format {

  private static final String PROBE = "probe";

  private record Found(int partition, String path, Index index, List<InputFile> files) {}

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
        intake.unclaimed().stream().filter(file -> holdsRecords(file, intake)).toList();
    files.forEach(intake::claim);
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
          ZeebeLog.fromExport(
              taken.contains(name) ? "export/" + name : name,
              one.partition(),
              one.index(),
              one.files()));
    }
  }

  private static boolean holdsRecords(InputFile file, Intake intake) {
    JsonFile.Probe probe = ExportFile.probe(file, JsonFile.START_BYTES, intake.progress());
    if (!probe.found()) {
      probe.fault().ifPresent(reason -> intake.suspect(file, reason));
    }
    return probe.found() || (probe.unfinished() && holdsRecordsFurtherOn(file, intake));
  }

  /** A broker's log may print its first record late. The answer is cached, as all of it is read. */
  private static boolean holdsRecordsFurtherOn(InputFile file, Intake intake) {
    try (Index answer =
        intake
            .cache()
            .index(
                "zeebe export probe",
                List.of(file),
                index -> {
                  intake.progress().begin("Searching " + file.name());
                  JsonFile.Probe probe = ExportFile.probe(file, Long.MAX_VALUE, intake.progress());
                  index.note(
                      PROBE, List.of(Boolean.toString(probe.found()), probe.fault().orElse("")));
                })) {
      List<String> note = answer.note(PROBE);
      if (!note.get(1).isEmpty()) {
        intake.suspect(file, note.get(1));
      }
      return Boolean.parseBoolean(note.get(0));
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
                "zeebe export " + files.size(),
                files,
                index -> SortedExport.build(index, files, intake))) {
      List<Damage> damage = DamageNotes.read(sorted, files);
      List<InputFile> readable = JsonFile.withoutRefused(files, damage, intake);
      if (readable.size() < files.size()) {
        if (!readable.isEmpty()) {
          open(readable, intake, found);
        }
        return;
      }
      if (files.size() > 1 && SortedExport.mixesLogs(sorted)) {
        files.forEach(file -> open(List.of(file), intake, found));
        return;
      }
      damage.forEach(intake::add);
      intake.account(DiskUse.Purpose.RECORDS, files.stream().mapToLong(InputFile::size).sum());
      long conflicts = SortedExport.conflicts(sorted);
      if (conflicts > 0) {
        intake.add(
            new Damage(
                Damage.Type.MIXED_SOURCES,
                files.get(0).name(),
                -1,
                "Different records share a position "
                    + Words.count(conflicts, "time")
                    + ", as when the exports of two clusters are mixed. All are counted, as one log. Save each cluster's records in a file of its own."));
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
                    writer -> {
                      new BatchAssembly(sorted).build(writer, from, to, intake);
                      if (SortedExport.assumesVersion(sorted, partition)) {
                        writer.note(
                            ZeebeLog.VERSION_ASSUMED,
                            List.of(BrokerVersion.NEWEST_KNOWN.toString()));
                      }
                    });
        found.add(
            new Found(
                partition >= 0 ? partition : PartitionId.byKeys(index, intake.progress()),
                files.size() == 1 ? files.get(0).name() : files.get(0).folderName(),
                index,
                files));
      }
    }
  }
}
