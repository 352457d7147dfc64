package dev.batchscope.zeebe.analysis.rules.job;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.job.JobGroup;
import dev.batchscope.zeebe.model.job.JobSelection;
import dev.batchscope.zeebe.model.job.JobState;
import dev.batchscope.zeebe.model.job.JobTraffics;
import dev.batchscope.zeebe.model.job.Jobs;
import dev.batchscope.zeebe.release.JobRemedies;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds activated jobs that nobody completes, and whose deadline is far away. */
@Component
public final class JobHeldRule implements Rule<PartitionGroup> {
  private static final Threshold TIMES_USUAL = Threshold.factor("timesUsual", 10);
  private static final Threshold MIN_HELD = Threshold.millis("minHeld", 60_000);
  private static final Threshold MIN_HELD_BY_OTHERS = Threshold.millis("minHeldByOthers", 300_000);
  private static final Threshold MIN_HELD_ALONE = Threshold.millis("minHeldAlone", 3_600_000);
  private static final Threshold MIN_LEFT = Threshold.millis("minLeft", 300_000);
  private static final Threshold MANY = Threshold.count("manyJobs", 3);

  private static final long MIN_COUNTED_MILLIS = 1_000;

  @Override
  public RuleInfo<PartitionGroup> info() {
    return JobTypeFindings.explainingTheirEffects(RuleInfo.of("job-held", PartitionGroup.EACH))
        .title("Activated jobs are not completed")
        .requires(JobTraffics.REQUIRED)
        .thresholds(TIMES_USUAL, MIN_HELD, MIN_HELD_BY_OTHERS, MIN_HELD_ALONE, MIN_LEFT, MANY)
        .explains("job-backlog", Subjects.JOB_TYPE)
        .summary(
            "{{count|job}} of {{types}} {{are}} activated and not completed, {{age}}. {{peers}}The broker hands the oldest out again only in {{leftMillis}}.")
        .raisedWhen(
            "It is an info when a job has been activated for {{timesUsual}} times what its type usually needs and at least {{minHeld}}, and its deadline is more than {{minLeft}} away. It is a warning from {{manyJobs}} jobs. A type with too few completions is compared with the slowest other type, from {{minHeldByOthers}}. With no completions at all, it takes {{minHeldAlone}}, or {{minHeldByOthers}} for a job from before the log whose deadline is more than {{minHeldAlone}} away.")
        .explanation(
            "A worker took these jobs and has not answered. It may have crashed, lost the response to its poll, or returned without completing them. No other worker gets a job before its deadline, so the instances stand still, and more workers do not help.")
        .remedy(
            "Find out in the worker's log what became of them. {{release}} Then give the worker a timeout close to what its work needs.")
        .method(
            "What a type usually needs is the time from activation to completion that nineteen in twenty of a sample of its jobs keep. Types with one worker are one finding. User tasks are left out.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    JobTypeFindings.noteGaps(group, context);
    group.meeting(Requirement.of("jobs", Jobs::gapIn), context::notChecked);
    JobTraffics traffics = JobTraffics.of(group);
    OptionalLong slowest =
        traffics.byType().values().stream()
            .flatMapToLong(type -> type.usualMillis().stream())
            .max();
    Map<String, Long> minMillis = new HashMap<>();
    for (JobGroup jobs : Jobs.byType(group.partitions(), JobState.ACTIVATED)) {
      if (!jobs.isForPeople() && jobs.waiting().isEmpty()) {
        context.notChecked(
            "Some jobs are activated only in a state that is newer than the log, so their age is unknown. Ask for the newest segments.");
      }
      OptionalLong own = traffics.of(jobs.type()).usualMillis();
      long beyondUsual = TIMES_USUAL.whole() * own.orElse(slowest.orElse(0));
      if (!jobs.isForPeople()
          && (jobs.waiting().isEmpty()
              || jobs.oldestMillis()
                  >= Math.max(
                      (own.isPresent() ? MIN_HELD : MIN_HELD_BY_OTHERS).whole(), beyondUsual))) {
        // Once the oldest proves the fault, every job counts that should be done by now.
        minMillis.put(jobs.type(), Math.max(MIN_COUNTED_MILLIS, beyondUsual));
      }
    }
    Stream<JobSelection> held =
        JobSelection.of(
                group.partitions(),
                JobState.ACTIVATED,
                minMillis,
                OptionalLong.of(MIN_LEFT.whole()))
            .stream()
            .filter(jobs -> MIN_HELD.isReachedBy(jobs.oldestMillis()))
            .filter(
                jobs ->
                    slowest.isPresent()
                        || MIN_HELD_ALONE.isReachedBy(jobs.oldestMillis())
                        || (jobs.isOlder() && MIN_HELD_ALONE.isReachedBy(leftMillis(jobs))));
    for (List<JobSelection> types :
        JobTypeFindings.grouped(
            held,
            JobSelection::count,
            jobs -> JobTypeFindings.byWorker(jobs.worker(), jobs.type()))) {
      raise(types, slowest, group, context);
    }
  }

  private static void raise(
      List<JobSelection> types, OptionalLong slowest, PartitionGroup group, RuleContext context) {
    JobSelection oldest =
        Collections.max(types, Comparator.comparingLong(JobSelection::oldestMillis));
    long count = types.stream().mapToLong(JobSelection::count).sum();
    RaisedFinding finding =
        JobTypeFindings.raise(
                context,
                MANY.isReachedBy(count) ? Severity.WARNING : Severity.INFO,
                types.stream()
                    .map(
                        jobs ->
                            new JobTypeFindings.Member(
                                jobs.type(),
                                jobs.worker(),
                                jobs.process(),
                                jobs.element(),
                                jobs.keys()))
                    .toList())
            .figure(Figure.COUNT, count)
            .figure(Figure.millis("leftMillis"), leftMillis(oldest))
            .measured(MANY, count)
            .text("are", count == 1 ? "is" : "are")
            .text("release", JobRemedies.releaseHeld(Partition.newestRelease(group.partitions())))
            .text("peers", "");
    JobTypeFindings.date(finding, types);
    OptionalLong own = JobTraffics.of(group).of(types.get(0).type()).usualMillis();
    (own.isPresent() ? own : slowest)
        .ifPresent(
            usual ->
                finding
                    .figure(Figure.millis("usualMillis"), usual)
                    .text(
                        "peers",
                        (own.isPresent()
                                ? "Such a job usually needs "
                                : "The slowest type that has completions needs ")
                            + Words.duration((double) usual)
                            + ". "));
  }

  private static long leftMillis(JobSelection jobs) {
    return jobs.deadline() - jobs.waiting().orElseThrow().to();
  }
}
