package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.engine.limit.ChildBatches;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.command.Commands;
import dev.batchscope.zeebe.model.scope.MultiInstanceBodies;
import dev.batchscope.zeebe.model.scope.MultiInstanceBody;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.release.Changes;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds parallel multi-instances with many children, and predicts their batches. */
@Component
public final class LargeMultiInstanceRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_CHILDREN = Threshold.count("minChildren", 1_000);
  private static final Threshold WARN_CHILDREN = Threshold.count("warnChildren", 10_000);
  private static final Threshold MIN_WAIT = Threshold.millis("minWait", 200);
  private static final String HAS_CHILDREN = "The multi-instance '{{name}}' has {{count|child}}";
  private static final String REMEDY =
      "Give a multi-instance fewer children at a time, for example by nesting it in a sequential one.";

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("large-multi-instance", PartitionGroup.EACH)
        .explains("dominant-load", Subjects.PROCESS)
        .explains("hot-partition", Subjects.PROCESS)
        .explains("instances-waiting", Subjects.PROCESS)
        .explains("state-growth", Subjects.PROCESS)
        .title("A multi-instance has very many children")
        .requires(PartitionGroup.any(MultiInstanceBodies.REQUIRED))
        .thresholds(MIN_CHILDREN, WARN_CHILDREN, MIN_WAIT, SizeLimits.NEAR)
        .explains("batch-near-limit", Subjects.INSTANCE)
        .explains("batch-rejected", Subjects.INSTANCE)
        .summary(
            HAS_CHILDREN
                + ". Starting them at once takes an estimated {{startBytes}}, and ending them {{endBytes}}, against a limit of {{limit}}.{{wait}}")
        .raisedWhen(
            "It is an info when a parallel multi-instance has at least {{minChildren|child}}. It is a warning from {{warnChildren}}, or when the release may start them all in one batch that takes {{nearShare}} of the limit, unless the data proves that the real limit is higher.")
        .explanation(
            "Old releases start and end all children in one batch, which fails above the limit. Newer ones do it in parts, but all the work and state still fall on one partition.")
        .remedy(REMEDY)
        .method(
            "Each multi-instance of a process gets one finding, which describes its worst scope and lists the others. A log tells the children that were started or announced, and a state the live ones. Where the release takes one child per command, no batch size is predicted. The longest wait of a client while the children were started is told from {{minWait}} on.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    Limit limit = SizeLimits.supposed(group, context.options());
    Predicate<ChildBatches> warns =
        one ->
            WARN_CHILDREN.isReachedBy(one.body().children())
                || (one.body().start().mayOverflow()
                    && SizeLimits.isNear(limit, one.startBytes())
                    && !SizeLimits.isHigherThan(limit, group));
    List<Partition> partitions = group.meeting(MultiInstanceBodies.REQUIRED, context::notChecked);
    for (List<ChildBatches> scopes : ChildBatches.byElement(partitions, MIN_CHILDREN.whole())) {
      ChildBatches worst = scopes.stream().filter(warns).findFirst().orElse(scopes.get(0));
      MultiInstanceBody body = worst.body();
      RaisedFinding finding =
          context
              .raise(warns.test(worst) ? Severity.WARNING : Severity.INFO, body.subject())
              .during(scopes.stream().flatMap(one -> one.body().span().stream()).reduce(Span::and))
              .measured(WARN_CHILDREN, body.children())
              .figure(Figure.COUNT, body.children())
              .text("name", body.process() + " / " + body.element())
              .explanation(explanation(body))
              .remedy(REMEDY + upgrade(body))
              .evidence("Scope " + body.key(), body.place())
              .table(SizeTables.scopes(scopes));
      addWait(finding, body, partitions);
      finding.provenBy(
          Criterion.of(
                  partitions.stream()
                      .filter(
                          one -> one.subject().equals(body.partition()) && one.log().isPresent())
                      .map(Partition::name)
                      .findFirst()
                      .orElse(""),
                  body.element())
              .below(Metrics.QUEUE_WAIT, MIN_WAIT.value())
              .below(Metrics.CHILDREN, MIN_CHILDREN.value())
              .trying(
                  Ladders.assignment(
                      ApplicationChanges.NEST.name(),
                      Stream.of(500, 200, 100, 50, 20, 10)
                          .map(most -> NamedValues.encode(body.element()) + ":" + most))));
      if (body.span().isEmpty()) {
        finding.unprovable(
            "Its children were started before the logs begin, so no replay can start them otherwise.");
      }
      scopes.stream()
          .limit(TableCut.MAX_ROWS)
          .forEach(one -> finding.alsoAbout(one.body().subject()));
      if (worst.apply()) {
        finding
            .figure(Figure.size("startBytes"), worst.startBytes())
            .figure(Figure.size("endBytes"), worst.endBytes())
            .figure(SizeFigures.LIMIT, limit.bytes())
            .text("limit", limit.describe());
      } else {
        finding.summary(
            new Template(
                HAS_CHILDREN + ". The engine starts and ends one child per command.{{wait}}"));
      }
    }
  }

  private static void addWait(
      RaisedFinding finding, MultiInstanceBody body, List<Partition> partitions) {
    finding.text("wait", "");
    for (Partition partition : partitions) {
      if (partition.subject().equals(body.partition()) && body.span().isPresent()) {
        long millis = Commands.of(partition).longestWait(body.span().get());
        if (MIN_WAIT.isReachedBy(millis)) {
          finding
              .figure(Figure.millis("longestWaitMillis"), millis)
              .text(
                  "wait",
                  " Clients waited up to " + Words.duration((double) millis) + " meanwhile.")
              .whatIf(partition.log().orElseThrow().name(), "multi-instance-chunk=100");
        }
      }
    }
  }

  private static String explanation(MultiInstanceBody body) {
    String release =
        body.release().version().map(version -> "Zeebe " + version).orElse("This release");
    return switch (body.start()) {
      case AT_ONCE ->
          release
              + (body.release().has(Changes.CHUNKED_TERMINATION) ? " starts" : " starts and ends")
              + " all children in one batch. If that batch is above the limit, the step cannot be done at all.";
      case IN_CHUNKS ->
          release
              + " starts and ends the children in chunks that each fill a batch. The limit is not exceeded, but other instances wait behind each chunk.";
      case ONE_BY_ONE ->
          release
              + " does not write larger batches for more children, so the limit is not at risk. The children still cost processing time and state, all on one partition.";
      case IN_CHUNKS_OR_ONE_BY_ONE ->
          release
              + " starts and ends the children in chunks or one per command, and the input does not show which. Either way the limit is not exceeded, but all the work falls on one partition.";
      case UNKNOWN ->
          "The release is not known. Old releases start and end all children in one batch. If that batch is above the limit, the step cannot be done at all.";
    };
  }

  private static String upgrade(MultiInstanceBody body) {
    return body.start().mayOverflow()
        ? " From "
            + body.release().firstWith(Changes.CHUNKED_ACTIVATION)
            + " the engine starts and ends the children in parts that fit."
        : "";
  }
}
