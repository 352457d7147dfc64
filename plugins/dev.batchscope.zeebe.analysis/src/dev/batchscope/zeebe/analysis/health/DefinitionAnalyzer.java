package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.engine.step.DeploymentStep;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.record.Names;
import dev.batchscope.zeebe.record.RecordFrame;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ObjLongConsumer;
import org.osgi.service.component.annotations.Component;

/** Compares the process versions of partitions, and finds distributions that do not finish. */
@Component(service = Analyzer.class)
public final class DefinitionAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "definition-mismatch";
  private static final long PATIENCE_MILLIS = 60_000;
  private static final int MOST_LISTED = 50;

  /** {@code time} is -1 when it comes from the state. */
  private record Latest(long version, String checksum, long time) {}

  private record Delivery(long key, long target) {}

  private record Pending(String partition, Delivery delivery, long since, Ref place) {}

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
        all.stream()
            .filter(
                partition ->
                    partition.store().isPresent()
                        || partition.log().orElseThrow().records().position(0) == 1)
            .toList();
    if (known.size() < 2) {
      result.notChecked(
          ID, "Comparing process versions takes two partitions. Ask for the snapshots of all.");
    } else {
      mismatch(known, progress).ifPresent(result::add);
    }
    List<Pending> stuck =
        all.stream()
            .flatMap(
                partition ->
                    pending(partition, progress).stream()
                        .filter(
                            one ->
                                one.since() >= 0
                                    && partition.endTime() - one.since() >= PATIENCE_MILLIS))
            .toList();
    stuck.stream()
        .findFirst()
        .ifPresent(
            head ->
                result.add(
                    Finding.of(
                            ID,
                            Severity.ERROR,
                            "Distribution "
                                + head.delivery().key()
                                + " from "
                                + head.partition()
                                + " has not reached partition "
                                + head.delivery().target()
                                + "; "
                                + Words.count(stuck.size(), "delivery")
                                + " in all are waiting.")
                        .explanation(
                            "A partition that does not acknowledge a deployment keeps running the old version. Where distributions share a queue, its head blocks all that follow.")
                        .remedy(
                            "Check that the target partition has a leader and is processing. A leader change on the sender sends again.")
                        .threshold(
                            "No acknowledgement for " + Words.duration(PATIENCE_MILLIS) + ".")
                        .evidence("The head of the queue", head.place())
                        .table(
                            new TableOf<Pending>("distributions", "Waiting deliveries")
                                .text("partition", "From", Pending::partition)
                                .position("target", "To", one -> one.delivery().target())
                                .key("key", "Key", one -> one.delivery().key())
                                .time("since", "Since (UTC), or before", Pending::since)
                                .leadingTo(Pending::place)
                                .of(stuck.stream().limit(MOST_LISTED).toList()))
                        .build()));
    return result.build();
  }

  /** For each process, its latest version on each partition. */
  private static Map<String, Map<String, Latest>> versions(
      List<PartitionView> partitions, Progress progress) {
    Map<String, Map<String, Latest>> byProcess = new TreeMap<>();
    partitions.forEach(
        partition ->
            latest(partition, progress)
                .forEach(
                    (process, latest) ->
                        byProcess
                            .computeIfAbsent(process, unused -> new HashMap<>())
                            .put(partition.name(), latest)));
    // After a deletion, snapshots of different ages rightly differ.
    for (ZeebeLog log :
        partitions.stream().flatMap(partition -> partition.log().stream()).toList()) {
      log.records()
          .rowsOf(kind -> kind.is("PROCESS", "DELETED"), progress)
          .mapToObj(log.details()::process)
          .forEach(byProcess::remove);
    }
    return byProcess;
  }

  private static Optional<Finding> mismatch(List<PartitionView> partitions, Progress progress) {
    Map<String, Map<String, Latest>> byProcess = versions(partitions, progress);
    // Files are copied one after another, so what came after the earliest end proves nothing.
    long settled =
        partitions.stream()
                .mapToLong(PartitionView::endTime)
                .filter(time -> time >= 0)
                .min()
                .orElse(Long.MAX_VALUE)
            - PATIENCE_MILLIS;
    BiFunction<Map<String, Latest>, PartitionView, String> cell =
        (all, partition) ->
            Optional.ofNullable(all.get(partition.name()))
                .map(latest -> "version " + latest.version() + ", " + latest.checksum())
                .orElse("absent");
    List<Map.Entry<String, Map<String, Latest>>> differing =
        byProcess.entrySet().stream()
            .filter(
                process ->
                    partitions.stream()
                                .map(partition -> cell.apply(process.getValue(), partition))
                                .distinct()
                                .count()
                            > 1
                        && process.getValue().values().stream()
                            .allMatch(latest -> latest.time() < settled))
            .toList();
    TableOf<Map.Entry<String, Map<String, Latest>>> columns =
        new TableOf<Map.Entry<String, Map<String, Latest>>>(
                "versions", "Latest version and checksum")
            .text("process", "Process", Map.Entry::getKey);
    partitions.forEach(
        partition ->
            columns.text(
                partition.name(),
                partition.name(),
                process -> cell.apply(process.getValue(), partition)));
    return differing.stream()
        .findFirst()
        .map(
            first ->
                Finding.of(
                        ID,
                        Severity.ERROR,
                        "The partitions disagree on the latest version of "
                            + Words.count(differing.size(), "process")
                            + ", the first '"
                            + first.getKey()
                            + "'.")
                    .explanation(
                        "New instances run other logic depending on the partition that they land on, with no warning. Snapshots of different ages can also differ.")
                    .remedy(
                        "Find the distribution that is stuck on the deployment partition, then deploy the process again.")
                    .threshold("Any difference older than " + Words.duration(PATIENCE_MILLIS) + ".")
                    .table(columns.of(differing.stream().limit(MOST_LISTED).toList()))
                    .build());
  }

  private static Map<String, Latest> latest(PartitionView partition, Progress progress) {
    Map<String, Latest> all = new HashMap<>();
    ObjLongConsumer<Value> offer =
        (process, time) -> {
          Value checksum =
              process.get("checksum").isNil()
                  ? DeploymentStep.checksum(process)
                  : process.get("checksum");
          String digits =
              checksum instanceof Value.Binary binary
                  ? Words.shortened(HexFormat.of().formatHex(binary.toArray()), 13)
                  : "";
          all.merge(
              process.get("bpmnProcessId").text(),
              new Latest(process.get("version").number(), digits, time),
              (old, next) ->
                  next.version() > old.version()
                          || (next.version() == old.version() && old.time() < 0)
                      ? next
                      : old);
        };
    partition.forEach("PROCESS_CACHE", progress, row -> offer.accept(row.storedValue(), -1));
    partition
        .rowsOf(
            kind -> kind.is("PROCESS", "CREATED") || kind.is("DEPLOYMENT", "DISTRIBUTED"), progress)
        .mapToObj(row -> partition.log().orElseThrow().frame(row))
        .forEach(
            frame -> {
              Value value = frame.value();
              (value.get("processesMetadata").isNil()
                      ? List.of(value)
                      : value.get("processesMetadata").values())
                  .forEach(process -> offer.accept(process, frame.timestamp()));
            });
    return all;
  }

  private static Collection<Pending> pending(PartitionView partition, Progress progress) {
    Map<Delivery, Pending> open = new LinkedHashMap<>();
    for (String family : List.of("PENDING_DEPLOYMENT", "PENDING_DISTRIBUTION")) {
      partition.forEach(
          family,
          progress,
          row -> {
            var delivery =
                new Delivery(
                    row.key().values().stream().findFirst().map(Value::number).orElse(-1L),
                    row.key().get("partitionId").number());
            open.put(
                delivery,
                new Pending(
                    partition.name(), delivery, partition.stateTime(), partition.toFamily(family)));
          });
    }
    partition
        .rowsOf(
            kind ->
                kind.role().equals(Names.EVENT)
                    && kind.type().endsWith("_DISTRIBUTION")
                    && Set.of("DISTRIBUTING", "ENQUEUED", "ACKNOWLEDGED", "COMPLETED")
                        .contains(kind.intent()),
            progress)
        .forEach(
            row -> {
              ZeebeLog log = partition.log().orElseThrow();
              RecordFrame frame = log.frame(row);
              var delivery = new Delivery(frame.key(), frame.value().get("partitionId").number());
              if (Set.of("ACKNOWLEDGED", "COMPLETED")
                  .contains(Names.kind(frame.kindCode(), frame.brokerVersion()).intent())) {
                open.remove(delivery);
              } else {
                open.put(
                    delivery,
                    new Pending(
                        partition.name(),
                        delivery,
                        frame.timestamp(),
                        log.refTo(frame.position())));
              }
            });
    return open.values();
  }
}
