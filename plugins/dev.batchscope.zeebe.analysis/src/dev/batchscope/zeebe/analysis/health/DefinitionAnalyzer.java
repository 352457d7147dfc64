package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.engine.step.DeploymentStep;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Compares the process versions of partitions, and finds distributions that do not finish. */
@Component(service = Analyzer.class)
public final class DefinitionAnalyzer implements ZeebeAnalyzer {
  static final String ID = "definition-mismatch";
  static final long PATIENCE_MILLIS = 60_000;
  private static final int MOST_LISTED = 50;

  /** {@code time} is -1 when it comes from the state. */
  private record Latest(long version, String checksum, long time) {}

  /** A process, and its latest version on each partition that has it. */
  private record Versions(String name, Map<String, Latest> byPartition) {
    String on(PartitionView partition) {
      Latest latest = byPartition.get(partition.name());
      return latest == null ? "absent" : "version " + latest.version() + ", " + latest.checksum();
    }
  }

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 17;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<PartitionView> all = PartitionView.all(opened);
    Result.Builder result = Result.builder();
    List<PartitionView> known =
        all.stream().filter(partition -> !partition.lacksHistory()).toList();
    if (known.size() < 2) {
      result.notChecked(
          ID, "Comparing process versions takes two partitions. Ask for the snapshots of all.");
    } else if (repeatsAPartition(opened.logs(ZeebeLog.class))) {
      result.notChecked(
          ID,
          "Several unrelated logs have one partition id, so they may be of different clusters. Open one cluster at a time.");
    } else {
      mismatch(known, progress).ifPresent(result::add);
      all.stream()
          .filter(PartitionView::lacksHistory)
          .forEach(
              partition ->
                  result.notChecked(
                      ID,
                      "The process versions of "
                          + partition.name()
                          + " are not known. Ask for its snapshot, with all segments after it."));
    }
    Deliveries.stuckIn(all, progress).ifPresent(result::add);
    return result.build();
  }

  private static boolean repeatsAPartition(List<ZeebeLog> logs) {
    int[] ids = logs.stream().mapToInt(ZeebeLog::partition).filter(id -> id > 0).toArray();
    return IntStream.of(ids).distinct().count() < ids.length;
  }

  private static Collection<Versions> definitions(
      List<PartitionView> partitions, Progress progress) {
    Map<String, Versions> byName = new TreeMap<>();
    for (PartitionView partition : partitions) {
      latest(partition, progress)
          .forEach(
              (name, latest) ->
                  byName
                      .computeIfAbsent(name, unused -> new Versions(name, new HashMap<>()))
                      .byPartition()
                      .put(partition.name(), latest));
    }
    // After a deletion, snapshots of different ages rightly differ.
    for (PartitionView partition : partitions) {
      partition
          .rowsOf(kind -> kind.is("PROCESS", "DELETED"), progress)
          .mapToObj(row -> partition.log().orElseThrow().frame(row).value())
          .forEach(process -> byName.remove(nameOf(process, process.get("tenantId"))));
    }
    return byName.values();
  }

  /** Each tenant counts its own versions. */
  private static String nameOf(Value process, Value tenant) {
    String id = process.get("bpmnProcessId").text();
    return tenant.text().isEmpty() || tenant.text().equals("<default>")
        ? id
        : id + " (tenant " + tenant.text() + ")";
  }

  private static Optional<Finding> mismatch(List<PartitionView> partitions, Progress progress) {
    // Files are copied one after another, so what came after the earliest end proves nothing.
    long settled =
        partitions.stream()
                .mapToLong(PartitionView::endTime)
                .filter(time -> time >= 0)
                .min()
                .orElse(Long.MAX_VALUE)
            - PATIENCE_MILLIS;
    List<Versions> differing =
        definitions(partitions, progress).stream()
            .filter(process -> partitions.stream().map(process::on).distinct().count() > 1)
            .filter(
                process ->
                    process.byPartition().values().stream()
                        .allMatch(latest -> latest.time() < settled))
            .toList();
    if (differing.isEmpty()) {
      return Optional.empty();
    }
    TableOf<Versions> columns =
        new TableOf<Versions>("versions", "Latest version and checksum")
            .text("process", "Process", Versions::name);
    partitions.forEach(
        partition ->
            columns.text(partition.name(), partition.name(), process -> process.on(partition)));
    boolean dated = partitions.stream().allMatch(partition -> partition.log().isPresent());
    return Optional.of(
        Finding.of(
                ID,
                dated ? Severity.ERROR : Severity.WARNING,
                "The partitions disagree on the latest version of "
                    + Words.count(differing.size(), "process")
                    + ", the first '"
                    + differing.get(0).name()
                    + "'.")
            .explanation(
                "New instances run other logic depending on the partition that they land on, with no warning."
                    + (dated
                        ? ""
                        : " Snapshots of different ages can also differ, which their logs would rule out."))
            .remedy(
                "Find the distribution that is stuck on the deployment partition, then deploy the process again.")
            .threshold("Any difference older than " + Words.duration(PATIENCE_MILLIS) + ".")
            .table(columns.of(differing.stream().limit(MOST_LISTED).toList()))
            .build());
  }

  private static Map<String, Latest> latest(PartitionView partition, Progress progress) {
    Map<String, Latest> all = new HashMap<>();
    partition.forEach(
        "PROCESS_CACHE",
        progress,
        row -> offer(all, row.storedValue(), row.key().get("tenantId"), -1));
    partition
        .rowsOf(
            kind -> kind.is("PROCESS", "CREATED") || kind.is("DEPLOYMENT", "DISTRIBUTED"), progress)
        .mapToObj(row -> partition.log().orElseThrow().frame(row))
        .forEach(
            frame -> {
              Value value = frame.value();
              Value several = value.get("processesMetadata");
              for (Value process : several.isNil() ? List.of(value) : several.values()) {
                offer(all, process, process.get("tenantId"), frame.timestamp());
              }
            });
    return all;
  }

  /** Of equal versions, the one from the log is kept, because it has a time. */
  private static void offer(Map<String, Latest> all, Value process, Value tenant, long time) {
    Value checksum =
        process.get("checksum").isNil()
            ? DeploymentStep.checksum(process)
            : process.get("checksum");
    String digits =
        checksum instanceof Value.Binary binary
            ? Words.shortened(HexFormat.of().formatHex(binary.toArray()), 13)
            : "";
    all.merge(
        nameOf(process, tenant),
        new Latest(process.get("version").number(), digits, time),
        (old, next) ->
            next.version() > old.version() || (next.version() == old.version() && old.time() < 0)
                ? next
                : old);
  }
}
