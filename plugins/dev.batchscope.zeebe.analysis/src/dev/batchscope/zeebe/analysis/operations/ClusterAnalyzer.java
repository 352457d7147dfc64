package dev.batchscope.zeebe.analysis.operations;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.dump.ClusterDump;
import dev.batchscope.zeebe.dump.PartitionsDump;
import dev.batchscope.zeebe.journal.RaftConfiguration;
import dev.batchscope.zeebe.log.ZeebeLog;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Pending changes, and partitions with too few replicas or no leader. */
@Component(service = Analyzer.class)
public final class ClusterAnalyzer implements ZeebeAnalyzer {
  private static final String PENDING = "cluster-change-pending";
  private static final String REPLICATION = "under-replicated";

  /** A count is -1 when no input tells. */
  private record Health(int partition, long placed, long active, long running, long leaders) {}

  @Override
  public String id() {
    return REPLICATION;
  }

  @Override
  public int rank() {
    return 18;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    Optional<ClusterDump> cluster = opened.dumps(ClusterDump.class).stream().findFirst();
    cluster
        .filter(dump -> !dump.pendingSteps().isEmpty())
        .ifPresent(
            dump ->
                result.add(
                    pending(
                        "A cluster change has "
                            + Words.count(dump.pendingSteps().size(), "step")
                            + " to go after "
                            + dump.completedSteps()
                            + ", and is at "
                            + dump.pendingSteps().get(0)
                            + (dump.lastProgress().isEmpty()
                                ? "."
                                : "; its last progress was at " + dump.lastProgress() + "."),
                        new Ref.ToFile(dump.name(), -1))));
    opened.logs(ZeebeLog.class).stream()
        .filter(
            log ->
                log.configuration().filter(raft -> !raft.previousMembers().isEmpty()).isPresent())
        .forEach(
            log ->
                result.add(
                    pending(
                        "The raft configuration of "
                            + log.name()
                            + " is in the middle of a change of members.",
                        Ref.NONE)));
    if (cluster.isEmpty()) {
      result.notChecked(PENDING, "Ask for /actuator/cluster of a gateway (from 8.4).");
    }
    checkReplicas(opened, cluster, result);
    return result.build();
  }

  private static void checkReplicas(
      Case opened, Optional<ClusterDump> cluster, Result.Builder result) {
    List<PartitionsDump> brokers = opened.dumps(PartitionsDump.class);
    Set<Integer> ids = new TreeSet<>();
    cluster.ifPresent(dump -> dump.replicas().forEach(replica -> ids.add(replica.partition())));
    brokers.forEach(dump -> dump.partitions().forEach(status -> ids.add(status.partition())));
    opened.logs(ZeebeLog.class).stream()
        .filter(log -> log.configuration().isPresent())
        .forEach(log -> ids.add(log.partition()));
    List<Health> all = ids.stream().map(id -> healthOf(id, cluster, brokers, opened)).toList();
    long expectedDumps =
        cluster
            .map(
                dump ->
                    dump.replicas().stream().map(ClusterDump.Replica::broker).distinct().count())
            .orElse(all.stream().mapToLong(Health::placed).max().orElse(-1));
    boolean allBrokers = !brokers.isEmpty() && expectedDumps > 0 && brokers.size() >= expectedDumps;
    if (!allBrokers) {
      result.notChecked(
          REPLICATION,
          "Leaders were not checked. Ask for /actuator/partitions of every broker, with /actuator/cluster.");
    }
    shortfall(all, allBrokers).ifPresent(result::add);
    if (cluster.isPresent() || !brokers.isEmpty()) {
      result.addUnlessEmpty(table(all));
    }
  }

  private static Optional<Finding> shortfall(List<Health> all, boolean allBrokers) {
    long usual =
        all.stream()
            .collect(Collectors.groupingBy(Health::active, Collectors.counting()))
            .entrySet()
            .stream()
            .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .orElse(0L);
    List<Health> weak =
        all.stream()
            .filter(
                one ->
                    (one.active() >= 0 && one.active() < usual)
                        || (allBrokers && (one.leaders() != 1 || one.running() < one.active())))
            .toList();
    boolean leaderless = allBrokers && weak.stream().anyMatch(one -> one.leaders() == 0);
    return weak.stream()
        .findFirst()
        .map(
            first ->
                Finding.of(
                        REPLICATION,
                        leaderless ? Severity.ERROR : Severity.WARNING,
                        "Partition "
                            + weak.stream()
                                .map(
                                    one ->
                                        one.partition()
                                            + (allBrokers && one.leaders() == 0
                                                ? " (no leader)"
                                                : ""))
                                .collect(joining(", "))
                            + " falls short of "
                            + Words.count(usual, "running replica")
                            + " with one leader.")
                    .explanation(
                        "A partition without a leader processes nothing, and one with fewer replicas survives fewer failures. No dump gives the intended count, so that of most partitions is taken.")
                    .remedy("Bring the missing brokers back, or finish the pending change.")
                    .threshold(
                        "Fewer active or running replicas than most partitions have, or not exactly one leader.")
                    .table(table(weak))
                    .build());
  }

  private static Health healthOf(
      int id, Optional<ClusterDump> cluster, List<PartitionsDump> brokers, Case opened) {
    List<String> states =
        cluster
            .map(
                dump ->
                    dump.replicas().stream()
                        .filter(replica -> replica.partition() == id)
                        .map(ClusterDump.Replica::state)
                        .toList())
            .or(
                () ->
                    opened.logs(ZeebeLog.class).stream()
                        .filter(log -> log.partition() == id)
                        .flatMap(log -> log.configuration().stream())
                        .findFirst()
                        .map(
                            raft ->
                                raft.members().stream()
                                    .map(RaftConfiguration.Member::role)
                                    .toList()))
            .orElse(List.of());
    List<String> roles =
        brokers.stream()
            .flatMap(dump -> dump.partitions().stream())
            .filter(status -> status.partition() == id)
            .map(PartitionsDump.Status::role)
            .toList();
    long leaders = Collections.frequency(roles, "LEADER");
    return new Health(
        id,
        states.isEmpty() ? -1 : states.size(),
        states.isEmpty() ? -1 : Collections.frequency(states, "ACTIVE"),
        brokers.isEmpty() ? -1 : leaders + Collections.frequency(roles, "FOLLOWER"),
        brokers.isEmpty() ? -1 : leaders);
  }

  private static Table table(List<Health> partitions) {
    return new TableOf<Health>("replicas", "Replicas")
        .position("partition", "Partition", Health::partition)
        .position("placed", "Placed", Health::placed)
        .position("active", "Active", Health::active)
        .position("running", "Running", Health::running)
        .position("leaders", "Leaders", Health::leaders)
        .of(partitions);
  }

  private static Finding pending(String summary, Ref place) {
    return Finding.of(PENDING, Severity.WARNING, summary)
        .explanation(
            "Steps run one after another, and each waits for its broker. No other change can start meanwhile.")
        .remedy(
            "Take another dump in a few minutes. If it is at the same step, look at that broker.")
        .threshold("Any pending step.")
        .evidence("The pending change", place)
        .build();
  }
}
