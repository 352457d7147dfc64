package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.exporter.Exporter;
import dev.batchscope.zeebe.model.exporter.Exporters;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Lists the exporters of every state, with how far each is behind. */
@Component
public final class ExporterTable implements TableAnalyzer {
  @Override
  public String id() {
    return "exporters";
  }

  @Override
  public int rank() {
    return 16;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<Exporter> all =
        Partition.all(opened, progress).stream()
            .flatMap(partition -> Exporters.of(partition).all().stream())
            .toList();
    return Result.builder().addUnlessEmpty(of(all)).build();
  }

  public static Table of(List<Exporter> exporters) {
    return TableCut.heaviest(
        new TableOf<Exporter>("exporters", "Exporters")
            .text("partition", "Partition", Exporter::partition)
            .text("exporter", "Exporter", Exporter::id)
            .position("position", "Position", Exporter::position)
            .leadingTo(
                exporter ->
                    exporter.retainedBytes().isPresent() && !exporter.isBehindLonger()
                        ? new Ref.ToRecord(exporter.partition(), Math.max(1, exporter.position()))
                        : Ref.NONE)
            .count("lag", "Records behind", Exporter::lag)
            .wholeIfKnown(
                "retainedBytes", "Log not yet exported", Unit.BYTES, Exporter::retainedBytes),
        exporters,
        Exporter::lag,
        "that are furthest behind");
  }
}
