package dev.batchscope.zeebe.analysis.tables;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.zeebe.model.cluster.BackupMark;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.GatewayView;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import java.util.function.Function;
import org.osgi.service.component.annotations.Component;

/** Lists the cluster as its gateway sees it, and the backups that its brokers report. */
@Component
public final class TopologyTables implements TableAnalyzer {
  @Override
  public String id() {
    return "topology";
  }

  @Override
  public int rank() {
    return 3;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder();
    Cluster.of(opened).views().stream()
        .findFirst()
        .ifPresent(view -> result.say(overview(view)).add(tableOf(view)));
    return result
        .addUnlessEmpty(
            new TableOf<BackupMark>(
                    "backupState", "Checkpoints and backups, as the brokers report them")
                .text("kind", "What", BackupMark::kind)
                .position("partition", "Partition", BackupMark::partition)
                .position("checkpointId", "Checkpoint", BackupMark::checkpoint)
                .wholeIfKnown("firstPosition", "From position", Unit.ID, BackupMark::firstPosition)
                .position("position", "Position", BackupMark::position)
                .of(BackupMark.in(opened)))
        .build();
  }

  private static String overview(GatewayView view) {
    return "The gateway sees "
        + Words.number(view.hosts().size())
        + " of "
        + Words.count(Math.max(view.clusterSize(), view.hosts().size()), "broker")
        + ", with "
        + Words.count(view.replicas().size(), "replica")
        + " and "
        + Words.count(view.replicas().stream().filter(ReplicaStatus::isLeader).count(), "leader")
        + " for "
        + Words.count(view.partitions(), "partition")
        + ".";
  }

  private static Table tableOf(GatewayView view) {
    Function<ReplicaStatus, GatewayView.Host> host =
        replica -> requireNonNull(view.hosts().get(replica.node()));
    return new TableOf<ReplicaStatus>("topology", "The cluster as the gateway sees it")
        .text("node", "Broker", ReplicaStatus::node)
        .position("partition", "Partition", replica -> replica.partition().id())
        .text("role", "Role", ReplicaStatus::role)
        .text("health", "Health", ReplicaStatus::health)
        .text("version", "Release", host.andThen(GatewayView.Host::version))
        .text("host", "Host", host.andThen(GatewayView.Host::address))
        .of(view.replicas());
  }
}
