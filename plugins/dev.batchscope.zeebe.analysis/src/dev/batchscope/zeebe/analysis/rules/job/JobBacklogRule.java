package dev.batchscope.zeebe.analysis.rules.job;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.replay.Outcome;
import dev.batchscope.zeebe.analysis.tables.JobTables;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.job.JobGroup;
import dev.batchscope.zeebe.model.job.JobSelection;
import dev.batchscope.zeebe.model.job.JobState;
import dev.batchscope.zeebe.model.job.JobTraffic;
import dev.batchscope.zeebe.model.job.JobTraffics;
import dev.batchscope.zeebe.model.job.Jobs;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds the job types whose jobs have waited too long for a worker, and says why. */
@Component
public final class JobBacklogRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_AGE = Threshold.millis("minAge", JobGroup.OLD_MILLIS);
  private static final Threshold MANY = Threshold.count("manyJobs", 100);
  private static final Threshold SEVERAL = Threshold.count("severalJobs", 20);
  private static final Threshold MANY_UNDATED = Threshold.count("manyUndatedJobs", 1_000);
  private static final Threshold SILENCE = Threshold.millis("minSilence", 120_000);
  private static final Threshold PAUSES = Threshold.factor("timesPause", 3);

  private record Backlog(
      JobSelection jobs, JobTraffic traffic, BacklogReason reason, Severity severity) {}

  @Override
  public RuleInfo<PartitionGroup> info() {
    RuleInfo.Builder<PartitionGroup> rule =
        JobTypeFindings.explainingTheirEffects(RuleInfo.of("job-backlog", PartitionGroup.EACH));
    Stream.of(BacklogReason.values())
        .forEach(reason -> rule.mayGiveReason(reason.code, reason.meaning));
    return rule.title("Jobs wait for a worker")
        .thresholds(MIN_AGE, MANY, SEVERAL, MANY_UNDATED, SILENCE, PAUSES)
        .summary("{{count|job}} of {{types}} {{wait}} for a worker, {{age}}.{{why}}")
        .raisedWhen(
            "It is an info when a job has waited {{minAge}} since it last became available, and a warning from {{manyJobs}} jobs of its type. Once the wait is {{minSilence}} and {{timesPause}} times the longest pause between the type's polls, one job is a warning when no worker asks for it, and {{severalJobs}} are in any other known case. Where no log tells their age, {{manyJobs}} jobs are an info and {{manyUndatedJobs}} a warning.")
        .explanation("No worker takes these jobs, or not fast enough. The reason says which.")
        .remedy(
            "It depends on the reason. More workers help only where the present ones do not keep up.")
        .method(
            "Types with one reason and severity are one finding. A worker counts as absent when it has been silent for {{timesPause}} times its longest pause. User tasks and the jobs of suspended instances are left out.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    group.meeting(Requirement.of("jobs", Jobs::gapIn), context::notChecked);
    List<JobGroup> mentioned =
        Jobs.byType(group.partitions(), JobState.ACTIVATABLE).stream()
            .filter(JobBacklogRule::isMentioned)
            .toList();
    // The workers of one cluster say nothing of another's jobs.
    boolean showsPolls =
        !group.mixesClusters()
            && group.partitions().stream()
                .anyMatch(one -> JobTraffics.LOGGED.gap().apply(one).isEmpty());
    Stream<Backlog> backlogs =
        JobSelection.of(
                group.partitions(),
                JobState.ACTIVATABLE,
                mentioned.stream().collect(Collectors.toMap(JobGroup::type, unused -> 0L)),
                OptionalLong.empty())
            .stream()
            .map(
                jobs -> {
                  JobTraffic traffic = JobTraffics.of(group).of(jobs.type());
                  BacklogReason reason =
                      showsPolls
                          ? jobs.waiting()
                              .map(span -> reasonOf(jobs, traffic, span))
                              .orElse(BacklogReason.UNKNOWN)
                          : BacklogReason.UNKNOWN;
                  return new Backlog(
                      jobs,
                      traffic,
                      reason,
                      warns(jobs, traffic, reason) ? Severity.WARNING : Severity.INFO);
                });
    for (List<Backlog> alike :
        JobTypeFindings.grouped(
            backlogs, one -> one.jobs().count(), one -> List.of(one.reason(), one.severity()))) {
      Set<String> types = alike.stream().map(one -> one.jobs().type()).collect(toSet());
      raise(alike, context)
          .table(
              JobTables.backlog(
                  mentioned.stream()
                      .filter(jobs -> types.contains(jobs.type()))
                      .sorted(Comparator.comparingLong(jobs -> -jobs.count()))
                      .toList()));
    }
  }

  private static RaisedFinding raise(List<Backlog> alike, RuleContext context) {
    Backlog worst = alike.get(0);
    long count = alike.stream().mapToLong(one -> one.jobs().count()).sum();
    RaisedFinding finding =
        JobTypeFindings.raise(
                context,
                worst.severity(),
                alike.stream()
                    .map(
                        one ->
                            new JobTypeFindings.Member(
                                one.jobs().type(),
                                one.traffic().worker(),
                                one.jobs().process(),
                                one.jobs().element(),
                                one.jobs().keys()))
                    .toList())
            .reason(worst.reason().code)
            .figure(Figure.COUNT, count)
            .measured(SEVERAL, count)
            .figure(
                Figure.count("created"),
                alike.stream().mapToLong(one -> one.traffic().created()).sum())
            .figure(
                Figure.count("completed"),
                alike.stream().mapToLong(one -> one.traffic().completed()).sum())
            .text("wait", count == 1 ? "waits" : "wait")
            .text("why", worst.reason().sentence)
            .text("jobTenant", worst.jobs().tenant())
            .text(
                "polledTenants",
                Words.listed(
                    worst.traffic().tenants().stream().map(tenant -> "'" + tenant + "'").toList(),
                    5))
            .explanation(new Template(worst.reason().explanation))
            .remedy(new Template(worst.reason().remedy));
    if (worst.reason() == BacklogReason.TOO_FEW_WORKERS) {
      finding.provenBy(criterion(alike, count));
    } else {
      finding.unprovable(worst.reason().whyUnprovable());
    }
    JobTypeFindings.date(finding, alike.stream().map(Backlog::jobs).toList());
    if (worst.reason() == BacklogReason.WRONG_TENANT) {
      finding.alsoAbout(
          context
              .subject()
              .with(Subjects.JOB_TYPE, worst.jobs().type())
              .with(Subjects.TENANT, worst.jobs().tenant()));
    }
    return finding;
  }

  /**
   * Fewer workers than keep up with the new jobs might still empty a short log, so the search
   * begins above that.
   */
  private static Criterion criterion(List<Backlog> alike, long waiting) {
    ToDoubleFunction<Backlog> least =
        one ->
            Math.max(
                    1,
                    (double) one.traffic().created()
                        / (double) Math.max(1, one.traffic().completed()))
                * (1 + Outcome.HEADROOM);
    return Criterion.of("", "")
        .below(
            Metrics.WAITING_JOBS,
            Math.min((double) waiting, Math.max(SEVERAL.value(), (double) waiting / 10)))
        .below(Metrics.OLDEST_JOB, MIN_AGE.value())
        .trying(
            Ladders.assignment(
                ApplicationChanges.WORKERS.name(),
                DoubleStream.of(1, 1.25, 1.5, 2, 3, 5, 10)
                    .mapToObj(
                        more ->
                            NamedValues.write(
                                alike,
                                one -> one.jobs().type(),
                                one ->
                                    Long.toString(
                                        (long)
                                            Math.min(
                                                CommonSettings.MAX_FACTOR,
                                                Math.ceil(more * least.applyAsDouble(one))))))
                    .distinct()));
  }

  private static BacklogReason reasonOf(JobSelection jobs, JobTraffic traffic, Span waiting) {
    long silence = waiting.to() - traffic.lastSeen().orElse(waiting.from());
    if (traffic.lastSeen().isEmpty()
        || (MIN_AGE.isReachedBy(silence) && isBeyondPauses(silence, traffic))) {
      return BacklogReason.NO_WORKER;
    }
    if (traffic.ignores(jobs.tenant())) {
      return BacklogReason.WRONG_TENANT;
    }
    long halfway = waiting.from() + waiting.millis() / 2;
    if (traffic.wasPushedAfter(halfway)
        && traffic.pushes() > traffic.polls() - traffic.emptyPolls()) {
      return BacklogReason.PASSED_BY_PUSHES;
    }
    return traffic.gotNothingAfter(halfway)
            || (!isBeyondPauses(waiting.millis(), traffic) && !MANY.isReachedBy(jobs.count()))
        ? BacklogReason.UNKNOWN
        : BacklogReason.TOO_FEW_WORKERS;
  }

  /** A worker that polls every few minutes on purpose lets jobs wait for that long. */
  private static boolean isBeyondPauses(long millis, JobTraffic traffic) {
    return (double) millis >= PAUSES.value() * (double) traffic.longestPause();
  }

  private static boolean isMentioned(JobGroup jobs) {
    return !jobs.isForPeople()
        && (jobs.waiting().isEmpty()
            ? MANY.isReachedBy(jobs.count())
            : MIN_AGE.isReachedBy(jobs.oldestMillis()));
  }

  private static boolean warns(JobSelection jobs, JobTraffic traffic, BacklogReason reason) {
    if (jobs.waiting().isEmpty()) {
      return MANY_UNDATED.isReachedBy(jobs.count());
    }
    boolean isLong = SILENCE.isReachedBy(jobs.oldestMillis());
    return MANY.isReachedBy(jobs.count())
        || switch (reason) {
          // One poll tells nothing of a worker's rhythm.
          case NO_WORKER ->
              isLong
                  && traffic.lastSeen().stream()
                      .allMatch(
                          seen ->
                              SILENCE.isReachedBy(jobs.waiting().orElseThrow().to() - seen)
                                  && traffic.polls() + traffic.pushes() > 1);
          case WRONG_TENANT -> isLong;
          case PASSED_BY_PUSHES, TOO_FEW_WORKERS -> isLong && SEVERAL.isReachedBy(jobs.count());
          case UNKNOWN -> false;
        };
  }
}
