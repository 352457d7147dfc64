package dev.batchscope.zeebe.analysis.rules.lines;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.instance.Bans;
import dev.batchscope.zeebe.model.lines.BrokerLogs;
import dev.batchscope.zeebe.model.lines.Occurrence;
import dev.batchscope.zeebe.release.BrokerMessage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Finds the bans that only an application log tells of. */
@Component
public final class LoggedBanRule implements Rule<BrokerLogs> {
  private static final int MAX_EVIDENCE = 5;

  @Override
  public RuleInfo<BrokerLogs> info() {
    return RuleInfo.of("banned-instance", BrokerLogs.IF_OPENED)
        .reason("logged")
        .title("The application log reports banned instances")
        .requires(BrokerLogs.OF_A_SERVER)
        .summary(
            "The application log says that the engine has banned {{count|process instance}}. The first is instance {{instance}}.")
        .raisedWhen(
            "It is an error when the log reports the ban of an instance that no opened state or record log shows as banned.")
        .explanation(
            "After an unexpected error the engine bans the instance, and no longer processes it. The instance shows no incident. The log does not tell whether it was cancelled since.")
        .remedy(
            "Read the error just before each ban for its cause, remove that cause, and create the instances again.")
        .build();
  }

  @Override
  public void check(BrokerLogs logs, RuleContext context) {
    logs.gapIn(BrokerMessage.BANNED).ifPresent(context::notChecked);
    List<Partition> partitions = Partition.all(context.opened(), context.progress());
    Set<Long> seen = new HashSet<>();
    List<Occurrence> bans =
        logs.each(BrokerMessage.BANNED).stream()
            .filter(
                ban ->
                    seen.add(ban.number(0))
                        && partitions.stream()
                            .noneMatch(one -> Bans.of(one).wasBanned(ban.number(0))))
            .toList();
    if (!bans.isEmpty()) {
      RaisedFinding finding =
          context
              .error(subjectOf(bans.get(0)))
              .figure(Figure.COUNT, bans.size())
              .during(bans.stream().flatMap(ban -> ban.span().stream()).reduce(Span::and))
              .table(LineEvidence.tableOfBans(bans));
      bans.stream().limit(TableCut.MAX_ROWS).forEach(ban -> finding.alsoAbout(subjectOf(ban)));
      bans.stream()
          .limit(MAX_EVIDENCE)
          .forEach(ban -> finding.evidence("The ban of instance " + ban.number(0), ban.ref()));
    }
  }

  private static Subject subjectOf(Occurrence ban) {
    return ban.partitionSubject().with(Subjects.INSTANCE, ban.number(0));
  }
}
