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
import java.util.HashSet;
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

  /**
   * A count is -1 when no input tells.
   *
   * @param allReported whether every broker that holds the partition has given its role
   */
  private record Health(
      int partition, long placed, long active, long running, long leaders, boolean allReported) {
    boolean isLeaderless() {
      return allReported && leaders == 0;
    }

    Optional<String> fault(long usual) {
      if (allReported && leaders != 1) {
        return Optional.of(leaders == 0 ? "no leader" : leaders + " leaders");
      }
      if (allReported && running < active) {
        return Optional.of(running + " of " + Words.count(active, "replica") + " running");
      }
      return active >= 0 && active < usual
          ? Optional.of(active + " of " + Words.count(usual, "replica") + " active")
          : Optional.empty();
    }
  }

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
    List<ClusterDump> clusters = opened.dumps(ClusterDump.class);
    Set<String> said = new HashSet<>();
    for (ClusterDump dump : clusters) {
      if (!dump.pendingSteps().isEmpty() && said.add(describeChange(dump))) {
        result.add(pending(describeChange(dump), new Ref.ToFile(dump.name(), -1)));
      }
    }
    for (ZeebeLog log : opened.logs(ZeebeLog.class)) {
      if (log.configuration().filter(raft -> !raft.previousMembers().isEmpty()).isPresent()) {
        result.add(
            pending(
                "The raft configuration of "
                    + log.name()
                    + " is in the middle of a change of members.",
                Ref.NONE));
      }
    }
    if (clusters.isEmpty()) {
      result.notChecked(PENDING, "Ask for /actuator/cluster of a gateway (from 8.4).");
    }
    if (clusters.stream().map(dump -> Set.copyOf(dump.replicas())).distinct().count() > 1) {
      result.notChecked(
          REPLICATION,
          "The dumps of /actuator/cluster differ, and replicas were counted only in "
              + clusters.get(0).name()
              + ". Open just the newest.");
    }
    checkReplicas(opened, clusters.stream().findFirst(), result);
    return result.build();
  }

  private static String describeChange(ClusterDump dump) {
    return "A cluster change has "
        + Words.count(dump.pendingSteps().size(), "step")
        + " to go after "
        + dump.completedSteps()
        + ", and is at "
        + dump.pendingSteps().get(0)
        + (dump.lastProgress().isEmpty()
            ? "."
            : "; its last progress was at " + dump.lastProgress() + ".");
  }

  private static void checkReplicas(
      Case opened, Optional<ClusterDump> cluster, Result.Builder result) {
    Set<String> nodes = new HashSet<>();
    List<PartitionsDump> brokers =
        opened.dumps(PartitionsDump.class).stream().filter(dump -> nodes.add(dump.node())).toList();
    Set<Integer> ids = new TreeSet<>();
    cluster.ifPresent(dump -> dump.replicas().forEach(replica -> ids.add(replica.partition())));
    brokers.forEach(dump -> dump.partitions().forEach(status -> ids.add(status.partition())));
    opened.logs(ZeebeLog.class).stream()
        .filter(log -> log.configuration().isPresent())
        .forEach(log -> ids.add(log.partition()));
    List<Health> all = ids.stream().map(id -> healthOf(id, cluster, brokers, opened)).toList();
    if (all.isEmpty() || !all.stream().allMatch(Health::allReported)) {
      result.notChecked(
          REPLICATION,
          (all.stream().anyMatch(Health::allReported) ? "Not all leaders were" : "Leaders were not")
              + " checked. Ask for /actuator/partitions of every broker, with /actuator/cluster.");
    }
    long usual = usualReplicas(all);
    List<Health> weak = all.stream().filter(one -> one.fault(usual).isPresent()).toList();
    if (!weak.isEmpty()) {
      result.add(shortfall(weak, usual));
    }
    if (cluster.isPresent() || !brokers.isEmpty()) {
      result.addUnlessEmpty(table(all));
    }
  }

  private static long usualReplicas(List<Health> all) {
    return all.stream()
        .filter(one -> one.active() >= 0)
        .collect(Collectors.groupingBy(Health::active, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Long, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(0L);
  }

  private static Finding shortfall(List<Health> weak, long usual) {
    return Finding.of(
            REPLICATION,
            weak.stream().anyMatch(Health::isLeaderless) ? Severity.ERROR : Severity.WARNING,
            weak.stream()
                .map(one -> one.partition() + " (" + one.fault(usual).orElseThrow() + ")")
                .collect(
                    joining(
                        ", ",
                        weak.size() == 1 ? "Partition " : "Partitions ",
                        weak.size() == 1 ? " is not healthy." : " are not healthy.")))
        .explanation(
            "A partition without a leader processes nothing, and one with fewer replicas survives fewer failures. No dump gives the intended count, so that of most partitions is taken.")
        .remedy("Bring the missing brokers back, or finish the pending change.")
        .threshold(
            "Fewer active or running replicas than most partitions have, or not exactly one leader.")
        .table(table(weak))
        .build();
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
    boolean allReported =
        cluster
            .map(
                dump ->
                    brokers.size()
                        >= dump.replicas().stream()
                            .map(ClusterDump.Replica::broker)
                            .distinct()
                            .count())
            .orElse(roles.size() >= states.size());
    return new Health(
        id,
        states.isEmpty() ? -1 : states.size(),
        states.isEmpty() ? -1 : Collections.frequency(states, "ACTIVE"),
        brokers.isEmpty() ? -1 : leaders + Collections.frequency(roles, "FOLLOWER"),
        brokers.isEmpty() ? -1 : leaders,
        allReported && !states.isEmpty());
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
