package dev.batchscope.zeebe.analysis.rules.job;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.replay.Metrics;
import dev.batchscope.zeebe.analysis.tables.StreamTables;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.stream.StreamGroup;
import dev.batchscope.zeebe.model.stream.Streams;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds equal workers whose job streams were not merged. */
@Component
public final class StreamSplitRule implements Rule<Streams> {
  private static final int MAX_EVIDENCE = 10;
  private static final String HARM =
      "A broker tries only one stream for a job and yields the job when that stream is busy, so more workers do not help.";

  @Override
  public RuleInfo<Streams> info() {
    return RuleInfo.of("job-stream-split", Streams.WHOLE)
        .title("Equal job streams are not merged")
        .topic(Topic.JOB_STREAMS)
        .requires(Streams.DUMPS)
        .explains("job-yields", Subjects.JOB_TYPE)
        .explains("job-backlog", Subjects.JOB_TYPE)
        .summary(
            "Equal workers of {{jobTypes|job type}} are split into {{count}} streams instead of {{expected}}.")
        .raisedWhen(
            "It is a warning when a node keeps more streams than are left when their lists are compared as sets. It is an info for streams that look identical in a release that prints tenantFilter, because that release also compares claims, which no dump shows.")
        .explanation(HARM)
        .remedy(
            "Upgrade old Java clients and gateways, and give all workers their lists of variables and tenants in the same order.")
        .method(
            "The table of job streams names the causes. The faults are repeated-tenant-ids, list-order and identical-metadata. The causes worker-name, timeout, fetch-variables, tenant-ids and tenant-filter are configuration.")
        .build();
  }

  @Override
  public void check(Streams streams, RuleContext context) {
    List<StreamGroup> split = streams.groups().stream().filter(StreamGroup::isSplit).toList();
    if (split.isEmpty()) {
      return;
    }
    List<SplitCause> causes = split.stream().flatMap(SplitCause::of).distinct().sorted().toList();
    boolean mayBeRight =
        causes.equals(List.of(SplitCause.CLAIMS))
            && split.stream().allMatch(StreamGroup::comparesClaims);
    RaisedFinding finding =
        context
            .raise(mayBeRight ? Severity.INFO : Severity.WARNING, split.get(0).subject())
            .figure(Figure.COUNT, StreamGroup.total(split, StreamGroup::observed))
            .figure(Figure.count("expected"), StreamGroup.total(split, StreamGroup::expected))
            .figure(
                Figure.count("jobTypes"),
                split.stream().map(StreamGroup::jobType).distinct().count())
            .explanation(
                causes.stream().map(cause -> cause.explanation).collect(joining(" ")) + " " + HARM)
            .remedy(causes.stream().map(cause -> cause.remedy).distinct().collect(joining(" ")))
            .table(StreamTables.details(split));
    split.forEach(group -> finding.alsoAbout(group.subject()));
    if (!causes.contains(SplitCause.LIST_ORDER) && !causes.contains(SplitCause.CLAIMS)) {
      finding.provenBy(
          Criterion.of("", "")
              .below(
                  Metrics.STREAMS, StreamGroup.total(streams.groups(), StreamGroup::expected) + 1.0)
              .trying("merge-streams=true"));
    }
    split.stream()
        .map(StreamGroup::file)
        .distinct()
        .limit(MAX_EVIDENCE)
        .forEach(file -> finding.evidence("The dump", new Ref.ToFile(file, -1)));
    Partition.all(context.opened(), context.progress()).stream()
        .flatMap(one -> one.log().stream())
        .findFirst()
        .ifPresent(log -> finding.whatIf(log.name(), "merge-streams=true"));
  }
}
