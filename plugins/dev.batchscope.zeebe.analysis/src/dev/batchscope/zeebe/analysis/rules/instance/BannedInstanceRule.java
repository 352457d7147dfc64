package dev.batchscope.zeebe.analysis.rules.instance;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.instance.Bans;
import dev.batchscope.zeebe.release.ProcessingRemedies;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Lists the banned instances of all partitions, with the errors that banned them. */
@Component
public final class BannedInstanceRule implements Rule<List<Partition>> {
  private static final int MAX_NAMED = 10;

  @Override
  public RuleInfo<List<Partition>> info() {
    return RuleInfo.of("banned-instance", Partition.TOGETHER)
        .title("Banned instances")
        .summary(
            "The engine has banned {{count|process instance}}. Instance {{instance}} was banned after {{error}}.")
        .raisedWhen(
            "It is an error when the state or an error event bans any instance that was not cancelled since.")
        .explanation(
            "After an unexpected error the engine bans the instance, and no longer processes it. The instance shows no incident, and its data stays in the state.")
        .remedy(
            "Read the ERROR record for the cause, remove that cause, and create the instances again.")
        .method(
            "Bans from before the log are known only from the state, so a partition without one is listed as not checked. The finding gives the sort of each error and not its text, which may quote customer data.")
        .build();
  }

  @Override
  public void check(List<Partition> partitions, RuleContext context) {
    List<String> stateless =
        partitions.stream().filter(one -> one.store().isEmpty()).map(Partition::name).toList();
    if (!stateless.isEmpty()) {
      String which =
          stateless.size() == partitions.size() ? "" : " of " + Words.listed(stateless, MAX_NAMED);
      context.notChecked("No state" + which + " was opened. Ask for a snapshot folder.");
    }
    Partition.meeting(partitions, Partition.UNDAMAGED, context::notChecked);
    Partition.meeting(partitions, Partition.JOINED, context::notChecked);
    List<Partition> affected = partitions.stream().filter(one -> Bans.of(one).count() > 0).toList();
    if (affected.isEmpty()) {
      return;
    }
    long count = affected.stream().mapToLong(one -> Bans.of(one).count()).sum();
    List<ListedBan> listed =
        affected.stream()
            .flatMap(
                one ->
                    Bans.of(one).oldest(one, TableCut.MAX_ROWS).stream()
                        .map(ban -> new ListedBan(one, ban)))
            .limit(TableCut.MAX_ROWS)
            .toList();
    ListedBan first = listed.get(0);
    RaisedFinding finding =
        context
            .error(first.subject())
            .text("error", first.error())
            .figure(Figure.COUNT, count)
            .during(Bans.spanOf(affected))
            .remedy(ProcessingRemedies.replaceBanned(first.partition().release()))
            .evidence("The ban of instance " + first.ban().instance(), first.ban().place())
            .table(InstanceTables.ofBans(listed, count));
    first
        .ban()
        .error()
        .ifPresent(error -> finding.figure(Figure.position("errorPosition"), error.position()));
    listed.stream().skip(1).map(ListedBan::subject).forEach(finding::alsoAbout);
  }
}
