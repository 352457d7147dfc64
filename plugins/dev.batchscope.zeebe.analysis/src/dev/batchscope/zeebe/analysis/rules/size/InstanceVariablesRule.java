package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.model.variable.HeavyInstance;
import dev.batchscope.zeebe.model.variable.HeavyInstances;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds live instances whose visible variables would hardly fit into one batch. */
@Component
public final class InstanceVariablesRule implements Rule<PartitionGroup> {
  private static final Figure BYTES = Figure.size("variableBytes");
  private static final Figure LARGEST = Figure.size("largestVariableBytes");

  private static final String EXPLANATION =
      "A call activity that passes all variables, or a worker that fetches them all, needs them in one batch. That step fails once they are above the limit.";

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("batch-near-limit", PartitionGroup.EACH)
        .reason("instance-variables")
        .title("The variables of an instance are near the limit")
        .requires(PartitionGroup.any(HeavyInstances.REQUIRED))
        .thresholds(SizeLimits.NEAR, HeavyInstances.MIN_SCOPE)
        .explains("batch-rejected", Subjects.INSTANCE)
        .summary(
            "Process '{{process}}' has {{count|live instance}} with variables near the limit. Instance {{instance}} holds {{variableBytes}}, which is {{share}} of the limit of {{limit}}. Its largest variable is '{{name}}', with {{largestVariableBytes}}.")
        .raisedWhen(
            "It is a warning when the stored variables of a scope and of the scopes around it take at least {{nearShare}} of the limit. It is an info when an accepted batch or a stored variable proves that the real limit is higher.")
        .explanation(EXPLANATION)
        .remedy(
            "Keep the large values outside the engine and pass references, or let call activities and workers name only the variables that they need.")
        .method(
            "Each process gets one finding. A scope whose own variables take less than {{minScopeShare}} of the limit is not counted.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    Limit limit = SizeLimits.supposed(group, context.options());
    List<Partition> partitions = group.meeting(HeavyInstances.REQUIRED, context::notChecked);
    group.meeting(Partition.JOINED, context::notChecked);
    group.meeting(Partition.UNDAMAGED, context::notChecked);
    for (List<HeavyInstance> instances : HeavyInstances.byProcess(partitions, limit)) {
      HeavyInstance worst = instances.get(0);
      boolean limitIsHigher = SizeLimits.isHigherThan(limit, group);
      RaisedFinding finding =
          context
              .raise(limitIsHigher ? Severity.INFO : Severity.WARNING, worst.subject())
              .during(instances.stream().flatMap(one -> one.writtenAt().stream()).reduce(Span::and))
              .figure(Figure.COUNT, instances.size())
              .figure(BYTES, worst.bytes())
              .figure(LARGEST, worst.largest().bytes())
              .text("name", worst.largest().name())
              .explanation(EXPLANATION + (limitIsHigher ? ProvenLimit.CAVEAT : ""))
              .evidence("The variables of scope " + worst.scope(), worst.place())
              .table(SizeTables.instances(instances));
      SizeFigures.nearLimit(finding, worst.bytes(), limit);
      instances.stream()
          .limit(TableCut.MAX_ROWS)
          .map(HeavyInstance::subject)
          .forEach(finding::alsoAbout);
    }
  }
}
