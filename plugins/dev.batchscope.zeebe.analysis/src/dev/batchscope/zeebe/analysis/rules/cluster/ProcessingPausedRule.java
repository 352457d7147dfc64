package dev.batchscope.zeebe.analysis.rules.cluster;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.zeebe.analysis.rules.lines.LineEvidence;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.cluster.Cluster;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds brokers whose stream processors are paused, by their dumps or their application logs. */
@Component
public final class ProcessingPausedRule implements Rule<Cluster> {
  private static final int MAX_NAMED = 10;
  private static final Template OVER =
      new Template(
          "Processing was paused on {{name}} for {{count|replica}}, and has resumed: {{replicas}}.");

  @Override
  public RuleInfo<Cluster> info() {
    return RuleInfo.of("processing-paused", Cluster.WHOLE)
        .title("Processing is paused")
        .explains("unanswered-command", Subject.PARTITION)
        .explains("definition-mismatch", Subject.PARTITION)
        .summary("Processing is paused on {{name}} for {{count|replica}}: {{replicas}}.")
        .raisedWhen(
            "/actuator/partitions shows a stream processor in the phase PAUSED, or the application log says that one was paused for lack of disk space. "
                + "It is an error unless the dump shows that the replica does not lead, which makes it a warning. A pause that has ended is an info.")
        .explanation(
            "A broker pauses processing when its disk is nearly full, or when someone asks it to. A requested pause outlasts a restart. A paused leader answers no command, and a paused follower will answer none once it becomes the leader.")
        .remedy(
            "Check the broker's free disk space first, because it resumes by itself when there is enough. Otherwise, unless the pause is still wanted, send POST /actuator/partitions/resumeProcessing to that broker.")
        .method(
            "There is one finding for each broker. A dump does not name its broker, so the name comes from the dump's file, or from the application log of the same pod. Only a dump shows a requested pause.")
        .build();
  }

  @Override
  public void check(Cluster cluster, RuleContext context) {
    BrokerLogs logs = BrokerLogs.of(context.opened(), context.progress());
    logs.gapIn(BrokerMessage.PAUSED_FOR_DISK).ifPresent(context::notChecked);
    Map<String, List<ReplicaStatus>> dumped =
        ReplicaEvidence.byNode(cluster.replicas(ReplicaStatus::isProcessingPaused));
    Map<String, List<Series>> logged = BrokerLogs.byNode(logs.of(BrokerMessage.PAUSED_FOR_DISK));
    dumped.forEach(
        (node, paused) -> {
          Severity severity =
              paused.stream().anyMatch(ReplicaStatus::isLeader) ? Severity.ERROR : Severity.WARNING;
          RaisedFinding finding =
              ReplicaEvidence.addTo(
                  context.raise(severity, Subjects.ZEEBE.withName(Subject.NODE, node)), paused);
          describe(finding, node, paused.stream().map(ProcessingPausedRule::describe));
          // A dump has no time, but a disk that is still full at the end of the log tells since
          // when.
          List<Series> full =
              logs.fullDisks().getOrDefault(node, List.of()).stream()
                  .filter(one -> logs.endOfFullDisk(one).isEmpty())
                  .toList();
          if (!full.isEmpty()) {
            LineEvidence.addTo(forDisk(finding), full);
          }
        });
    logged.keySet().removeAll(dumped.keySet());
    logged.forEach(
        (node, pauses) -> {
          List<Series> lasting =
              pauses.stream().filter(pause -> logs.endOfFullDisk(pause).isEmpty()).toList();
          List<Series> told = lasting.isEmpty() ? pauses : lasting;
          RaisedFinding finding =
              LineEvidence.addTo(
                  forDisk(
                      context.raise(
                          lasting.isEmpty() ? Severity.INFO : Severity.ERROR,
                          told.get(0).first().subject())),
                  told);
          told.forEach(pause -> finding.alsoAbout(pause.first().subject()));
          describe(
              lasting.isEmpty() ? finding.summary(OVER) : finding,
              node,
              told.stream().map(pause -> ReplicaEvidence.partitionOf(pause.first())));
        });
    Cluster.STATUSES.gap().apply(cluster).ifPresent(context::notChecked);
    if (cluster.statuses().stream()
        .anyMatch(replica -> replica.isLeader() && replica.processorPhase().isEmpty())) {
      context.notChecked(
          "A leader's dump has no streamProcessorPhase. Ask for the whole response of /actuator/partitions.");
    }
  }

  private static RaisedFinding forDisk(RaisedFinding finding) {
    return finding
        .explanation(
            "The broker paused processing because its disk was nearly full. A paused leader answers no command.")
        .remedy("Give the broker free disk space. It then resumes by itself.");
  }

  private static void describe(RaisedFinding finding, String node, Stream<String> replicas) {
    List<String> distinct = replicas.distinct().toList();
    finding
        .figure(Figure.COUNT, distinct.size())
        .text("name", Subjects.nameOfNode(node))
        .text("replicas", Words.listed(distinct, MAX_NAMED));
  }

  private static String describe(ReplicaStatus replica) {
    return replica.partition().name() + (replica.isLeader() ? " (leader)" : " (not the leader)");
  }
}
