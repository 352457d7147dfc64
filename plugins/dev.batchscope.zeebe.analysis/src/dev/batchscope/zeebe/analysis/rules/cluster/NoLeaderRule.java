package dev.batchscope.zeebe.analysis.rules.cluster;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.Replication;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds partitions that none of their replicas leads. */
@Component
public final class NoLeaderRule implements Rule<Cluster> {
  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("under-replicated", Cluster.WHOLE)
        .reason("no-leader")
        .title("A partition has no leader")
        .explains("definition-mismatch", Subject.PARTITION)
        .summary("{{count|partition has|partitions have}} no leader: {{partitions}}.")
        .raisedWhen(
            "It is an error when every broker that holds a partition has reported its role, and none is the leader.")
        .explanation(
            "A partition without a leader processes nothing. It can elect one only while a majority of its replicas are running and reach each other.")
        .remedy(
            "Bring the missing brokers back, and check the network between the brokers. If a cluster change is pending, let it finish.")
        .method(
            "Leaders are checked only with /actuator/partitions of every broker that /actuator/cluster lists, or of as many brokers as the partition has replicas. Otherwise they are taken from the output of zbctl status. Each physical tenant counts apart, and a dump of /actuator/partitions belongs to the tenant that its file's name holds.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    cluster.replicationGaps().forEach(context::notChecked);
    List<Replication> leaderless = cluster.partitionsWith(Replication.Fault.NO_LEADER);
    if (!leaderless.isEmpty()) {
      ReplicaEvidence.addPartitions(
          context.error(leaderless.get(0).partition().subject()), leaderless);
    }
  }
}
