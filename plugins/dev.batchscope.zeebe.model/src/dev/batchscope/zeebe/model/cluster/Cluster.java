package dev.batchscope.zeebe.model.cluster;

import dev.batchscope.core.model.Case;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Targets;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.dump.ClusterDump;
import dev.batchscope.zeebe.read.dump.NodeNames;
import dev.batchscope.zeebe.read.dump.PartitionsDump;
import dev.batchscope.zeebe.read.dump.TopologyDump;
import dev.batchscope.zeebe.read.lines.NodeIds;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The brokers and their replicas, as the dumps and the raft configurations describe them.
 *
 * @param topologies one for each dump of {@code /actuator/cluster}
 * @param statuses every replica in every dump of {@code /actuator/partitions}
 * @param views one for each output of {@code zbctl status}
 * @param replications by the first topology, or without one by the raft configurations. Where those
 *     leave leaders open, they are by the first view.
 */
public record Cluster(
    List<Topology> topologies,
    List<RaftMembers> raftMembers,
    List<ReplicaStatus> statuses,
    List<GatewayView> views,
    List<Replication> replications) {
  public static final Targets<Cluster> WHOLE = targets(Partition::isZeebe);

  /** For a rule that adds what brokers report to a check which works without their dumps. */
  public static final Targets<Cluster> IF_DUMPED =
      targets(opened -> !opened.sources(PartitionsDump.class).isEmpty());

  public static final Requirement<Cluster> STATUSES =
      Requirement.of(
          "/actuator/partitions",
          cluster -> !cluster.statuses.isEmpty(),
          "Ask for /actuator/partitions (port 9600) of every broker.");

  private static Targets<Cluster> targets(Predicate<Case> applies) {
    return new Targets<>(
        ZeebeLog.SYSTEM,
        applies,
        (opened, progress) -> List.of(new Targets.Target<>(of(opened), Subjects.ZEEBE, "")),
        "");
  }

  public static Cluster of(Case opened) {
    return opened.models().get(Cluster.class, opened.identity(), () -> read(opened));
  }

  private static Cluster read(Case opened) {
    List<Topology> topologies =
        opened.sources(ClusterDump.class).stream().map(Topology::of).toList();
    List<ZeebeLog> logs = opened.sources(ZeebeLog.class);
    List<RaftMembers> raft = logs.stream().flatMap(log -> RaftMembers.of(log).stream()).toList();
    var census = new ReplicaCensus(topologies.stream().findFirst(), raft, logs);
    List<PartitionsDump> dumps = opened.sources(PartitionsDump.class);
    var nodes = new NodeIds(opened.companions());
    List<GatewayView> views =
        opened.sources(TopologyDump.class).stream().map(GatewayView::of).toList();
    List<Replication> counted = census.count(dumps);
    boolean isCounted =
        views.isEmpty()
            || (!counted.isEmpty() && counted.stream().allMatch(Replication::hasAllRoles));
    return new Cluster(
        topologies,
        raft,
        dumps.stream()
            .map(dump -> dump.onNode(nodes.of(dump.node())))
            .flatMap(census::statusesIn)
            .toList(),
        views,
        isCounted ? counted : views.get(0).replications());
  }

  /** The replicas that pass a test, leaders first. */
  public List<ReplicaStatus> replicas(Predicate<ReplicaStatus> wanted) {
    return statuses.stream()
        .filter(wanted)
        .sorted(Comparator.comparing(replica -> !replica.isLeader()))
        .toList();
  }

  /**
   * The replicas that a broker or a gateway reports as unhealthy. A broker's own word counts first.
   */
  public List<ReplicaStatus> unhealthy() {
    List<ReplicaStatus> own = replicas(ReplicaStatus::isUnhealthy);
    return Stream.concat(
            own.stream(),
            views.stream()
                .limit(1)
                .flatMap(view -> view.replicas().stream())
                .filter(ReplicaStatus::isUnhealthy)
                .filter(
                    seen ->
                        own.stream()
                            .noneMatch(
                                one ->
                                    one.partition().equals(seen.partition())
                                        && NodeNames.holds(one.node(), seen.node()))))
        .toList();
  }

  /** The leaders, and the other replicas of a partition whose leader no dump shows. */
  public List<ReplicaStatus> leadersOrElseFollowers() {
    Set<PartitionAddress> led =
        replicas(ReplicaStatus::isLeader).stream()
            .map(ReplicaStatus::partition)
            .collect(Collectors.toSet());
    return replicas(replica -> replica.isLeader() || !led.contains(replica.partition()));
  }

  public List<Replication> partitionsWith(Replication.Fault fault) {
    return replications.stream().filter(partition -> partition.has(fault)).toList();
  }

  /** Why some replicas or leaders could not be counted, and what to ask for. */
  public List<String> replicationGaps() {
    List<String> gaps = new ArrayList<>();
    if (topologies.stream().map(dump -> Set.copyOf(dump.replicas())).distinct().count() > 1) {
      gaps.add(
          "The dumps of /actuator/cluster differ, and replicas were counted only in "
              + topologies.get(0).file()
              + ". Open only the newest dump.");
    }
    long known = replications.stream().filter(Replication::hasAllRoles).count();
    if (known == 0 || known < replications.size()) {
      gaps.add(
          "The leaders of "
              + (known == 0 ? "the" : "some")
              + " partitions are not known. Ask for /actuator/cluster of a gateway. Ask for /actuator/partitions (port 9600) of every broker.");
    }
    return List.copyOf(gaps);
  }
}
