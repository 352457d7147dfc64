package dev.batchscope.zeebe.analysis.rules.job;

import dev.batchscope.core.Words;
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
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.job.JobTraffic;
import dev.batchscope.zeebe.model.job.JobTraffics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Finds workers whose jobs keep running into their timeout. */
@Component
public final class JobTimeoutsRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_TIME_OUTS = Threshold.count("minTimeOuts", 10);
  private static final Threshold MIN_SHARE = Threshold.share("minShare", 0.05);
  private static final Threshold MIN_SLICES = Threshold.count("minSlices", 4);

  @Override
  public RuleInfo<PartitionGroup> info() {
    return JobTypeFindings.explainingTheirEffects(RuleInfo.of("job-timeouts", PartitionGroup.EACH))
        .title("Jobs time out, and run twice")
        .requires(JobTraffics.REQUIRED)
        .thresholds(MIN_TIME_OUTS, MIN_SHARE, MIN_SLICES)
        .explains("rejections", Subjects.JOB_TYPE)
        .explains("job-yields", Subjects.JOB_TYPE)
        .explains("job-backlog", Subjects.JOB_TYPE)
        .summary(
            "Jobs of {{types}} timed out {{count|time}}{{timeout}}. {{rejectedCompletions|completion}} came too late, after another run of the job.")
        .raisedWhen(
            "It is a warning when a type has at least {{minTimeOuts}} time-outs, these are {{minShare}} of its jobs, and they recur: in {{minSlices}} stretches of the log, or with {{minTimeOuts}} refused completions.")
        .explanation(
            "A job's timeout starts when it is activated, and also runs while the job waits inside the worker. When it ends, the broker hands the job out again although the first run goes on, so the work is done twice.")
        .remedy(
            "Raise the worker's timeout{{advice}}, or lower its maxJobsActive so that jobs do not wait inside it. Make the work safe to repeat.")
        .method(
            "The log is divided into equal stretches, so that the restart of one worker does not count. Types with one worker are one finding.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    JobTypeFindings.noteGaps(group, context);
    for (List<JobTraffic> types :
        JobTypeFindings.grouped(
            JobTraffics.of(group).byType().values().stream().filter(JobTimeoutsRule::isTroubled),
            JobTraffic::timeOuts,
            one -> JobTypeFindings.byWorker(one.worker(), one.type()))) {
      JobTraffic worst = types.get(0);
      long count = types.stream().mapToLong(JobTraffic::timeOuts).sum();
      long late = types.stream().mapToLong(JobTraffic::lateCompletions).sum();
      RaisedFinding finding =
          JobTypeFindings.raise(
                  context,
                  Severity.WARNING,
                  types.stream()
                      .map(
                          one ->
                              new JobTypeFindings.Member(
                                  one.type(), one.worker(), "", "", one.timedOut()))
                      .toList())
              .figure(Figure.COUNT, count)
              .figure(Figure.count("rejectedCompletions"), late)
              .measured(MIN_TIME_OUTS, count)
              .during(types.stream().flatMap(one -> one.timingOut().stream()).reduce(Span::and))
              .evidence("The first time-out", worst.timedOut().entries().get(0).place())
              .text("timeout", "")
              .text("advice", "");
      if (worst.timeoutMillis() >= 0) {
        finding
            .figure(Figure.millis("timeoutMillis"), worst.timeoutMillis())
            .text("timeout", ", each after " + Words.duration((double) worst.timeoutMillis()));
      }
      worst.neededMillis().stream()
          .filter(unused -> late > 0)
          .forEach(
              needed ->
                  finding
                      .figure(Figure.millis("neededMillis"), needed)
                      .text(
                          "advice",
                          " to "
                              + Words.duration((double) advisedMillis(worst))
                              + ", which is about twice the estimated "
                              + Words.duration((double) needed)
                              + " that these jobs took"));
      finding.provenBy(criterion(types));
      if (late == 0) {
        finding
            .unprovable(
                "The worker never answered these jobs, so the logs do not show how long their work takes.")
            .summary(
                new Template(
                    "Jobs of {{types}} timed out {{count|time}}{{timeout}}, and no completion came late."))
            .explanation(
                "The worker took these jobs and never answered. It may crash or be restarted, lose the response to its poll, or send a result that is refused before it reaches the log.")
            .remedy(
                "Read the worker's log at the times of the time-outs, and check for restarts. Lower its maxJobsActive, so that fewer jobs are lost with it.");
      }
    }
  }

  private static boolean isTroubled(JobTraffic type) {
    return MIN_TIME_OUTS.isReachedBy(type.timeOuts())
        && (double) type.timeOuts()
            >= MIN_SHARE.value() * (double) Math.max(type.created(), type.completed())
        && (MIN_SLICES.isReachedBy(type.slicesWithTimeOuts())
            || MIN_TIME_OUTS.isReachedBy(type.lateCompletions()));
  }

  /**
   * Twice what the jobs took or, where none was completed, twice their timeout. It has whole
   * seconds.
   */
  private static long advisedMillis(JobTraffic type) {
    return (2 * type.neededMillis().orElse(Math.max(500, type.timeoutMillis())) + 999)
        / 1000
        * 1000;
  }

  private static Criterion criterion(List<JobTraffic> types) {
    IntFunction<String> times =
        factor ->
            NamedValues.write(
                types,
                JobTraffic::type,
                type -> Ladders.seconds((double) factor * advisedMillis(type)));
    String setting = ApplicationChanges.JOB_TIMEOUT.name();
    return Criterion.of("", "")
        .below(
            Metrics.TIME_OUTS,
            Math.max(
                MIN_TIME_OUTS.value(),
                MIN_SHARE.value()
                    * (double) types.stream().mapToLong(JobTraffic::created).min().orElseThrow()))
        .advising(setting + "=" + times.apply(1), false)
        .trying(Ladders.assignment(setting, IntStream.of(1, 2, 4, 8).mapToObj(times)));
  }
}
