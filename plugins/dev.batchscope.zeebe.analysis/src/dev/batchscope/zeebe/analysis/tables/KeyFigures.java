package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.rule.MissingDataException;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.zeebe.analysis.query.explain.EntityLists;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.exporter.Exporter;
import dev.batchscope.zeebe.model.exporter.Exporters;
import dev.batchscope.zeebe.model.instance.IncidentGroup;
import dev.batchscope.zeebe.model.instance.Incidents;
import dev.batchscope.zeebe.model.instance.WaitingPlaces;
import dev.batchscope.zeebe.model.job.JobGroup;
import dev.batchscope.zeebe.model.job.Jobs;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.osgi.service.component.annotations.Component;

/** Counts what is live, and says how far the slowest exporter is behind. */
@Component
public final class KeyFigures implements TableAnalyzer {
  @Override
  public String id() {
    return "key-figures";
  }

  @Override
  public int rank() {
    return 1;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<Partition> partitions = Partition.all(opened, progress);
    List<PartitionGroup> groups = PartitionGroup.all(opened, progress);
    Result.Builder result = Result.builder();
    if (partitions.isEmpty()) {
      return result.build();
    }
    result.add(
        count(
            EntityLists.INSTANCES,
            "Instances",
            "live",
            "instances-waiting",
            partitions,
            WaitingPlaces.KNOWN.gap(),
            () ->
                groups.stream()
                    .flatMap(group -> WaitingPlaces.of(group).instances().values().stream())
                    .mapToLong(live -> live)
                    .sum()));
    result.add(
        count(
            EntityLists.INCIDENTS,
            "Incidents",
            "open",
            "open-incidents",
            partitions,
            Incidents.KNOWN.gap(),
            () ->
                groups.stream()
                    .flatMap(group -> Incidents.of(group).groups().stream())
                    .mapToLong(IncidentGroup::count)
                    .sum()));
    result.add(
        count(
            EntityLists.JOBS,
            "Jobs",
            "live",
            "",
            partitions,
            Jobs::gapIn,
            () ->
                partitions.stream()
                    .flatMap(one -> Jobs.of(one).groups().stream())
                    .mapToLong(JobGroup::count)
                    .sum()));
    Optional<Exporter> slowest =
        partitions.stream()
            .flatMap(one -> Exporters.of(one).all().stream())
            .max(Comparator.comparingLong(Exporter::lag));
    slowest.ifPresent(
        exporter ->
            result.add(
                new KeyFigure(
                    "exporterLag",
                    "Exporter",
                    new Value.Whole(exporter.lag()),
                    Unit.COUNT,
                    false,
                    "behind",
                    "exporter-lag",
                    new Ref.ToTable("exporters"))));
    return result.build();
  }

  /** Where the inputs may lack some, none is not a count. */
  private static KeyFigure count(
      String list,
      String label,
      String remark,
      String check,
      List<Partition> partitions,
      Function<Partition, Optional<String>> gap,
      LongSupplier counter) {
    boolean isPartial =
        partitions.stream().anyMatch(one -> EntityLists.gapIn(one, gap).isPresent());
    Value count;
    try {
      long found = counter.getAsLong();
      count = isPartial && found == 0 ? Value.nil() : new Value.Whole(found);
    } catch (MissingDataException unknownShape) {
      count = Value.nil();
    }
    return new KeyFigure(
        list, label, count, Unit.COUNT, isPartial, remark, check, new Ref.ToListing(list, "", ""));
  }
}
