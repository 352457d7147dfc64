package dev.batchscope.zeebe.analysis.rules.cluster;

import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.Replication;
import dev.batchscope.zeebe.model.cluster.Replication.Fault;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Finds partitions with too few replicas, or with more than one leader. */
@Component
public final class UnderReplicatedRule implements Rule<Cluster> {
  private static final Figure USUAL = Figure.count("usualReplicas");
  private static final Template NOT_RUNNING =
      new Template(
          "{{count|partition has|partitions have}} active replicas that are not running: {{partitions}}.");
  private static final Template SEVERAL_LEADERS =
      new Template("{{count|partition has|partitions have}} more than one leader: {{partitions}}.");

  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("under-replicated", Cluster.WHOLE)
        .title("A partition has too few replicas, or several leaders")
        .mayGiveReason("not-active", "Fewer replicas are active than most partitions have.")
        .mayGiveReason("not-running", "An active replica is neither leader nor follower.")
        .mayGiveReason("several-leaders", "More than one broker says that it leads.")
        .summary(
            "{{count|partition has|partitions have}} fewer than the usual {{usualReplicas|active replica}}: {{partitions}}.")
        .raisedWhen(
            "It is a warning when a partition has fewer active replicas than most partitions, fewer running replicas than active ones, or more than one leader.")
        .explanation(
            "A partition with fewer replicas survives fewer failures of brokers. No dump gives the intended number of replicas, so the number that most partitions have is taken as the usual one.")
        .remedy("Bring the missing brokers back. If a cluster change is pending, let it finish.")
        .method(
            "Active replicas are counted in the first dump of /actuator/cluster, or else in the raft configurations beside the logs. Running replicas and leaders are counted only when /actuator/partitions of every broker that holds the partition was opened, or else in the output of zbctl status. Each physical tenant counts apart.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    cluster.replicationGaps().forEach(context::notChecked);
    warn(cluster.partitionsWith(Fault.SEVERAL_LEADERS), context)
        .ifPresent(
            finding ->
                finding
                    .reason("several-leaders")
                    .summary(SEVERAL_LEADERS)
                    .explanation(
                        "Either the leader changed between two of the dumps, or a former leader is cut off from the other brokers and has not stepped down yet.")
                    .remedy(
                        "Dump /actuator/partitions of all brokers again, at the same time. If several still lead, check the network between those brokers."));
    warn(cluster.partitionsWith(Fault.NOT_RUNNING), context)
        .ifPresent(finding -> finding.reason("not-running").summary(NOT_RUNNING));
    warn(cluster.partitionsWith(Fault.NOT_ACTIVE), context)
        .ifPresent(finding -> finding.reason("not-active"));
  }

  private static Optional<RaisedFinding> warn(List<Replication> partitions, RuleContext context) {
    return partitions.stream()
        .findFirst()
        .map(
            first ->
                ReplicaEvidence.addPartitions(
                        context.warning(first.partition().subject()), partitions)
                    .figure(USUAL, first.usualReplicas()));
  }
}
