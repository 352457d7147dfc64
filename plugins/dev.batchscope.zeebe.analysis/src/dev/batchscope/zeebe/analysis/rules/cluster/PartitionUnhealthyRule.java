package dev.batchscope.zeebe.analysis.rules.cluster;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.osgi.service.component.annotations.Component;

/**
 * Finds dead, failed, unhealthy or inactive replicas, by the dumps, the gateway's topology or the
 * application logs.
 */
@Component
public final class PartitionUnhealthyRule implements Rule<Cluster> {
  private static final int MAX_NAMED = 10;
  private static final int MAX_COMPONENTS = 3;

  /** What a log's entry says of its replica. */
  private static final Map<BrokerMessage, String> STATES =
      Map.of(
          BrokerMessage.UNHEALTHY,
          "UNHEALTHY",
          BrokerMessage.DEAD,
          "DEAD",
          BrokerMessage.INACTIVE,
          "stopped by an exception",
          BrokerMessage.ENDLESS_LOOP,
          "stuck in an error loop",
          BrokerMessage.SNAPSHOT_CORRUPT,
          "unable to load a snapshot");

  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("partition-unhealthy", Cluster.WHOLE)
        .title("A broker reports an unhealthy partition")
        .explains("unanswered-command", Subject.PARTITION)
        .explains("under-replicated", Subject.PARTITION)
        .explains("definition-mismatch", Subject.PARTITION)
        .summary("{{name}} reports {{replicas}}.")
        .raisedWhen(
            "It is an error when a replica's health is DEAD or its processor's phase is FAILED, or when its log says that it died, stopped or is stuck in an error loop. "
                + "It is a warning when the health is UNHEALTHY, the role is INACTIVE, or a snapshot could not be loaded.")
        .explanation(
            "A dead or failed replica does not recover by itself. An unhealthy one may recover, and an inactive one takes no part in its partition. Where the failing components or the root cause are known, they follow in brackets.")
        .remedy(
            "Search that broker's application log for the first error of the partition. Keep a copy of the broker's data, remove the cause, and then restart the broker.")
        .method(
            "There is one finding for each broker. Dumps of older releases do not tell the health, so only their roles and phases are checked. "
                + "Components are unhealthy for a moment at every start, so an entry counts only when no recovery, new role or new start follows it.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    BrokerLogs logs = BrokerLogs.of(context.opened(), context.progress());
    logs.gapIn(STATES.keySet().toArray(BrokerMessage[]::new)).ifPresent(context::notChecked);
    Map<String, List<ReplicaStatus>> dumped = ReplicaEvidence.byNode(cluster.unhealthy());
    Map<String, List<Series>> logged =
        BrokerLogs.byNode(
            logs.of(STATES.keySet().toArray(BrokerMessage[]::new)).stream()
                .filter(logs::lasts)
                .toList());
    Stream.concat(dumped.keySet().stream(), logged.keySet().stream())
        .distinct()
        .forEach(
            node ->
                raise(
                    node,
                    dumped.getOrDefault(node, List.of()),
                    logged.getOrDefault(node, List.of()),
                    context));
    boolean hasHealth =
        cluster.views().stream()
            .anyMatch(
                view ->
                    view.replicas().stream()
                        .allMatch(replica -> replica.health().matches("(UN)?HEALTHY|DEAD")));
    if (!hasHealth) {
      Cluster.STATUSES.gap().apply(cluster).ifPresent(context::notChecked);
    }
    if (!hasHealth && cluster.statuses().stream().anyMatch(replica -> replica.health().isEmpty())) {
      context.notChecked(
          "Not every dump of /actuator/partitions tells the health, because older releases leave it out. Ask for the output of zbctl status.");
    }
  }

  private static void raise(
      String node, List<ReplicaStatus> replicas, List<Series> entries, RuleContext context) {
    boolean hasFailed =
        replicas.stream().anyMatch(ReplicaStatus::hasFailed)
            || entries.stream()
                .anyMatch(
                    one ->
                        one.message() != BrokerMessage.UNHEALTHY
                            && one.message() != BrokerMessage.SNAPSHOT_CORRUPT);
    RaisedFinding finding =
        context.raise(
            hasFailed ? Severity.ERROR : Severity.WARNING,
            replicas.isEmpty()
                ? entries.get(0).first().subject()
                : Subjects.ZEEBE.withName(Subject.NODE, node));
    Map<String, String> byPartition = new LinkedHashMap<>();
    replicas.forEach(
        replica -> byPartition.putIfAbsent(replica.partition().name(), describe(replica)));
    entries.stream()
        .map(Series::last)
        .sorted(Comparator.comparing(entry -> entry.message() == BrokerMessage.UNHEALTHY))
        .forEach(
            entry -> {
              finding.alsoAbout(entry.subject());
              byPartition.putIfAbsent(
                  ReplicaEvidence.partitionOf(entry), describe(entry, context.opened()));
            });
    if (!replicas.isEmpty()) {
      ReplicaEvidence.addTo(finding, replicas);
    }
    if (!entries.isEmpty()) {
      LineEvidence.addTo(finding, entries);
    }
    finding
        .figure(Figure.COUNT, byPartition.size())
        .text("name", Subjects.startOfSentence(node))
        .text(
            "replicas",
            Words.listed(
                byPartition.entrySet().stream()
                    .map(one -> one.getKey() + " as " + one.getValue())
                    .toList(),
                MAX_NAMED));
  }

  private static String describe(ReplicaStatus replica) {
    List<String> components = replica.unhealthyComponents();
    return replica.trouble().orElseThrow()
        + (components.isEmpty() ? "" : " (" + Words.listed(components, MAX_COMPONENTS) + ")");
  }

  private static String describe(Occurrence entry, Case opened) {
    String cause =
        StringUtils.defaultIfEmpty(
            opened.textLog(entry.ref().log()).lines().rootCause(entry.ref().row()), entry.about());
    return STATES.get(entry.message()) + (cause.isEmpty() ? "" : " (" + cause + ")");
  }
}
