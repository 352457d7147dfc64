package dev.batchscope.zeebe.analysis.rules.lines;

import static java.util.stream.Collectors.toMap;

import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.config.PodState;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.model.lines.Series;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** Finds nodes that start again and again. */
@Component
public final class RestartLoopRule implements Rule<BrokerLogs> {
  private static final Threshold MIN_STARTS = Threshold.count("minStarts", 3);
  private static final Threshold WINDOW = Threshold.millis("window", 60 * 60_000);
  private static final Figure DURATION = Figure.millis("millis");
  private static final Template BY_KUBERNETES =
      new Template("Kubernetes has restarted {{name}} {{count|time}}.{{why}}");
  private static final String CRASH_LOOP = "CrashLoopBackOff";

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("restart-loop", BrokerLogs.ALL)
        .title("A node restarts again and again")
        .thresholds(MIN_STARTS, WINDOW)
        .explainsAtAnyTime("leader-flapping", Subject.SYSTEM)
        .summary("The log of {{name}} shows {{count|start}} within {{millis}}.{{why}}")
        .raisedWhen(
            "It is an error when a node's logs show {{minStarts}} starts within {{window}}, or when its pod is in CrashLoopBackOff. "
                + "It is a warning when Kubernetes has restarted the pod that often at any time.")
        .explanation(
            "Each start costs the node's partitions their leader or a replica, and a replay of their logs. A node that is killed for its memory or by a probe leaves no last word in its own log.")
        .remedy(
            "Read the end of the log before a start, which Kubernetes keeps as the previous log. After OOMKilled, raise the container's memory or lower the JVM's share of it. "
                + "After a failed probe, give the start more time.")
        .method(
            "Starts are counted over all logs of a node. The restarts and the last end of a pod come from kubectl describe pod.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    Map<String, PodState> pods =
        ClusterConfiguration.of(context.opened()).pods().stream()
            .collect(
                toMap(
                    pod -> logs.nodeOf(pod.pod()), pod -> pod, (one, other) -> one, TreeMap::new));
    if (pods.isEmpty()) {
      BrokerLogs.OF_A_SERVER
          .gap()
          .apply(logs)
          .or(
              () ->
                  Optional.of(
                          "A start is logged at the level INFO, and the logs have no such entry. Ask for the output of kubectl describe pod.")
                      .filter(unused -> !logs.hasLevel(Level.INFO)))
          .ifPresent(context::notChecked);
    }
    logs.gapIn(BrokerMessage.STARTED, BrokerMessage.RELEASE).ifPresent(context::notChecked);
    logs.starts()
        .forEach(
            (node, starts) -> {
              List<Occurrence> loop = densest(starts);
              if (MIN_STARTS.isReachedBy(loop.size())) {
                var span = new Span(loop.get(0).time(), loop.get(loop.size() - 1).time());
                RaisedFinding finding =
                    raise(
                            Severity.ERROR,
                            node,
                            loop.size(),
                            Optional.ofNullable(pods.remove(node)),
                            logs,
                            context)
                        .during(span)
                        .figure(DURATION, span.millis());
                loop.stream()
                    .limit(MIN_STARTS.whole())
                    .forEach(start -> finding.evidence("A start", start.ref()));
              }
            });
    pods.forEach(
        (node, pod) -> {
          if (pod.waiting().equals(CRASH_LOOP) || MIN_STARTS.isReachedBy(pod.restarts())) {
            raise(
                    pod.waiting().equals(CRASH_LOOP) ? Severity.ERROR : Severity.WARNING,
                    node,
                    pod.restarts(),
                    Optional.of(pod),
                    logs,
                    context)
                .summary(BY_KUBERNETES);
          }
        });
  }

  private static RaisedFinding raise(
      Severity severity,
      String node,
      long count,
      Optional<PodState> pod,
      BrokerLogs logs,
      RuleContext context) {
    RaisedFinding finding =
        context
            .raise(severity, Subjects.ZEEBE.with(Subject.NODE, node))
            .figure(Figure.COUNT, count)
            .measured(MIN_STARTS, count)
            .text("name", Subjects.nameOfNode(node));
    Optional<Occurrence> death =
        logs.of(BrokerMessage.OUT_OF_MEMORY, BrokerMessage.START_FAILED).stream()
            .map(Series::last)
            .filter(last -> last.node().equals(node))
            .max(Occurrence.IN_TIME);
    death.ifPresent(last -> finding.evidence(last.message().meaning(), last.ref()));
    pod.ifPresent(own -> finding.evidence("The pod's description", new Ref.ToFile(own.file(), -1)));
    return finding.text(
        "why",
        pod.map(PodState::lastEnd)
                .filter(end -> !end.isEmpty())
                .map(end -> " It last ended as " + end + ".")
                .orElse("")
            + death.map(last -> " " + last.message().meaning() + ".").orElse(""));
  }

  /** The most starts that lie within the window. */
  private static List<Occurrence> densest(List<Occurrence> starts) {
    List<Occurrence> most = List.of();
    for (int first = 0, last = 0; last < starts.size(); last++) {
      while (starts.get(last).time() - starts.get(first).time() > WINDOW.whole()) {
        first++;
      }
      most = last - first >= most.size() ? starts.subList(first, last + 1) : most;
    }
    return most;
  }
}
