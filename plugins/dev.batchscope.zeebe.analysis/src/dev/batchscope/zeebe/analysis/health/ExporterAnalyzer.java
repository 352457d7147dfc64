package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.dump.PartitionsDump;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.osgi.service.component.annotations.Component;

/** Finds the exporter that holds back compaction, and what the log retains for it. */
@Component(service = Analyzer.class)
public final class ExporterAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "exporter-lag";
  private static final long LEAST_LAG = 1_000;
  private static final long HUGE_LAG = 1_000_000;
  private static final long WARN_MILLIS = 60_000;

  /** The time and the bytes are -1 without a log. */
  private record Exporter(
      PartitionView partition,
      String id,
      long position,
      long lag,
      long lagMillis,
      long retainedBytes) {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 16;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Needs.state(opened, ID);
    List<Exporter> all = new ArrayList<>();
    for (PartitionView partition : PartitionView.all(opened)) {
      List<Exporter> own = new ArrayList<>();
      partition.forEach(
          "EXPORTER",
          progress,
          row ->
              own.add(
                  measure(
                      partition,
                      row.key().get("exporterId").text(),
                      row.storedValue().get("exporterPosition").number())));
      own.stream()
          .max(Comparator.comparingLong(Exporter::lag))
          .filter(
              last ->
                  last.lag() >= HUGE_LAG
                      || (last.lag() >= LEAST_LAG
                          && (last.lagMillis() >= WARN_MILLIS || last.lagMillis() < 0)))
          .ifPresent(last -> result.add(finding(last, own)));
      all.addAll(own);
    }

    for (PartitionsDump dump : opened.dumps(PartitionsDump.class)) {
      dump.partitions().stream()
          .filter(status -> status.exporterPhase().endsWith("PAUSED"))
          .findFirst()
          .ifPresent(
              status ->
                  result.add(
                      Finding.of(
                              ID,
                              Severity.WARNING,
                              "Exporting of partition "
                                  + status.partition()
                                  + " is "
                                  + status.exporterPhase()
                                  + " on "
                                  + dump.node()
                                  + ".")
                          .explanation(
                              "The log cannot be compacted while exporting is paused, as it is during a backup.")
                          .remedy("Resume exporting, unless a backup is running.")
                          .threshold("Any paused exporter phase.")
                          .evidence("The dump", new Ref.ToFile(dump.name(), -1))
                          .build()));
    }
    return result.addUnlessEmpty(table(all)).build();
  }

  private static Exporter measure(PartitionView partition, String id, long position) {
    long lag =
        Math.max(
            0, partition.store().orElseThrow().lastProcessedPosition() - Math.max(0, position));
    return partition
        .log()
        .map(Log::records)
        .map(
            records -> {
              long first = Math.min(records.count() - 1, records.rowAtOrBefore(position) + 1);
              long bytes =
                  LongStream.range(records.rowAtOrBefore(position) + 1, records.count())
                      .map(records::bytes)
                      .sum();
              return new Exporter(
                  partition,
                  id,
                  position,
                  lag,
                  partition.stateTime() < 0
                      ? -1
                      : Math.max(0, partition.stateTime() - records.time(first)),
                  bytes);
            })
        .orElse(new Exporter(partition, id, position, lag, -1, -1));
  }

  private static Table table(List<Exporter> exporters) {
    return new TableOf<Exporter>("exporters", "Exporters")
        .text("partition", "Partition", one -> one.partition().name())
        .text("exporter", "Exporter", Exporter::id)
        .position("position", "Position", Exporter::position)
        .count("lag", "Records behind", Exporter::lag)
        .column(
            "retainedBytes",
            "Log after it",
            Unit.BYTES,
            one -> one.retainedBytes() < 0 ? Value.nil() : new Value.Whole(one.retainedBytes()))
        .of(exporters);
  }

  private static Finding finding(Exporter last, List<Exporter> all) {
    return Finding.of(
            ID,
            Severity.WARNING,
            "Exporter '"
                + last.id()
                + "' is "
                + Words.count(last.lag(), "record")
                + " behind on "
                + last.partition().name()
                + (last.retainedBytes() < 0
                    ? "."
                    : ", and retains "
                        + Bytes.rounded(last.retainedBytes())
                        + " of the opened log."))
        .explanation(
            "The log is compacted only up to the lowest exporter position, even that of an exporter that is disabled or paused, or that never acknowledges.")
        .remedy(
            "Repair or resume this exporter, or remove it from the configuration and restart the broker.")
        .threshold(
            Words.number(LEAST_LAG)
                + " records and, where the log tells, "
                + Words.duration(WARN_MILLIS)
                + " behind; or "
                + Words.number(HUGE_LAG)
                + " records.")
        .evidence("Its position", last.partition().toFamily("EXPORTER"))
        .table(table(all))
        .build();
  }
}
