package dev.batchscope.zeebe.analysis.rules.exporter;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.rules.cluster.ReplicaEvidence;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds replicas whose brokers report that exporting is paused. */
@Component
public final class ExportingPausedRule implements Rule<Cluster> {
  private static final int MAX_NAMED = 10;

  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("exporter-lag", Cluster.IF_DUMPED)
        .reason("paused")
        .title("Exporting is paused")
        .requires(Cluster.STATUSES)
        .explainsAtAnyTime("out-of-disk", Subject.SYSTEM)
        .summary("Exporting is paused for {{count|replica}}: {{replicas}}.")
        .raisedWhen(
            "It is a warning when /actuator/partitions shows the exporter phase PAUSED or SOFT_PAUSED.")
        .explanation(
            "Zeebe cannot compact the log while exporting is paused, so the disk fills. Exporting is paused on purpose during a backup, and stays paused until someone resumes it.")
        .remedy("Resume exporting, unless a backup is running.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    List<ReplicaStatus> paused = cluster.replicas(ReplicaStatus::isExportingPaused);
    if (!paused.isEmpty()) {
      List<String> names =
          paused.stream()
              .map(replica -> replica.name() + " (" + replica.exporterPhase() + ")")
              .distinct()
              .toList();
      ReplicaEvidence.addTo(context.warning(paused.get(0).subject()), paused)
          .figure(Figure.COUNT, paused.size())
          .text("replicas", Words.listed(names, MAX_NAMED));
    }
    if (cluster.statuses().stream()
        .anyMatch(replica -> replica.isLeader() && replica.exporterPhase().isEmpty())) {
      context.notChecked(
          "A leader's dump of /actuator/partitions has no exporterPhase, so it does not tell whether exporting is paused. Ask for the whole response.");
    }
  }
}
