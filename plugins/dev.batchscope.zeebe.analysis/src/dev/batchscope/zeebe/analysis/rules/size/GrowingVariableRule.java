package dev.batchscope.zeebe.analysis.rules.size;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.size.SizeLimits;
import dev.batchscope.zeebe.model.variable.GrowingVariable;
import dev.batchscope.zeebe.model.variable.GrowingVariables;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds collections that are written whole in every iteration of a loop. */
@Component
public final class GrowingVariableRule implements Rule<Partition> {
  private static final Threshold MIN_REWRITES = Threshold.count("minRewrites", 10);
  private static final Threshold MIN_GROWING = Threshold.share("minGrowingShare", 0.9);
  private static final Threshold MIN_BYTES = Threshold.size("minBytes", Bytes.MIB);
  private static final int MAX_LISTED = 10;

  private static final String SO_FAR =
      "Variable '{{name}}'{{ofProcess}} was rewritten {{rewrites|time}} as it grew to {{valueBytes}}. That has written {{writtenBytes}} to the log";
  private static final String CAUSE =
      "Every iteration writes the whole collection again, so twice the iterations write about four times the bytes. This fills the log even if no batch comes near the limit, and no two versions are duplicates.";

  @Override
  public RuleInfo<Partition> info() {
    return RuleInfo.of("growing-variable", Partition.EACH)
        .explains("dominant-load", Subjects.PROCESS)
        .explains("hot-partition", Subjects.PROCESS)
        .explains("dominant-load", Subjects.VARIABLE)
        .explains("state-growth", Subjects.VARIABLE)
        .title("A variable is rewritten as it grows")
        .requires(GrowingVariables.REQUIRED)
        .thresholds(MIN_REWRITES, MIN_GROWING, MIN_BYTES)
        .explains("batch-near-limit", Subjects.INSTANCE)
        .explains("batch-rejected", Subjects.INSTANCE)
        .summary(SO_FAR + ".")
        .raisedWhen(
            "It is a warning when a list or map is rewritten at least {{minRewrites|time}}, at least {{minGrowingShare}} of the rewrites are larger than the one before, and they have written {{minBytes}} or will have by the end of the loop.")
        .explanation(CAUSE)
        .remedy(
            "Leave the output collection out or keep its entries tiny, store the results outside the engine, or split the loop into smaller nested ones. No release writes only the new entry.")
        .method(
            "The projection fills the null entries of a list with entries of the average size so far, unless the loop has ended. Each variable of a process gets one finding for a partition, which describes its heaviest scope and counts all.")
        .maxFindings(MAX_LISTED)
        .build();
  }

  @Override
  public void check(Partition partition, RuleContext context) {
    Limit limit = SizeLimits.supposed(partition, context.options());
    var criteria =
        new GrowingVariables.Criteria(MIN_REWRITES.whole(), MIN_GROWING.value(), MIN_BYTES.whole());
    for (List<GrowingVariable> scopes : GrowingVariables.of(partition, criteria)) {
      GrowingVariable worst = scopes.get(0);
      RaisedFinding finding =
          context
              .warning(worst.subject())
              .during(scopes.stream().map(GrowingVariable::span).reduce(Span::and))
              .measured(MIN_BYTES, worst.projectedBytes())
              .figure(Figure.COUNT, scopes.size())
              .figure(Figure.count("rewrites"), worst.rewrites())
              .figure(Figure.size("valueBytes"), worst.valueBytes())
              .figure(Figure.size("writtenBytes"), worst.writtenBytes())
              .figure(Figure.size("projectedValueBytes"), worst.projectedValueBytes())
              .figure(Figure.size("projectedBytes"), worst.projectedBytes())
              .text("name", worst.name())
              .text("ofProcess", worst.process().isEmpty() ? "" : " of '" + worst.process() + "'")
              .explanation(
                  CAUSE
                      + outlook(worst, limit)
                      + (scopes.size() == 1
                          ? ""
                          : " The variable grows in "
                              + Words.count(scopes.size(), "scope")
                              + ", of which this is the heaviest."))
              .whatIf(partition.name(), "output-collection=incremental")
              .provenBy(
                  Criterion.of(partition.name(), "")
                      .below(
                          Metrics.VARIABLE_BYTES,
                          Math.min(MIN_BYTES.value(), (double) worst.writtenBytes() / 2))
                      .trying(
                          ApplicationChanges.EXTERNALIZE.name()
                              + "="
                              + NamedValues.encode(worst.name())));
      if (worst.outlook().isPresent()) {
        finding.summary(
            new Template(
                SO_FAR + ", and will have written an estimated {{projectedBytes}} by the end."));
      }
      scopes.stream()
          .limit(MAX_LISTED)
          .forEach(
              scope ->
                  finding
                      .alsoAbout(scope.subject())
                      .evidence(
                          "Instance "
                              + scope.instance()
                              + ": "
                              + Bytes.rounded(scope.writtenBytes())
                              + " in this log",
                          scope.last()));
    }
  }

  private static String outlook(GrowingVariable variable, Limit limit) {
    long atEnd = variable.projectedValueBytes();
    return variable
        .outlook()
        .map(
            list ->
                " Of its "
                    + Words.count(list.entries(), "entry")
                    + ", the loop has yet to fill "
                    + Words.number(list.openEntries())
                    + ". At the end the value will take an estimated "
                    + Bytes.exact(atEnd)
                    + (atEnd > limit.bytes()
                        ? ", so the loop cannot finish under a limit of " + limit.describe() + "."
                        : "."))
        .orElse(" Nothing is projected, because the loop has ended or appends to the collection.");
  }
}
