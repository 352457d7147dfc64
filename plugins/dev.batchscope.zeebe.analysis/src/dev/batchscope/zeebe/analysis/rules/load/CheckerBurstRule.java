package dev.batchscope.zeebe.analysis.rules.load;

import static java.util.Comparator.comparingLong;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.QueueTables;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.command.Checker;
import dev.batchscope.zeebe.model.command.CheckerRun;
import dev.batchscope.zeebe.model.command.CommandQueue;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import org.osgi.service.component.annotations.Component;

/** Finds the checker runs behind which clients had to wait. */
@Component
public final class CheckerBurstRule implements Rule<Partition> {
  private static final Threshold MIN_WAIT = Threshold.millis("minWait", 200);
  private static final Threshold MIN_ENTRIES =
      Threshold.count("minEntries", CheckerRun.MIN_ENTRIES);
  private static final Threshold SAME_RUN = Threshold.millis("sameRun", CheckerRun.SAME_RUN_MILLIS);

  @Override
  public RuleInfo<Partition> info() {
    return RuleInfo.of("checker-burst", Partition.EACH)
        .title("Clients wait behind a checker")
        .requires(CommandQueue.REQUIRED)
        .thresholds(MIN_WAIT, MIN_ENTRIES, SAME_RUN)
        .explains("repeated-commands", Subjects.CHECKER)
        .summary(
            "Clients of {{target}} waited up to {{longestWaitMillis}} behind {{runs|run}} of the {{name}} checker{{period}}. The worst run handled {{entries|due entry}}.")
        .raisedWhen(
            "It is a warning when a client's command waited {{minWait}} behind a run of at least {{minEntries}} entries of the timer, message expiry, job timeout or job backoff checker.")
        .explanation(
            "A checker is the broker's scheduled scan for timers, messages or jobs that are due. It writes commands for all of them at once, and the commands of clients queue behind these. A scan that blocks the processor also adds a pause before that. Running the scan beside the processor removes the pause, but not the queue.")
        .remedy(
            "Spread the due dates, so that fewer entries come due together. For message expiry and job timeouts, recent releases can also limit the checker's batches.")
        .method(
            "A run goes on while its next batch comes within {{sameRun}} of the last being processed. Where one command expires many messages, they are counted by their events. The period is the median time between runs. The table keeps the scan's pause apart from the wait in the queue. The time span also covers runs that took {{minWait}} while no client sent a command.")
        .build();
  }

  @Override
  public void check(Partition partition, RuleContext context) {
    for (Checker checker : Checker.values()) {
      List<CheckerRun> runs = CommandQueue.of(partition).runsOf(checker);
      List<CheckerRun> bursts =
          runs.stream().filter(run -> MIN_WAIT.isReachedBy(run.longestWaitMillis())).toList();
      if (bursts.isEmpty()) {
        continue;
      }
      CheckerRun worst = Collections.max(bursts, comparingLong(CheckerRun::longestWaitMillis));
      OptionalLong period = CheckerRun.periodOf(bursts);
      RaisedFinding finding =
          context
              .warning(checker.in(partition.subject()))
              .text("name", checker.label())
              .text(
                  "period",
                  period.isEmpty()
                      ? ""
                      : ", one every " + Words.duration((double) period.getAsLong()))
              .figure(Figure.COUNT, bursts.size())
              .figure(Figure.count("runs"), bursts.size())
              .figure(Figure.count("entries"), worst.entries())
              .figure(Figure.millis("longestWaitMillis"), worst.longestWaitMillis())
              .figure(
                  "periodMillis",
                  period.isEmpty() ? Value.nil() : new Value.Whole(period.getAsLong()))
              .measured(MIN_WAIT, worst.longestWaitMillis())
              .during(
                  runs.stream()
                      .filter(CheckerBurstRule::isSlow)
                      .map(CheckerRun::span)
                      .reduce(Span::and))
              .evidence("The worst run", partition.toRecord(worst.position()))
              .table(QueueTables.ofRuns(partition, bursts));
      new CheckerAdvice(worst, partition.release())
          .addTo(finding, partition.name(), MIN_WAIT.value());
    }
  }

  private static boolean isSlow(CheckerRun run) {
    return MIN_WAIT.isReachedBy(Math.max(run.longestWaitMillis(), run.span().millis()));
  }
}
