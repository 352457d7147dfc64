package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.FilterTerm;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.TimeSlices;
import dev.batchscope.zeebe.model.usage.Breakdown;
import dev.batchscope.zeebe.model.usage.Breakdowns;
import dev.batchscope.zeebe.model.usage.ProcessVersion;
import dev.batchscope.zeebe.model.usage.Usage;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.osgi.service.component.annotations.Component;

/** Bytes by process, element, job type, variable, resource and instance, in log and state. */
@Component
public final class UsageTables implements TableAnalyzer {
  private static final int MAX_CHARTED = 5;

  @Override
  public String id() {
    return "usage";
  }

  @Override
  public int rank() {
    return 12;
  }

  @Override
  public Topic topic() {
    return Topic.SIZES;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Breakdowns all = Breakdowns.of(opened, progress);
    String perGroup =
        PartitionGroup.all(opened, progress).size() > 1 ? " of each partition group" : "";
    Result.Builder result =
        Result.builder()
            .addUnlessEmpty(
                table(
                    "byProcess",
                    "Process",
                    all.processes(),
                    "Commands such as deployments, job completions and messages name no process. Of the state, definitions, elements, variables, jobs and incidents count."))
            .addUnlessEmpty(table("byElement", "Element", all.elements(), ""))
            .addUnlessEmpty(
                table(
                    "byJobType",
                    "Job type",
                    all.jobTypes(),
                    "Job records and activations that name the type."))
            .addUnlessEmpty(
                table(
                    "byVariable",
                    "Variable",
                    all.variables(),
                    "The variable's own records and rows, and its large copies inside others."))
            .addUnlessEmpty(
                table("byResource", "Resource", all.resources(), "Every copy of the file."))
            .addUnlessEmpty(
                table(
                    "byInstance",
                    "Instance",
                    all.instances(),
                    "The " + Breakdowns.MAX_INSTANCES + " largest" + perGroup + " at most."))
            .addUnlessEmpty(versions(all.versions()));
    List<Usage> charted =
        all.processes().largest(MAX_CHARTED).stream()
            .filter(usage -> usage.logBytes() > 0)
            .toList();
    return (charted.isEmpty() ? result : result.add(chart(charted, all.slices()))).build();
  }

  private static Table table(String id, String noun, Breakdown breakdown, String note) {
    TableOf<Usage> columns =
        new TableOf<Usage>(id, "Bytes by " + noun.toLowerCase(Locale.ROOT))
            .text("name", noun, Usage::name)
            .bytes("logBytes", "In logs", Usage::logBytes)
            .summed()
            .bytes("stateBytes", "In state", Usage::stateBytes)
            .summed()
            .leadingTo(
                usage ->
                    recordsOf(StringUtils.uncapitalize(id.substring("by".length())), usage.name()))
            .column(
                "logBytesOverTime",
                "Over time",
                Unit.TREND,
                usage -> TimeSlices.trend(usage.overTime()));
    Table table =
        TableCut.noted(
            note,
            TableCut.first(
                columns, breakdown.largest(TableCut.MAX_ROWS), breakdown.size(), "largest"));
    return breakdown.size() > Breakdown.MAX_NAMES
        ? table.withNote(
            table.note()
                + " Names after the first "
                + Words.number(Breakdown.MAX_NAMES)
                + " are summed up as "
                + Breakdown.OTHERS
                + ".")
        : table;
  }

  /**
   * An element's name begins with its process, and an instance's may end with its partition group.
   */
  private static Ref recordsOf(String dimension, String name) {
    if (dimension.equals(Subjects.INSTANCE)) {
      return new Ref.ToEntity(Long.parseLong(StringUtils.substringBefore(name, " ")));
    }
    if (name.equals(Breakdowns.NO_PROCESS) || name.equals(Breakdown.OTHERS)) {
      return Ref.NONE;
    }
    return dimension.equals(Subjects.ELEMENT)
        ? new Ref.ToListing(
            Ref.ToListing.RECORDS,
            new FilterTerm(Subjects.PROCESS, StringUtils.substringBefore(name, " / ")).text()
                + " "
                + new FilterTerm(dimension, StringUtils.substringAfter(name, " / ")).text(),
            "bytes")
        : new FilterTerm(dimension, name).toRecords();
  }

  private static Table versions(List<ProcessVersion> versions) {
    List<ProcessVersion> sorted =
        versions.stream()
            .sorted(
                Comparator.comparing(ProcessVersion::process)
                    .thenComparingLong(version -> -version.number()))
            .toList();
    List<ProcessVersion> idle = sorted.stream().filter(ProcessVersion::isIdle).toList();
    TableOf<ProcessVersion> columns =
        new TableOf<ProcessVersion>("processVersions", "Process versions")
            .text("process", "Process", ProcessVersion::process)
            .count("version", "Version", ProcessVersion::number)
            .key("key", "Key", ProcessVersion::key)
            .bytes("resourceBytes", "File", ProcessVersion::fileBytes)
            .bytes("stateBytes", "In state", ProcessVersion::stateBytes)
            .summed()
            .wholeIfKnown(
                "liveInstances", "Live instances", Unit.COUNT, ProcessVersion::liveInstances);
    return TableCut.noted(
        sorted.stream().allMatch(version -> version.liveInstances().isEmpty())
            ? "Live instances are counted in the state, and none holds these versions."
            : "Without a live instance in the opened states: "
                + Words.count(idle.size(), "version")
                + ", taking "
                + Bytes.rounded(idle.stream().mapToLong(ProcessVersion::stateBytes).sum())
                + ". Partitions that were not opened may have some.",
        TableCut.heaviest(
            columns,
            sorted,
            version -> Math.max(version.stateBytes(), version.fileBytes()),
            "largest"));
  }

  private static Chart chart(List<Usage> processes, TimeSlices slices) {
    return new Chart(
        "byProcess",
        "Bytes written by process",
        "",
        new Chart.Axis("Time (UTC)", Unit.TIME, false),
        new Chart.Axis(
            "Stored in each " + Words.duration((double) slices.sliceMillis()), Unit.BYTES, false),
        processes.stream()
            .map(
                usage ->
                    new Chart.Series(
                        usage.name(), Chart.Shape.LINE, slices.points(usage.overTime())))
            .toList(),
        List.of());
  }
}
