package dev.batchscope.zeebe.analysis.rules.load;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.Metrics;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.command.RepeatedCommands;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.ProcessingRemedies;
import dev.batchscope.zeebe.release.Release;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds checkers that write the same command again while it still waits in the queue. */
@Component
public final class RepeatedCommandsRule implements Rule<Partition> {
  private static final Threshold MIN_NEEDLESS =
      Threshold.count("minNeedless", RepeatedCommands.ONSET);
  private static final Threshold MIN_SHARE = Threshold.share("minShare", 0.25);

  @Override
  public RuleInfo<Partition> info() {
    return RuleInfo.of("repeated-commands", Partition.EACH)
        .explains("rejections", Subject.PARTITION)
        .title("A checker repeats its commands")
        .requires(RepeatedCommands.REQUIRED)
        .thresholds(MIN_NEEDLESS, MIN_SHARE)
        .summary(
            "The {{name}} checker of {{target}} wrote {{commands}} {{kind}} commands for only {{distinctKeys|distinct key}}. Of these commands, {{count}} were needless.")
        .raisedWhen(
            "It is a warning when a checker wrote at least {{minNeedless}} needless commands, and these are at least {{minShare}} of the commands of their kind.")
        .explanation(
            "A checker is the broker's scheduled scan for timers, messages or jobs that are due. Each of these stays due until its command is processed, so every scan during a backlog writes the command again. The repeats are usually rejected, but they lengthen the backlog and fill the disk.")
        .remedy("Spread the due dates, and upgrade to a release that suppresses repeats.")
        .method(
            "A timer or a message needs one command. A job needs one for each time that it came due, so its later commands are needless unless they were accepted. The time span starts when {{minNeedless}} needless commands have been written, so that a few stray ones do not hide the cause.")
        .build();
  }

  @Override
  public void check(Partition partition, RuleContext context) {
    for (RepeatedCommands.Repeats repeats : RepeatedCommands.of(partition).byKind()) {
      if (MIN_NEEDLESS.isReachedBy(repeats.needless())
          && MIN_SHARE.isReachedBy(repeats.needlessShare())) {
        RepeatedCommands.Entry worst = repeats.mostRepeated();
        context
            .warning(repeats.checker().in(partition.subject()))
            .text("name", repeats.checker().label())
            .text("kind", repeats.kind().title())
            .figure(Figure.COUNT, repeats.needless())
            .figure(Figure.count("commands"), repeats.commands())
            .figure(Figure.count("distinctKeys"), repeats.distinctKeys())
            .figure(Figure.count("rejected"), repeats.rejected())
            .measured(MIN_SHARE, repeats.needlessShare())
            .during(repeats.span())
            .remedy(ProcessingRemedies.stopRepeats(partition.release()))
            .provenBy(criterion(repeats.checker(), partition))
            .evidence(
                "Key " + worst.key() + ", written " + Words.count(worst.commands(), "time"),
                partition.toRecord(worst.firstPosition()));
      }
    }
  }

  private static Criterion criterion(Checker checker, Partition partition) {
    Criterion criterion =
        Criterion.of(partition.name(), checker.label())
            .below(Metrics.NEEDLESS_COMMANDS, MIN_NEEDLESS.value());
    Release release = partition.release();
    return (checker == Checker.TIMER ? criterion.trying(CheckerAdvice.SPREADS) : criterion)
        .trying(
            Stream.of(Changes.CHECKER_RUNS_DO_NOT_PILE_UP)
                .filter(release::lacks)
                .map(fix -> "broker-version=" + release.firstWith(fix))
                .toArray(String[]::new));
  }
}
