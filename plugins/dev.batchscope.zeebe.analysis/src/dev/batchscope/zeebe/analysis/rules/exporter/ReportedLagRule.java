package dev.batchscope.zeebe.analysis.rules.exporter;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.rules.cluster.ReplicaEvidence;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds partitions whose brokers report an exported position far behind the processed one. */
@Component
public final class ReportedLagRule implements Rule<Cluster> {
  private static final Threshold MENTIONED = Threshold.count("mentionedLag", 10_000);
  private static final Figure PROCESSED = Figure.position("processedPosition");
  private static final Figure EXPORTED = Figure.position("exportedPosition");

  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("exporter-lag", Cluster.IF_DUMPED)
        .reason("reported")
        .title("A broker reports that exporting is behind")
        .requires(Cluster.STATUSES)
        .explainsAtAnyTime("out-of-disk", Subject.SYSTEM)
        .thresholds(MENTIONED, LagThresholds.MIN_LAG, LagThresholds.HUGE_LAG)
        .summary("Exporting is {{count|record}} behind processing for {{replica}}.")
        .raisedWhen(
            "It is an info when /actuator/partitions shows exporting {{mentionedLag}} records behind processing. It is a warning from {{hugeLag}} records, or from {{minLag}} when they are most of all records ever written.")
        .explanation(
            "Zeebe compacts the log only up to the slowest exporter's position, so the disk fills. The dump tells neither which exporter that is nor how long it has been behind.")
        .remedy(
            "Search the broker's application log for an exporter's errors, and repair that exporter. The partition's snapshot tells each exporter's position, and a second dump tells whether the position moves.")
        .method(
            "A follower learns the exporters' positions late, so it counts only when no dump shows its leader. The summary names the partition that is furthest behind, and the table lists all.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    List<ReplicaStatus> replicas = cluster.leadersOrElseFollowers();
    if (replicas.stream().anyMatch(replica -> replica.exportLag().isEmpty())) {
      context.notChecked(
          "The dumps of /actuator/partitions do not tell the exported position of every partition. Ask for the dump of each partition's leader.");
    }
    List<ReplicaStatus> behind =
        replicas.stream()
            .filter(replica -> MENTIONED.isReachedBy(lagOf(replica)) || isLarge(replica))
            .sorted(
                Comparator.comparing(ReportedLagRule::isLarge)
                    .thenComparingLong(ReportedLagRule::lagOf)
                    .reversed())
            .toList();
    if (!behind.isEmpty()) {
      ReplicaStatus worst = behind.get(0);
      Severity severity = isLarge(worst) ? Severity.WARNING : Severity.INFO;
      ReplicaEvidence.addTo(context.raise(severity, worst.subject()), behind)
          .figure(Figure.COUNT, lagOf(worst))
          .figure(PROCESSED, worst.processedPosition().orElseThrow())
          .figure(EXPORTED, worst.exportedPosition().orElseThrow())
          .measured(LagThresholds.MIN_LAG, lagOf(worst))
          .text("replica", worst.name())
          // The disks of all replicas fill, and not only that of the broker which reports it.
          .alsoAbout(worst.partition().subject());
    }
  }

  private static long lagOf(ReplicaStatus replica) {
    return replica.exportLag().orElse(0);
  }

  private static boolean isLarge(ReplicaStatus replica) {
    return LagThresholds.isLargeAtAnyRate(lagOf(replica), replica.exportedPosition().orElse(-1));
  }
}
