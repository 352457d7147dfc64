package dev.batchscope.zeebe.analysis.rules.message;

import dev.batchscope.core.model.Subject;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.MessageTables;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.message.SubscriptionRequest;
import dev.batchscope.zeebe.model.message.SubscriptionRequests;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds message subscriptions whose other half, on another partition, never answered. */
@Component
public final class StuckSubscriptionRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_WAIT = Threshold.millis("minWait", 60_000);
  private static final Threshold MAX_FOLLOWED =
      Threshold.count("maxFollowed", SubscriptionRequests.MAX_FOLLOWED);

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("stuck-subscription", PartitionGroup.EACH)
        .reason("unanswered")
        .title("A message subscription gets no answer")
        .thresholds(MIN_WAIT, MAX_FOLLOWED)
        .summary(
            "{{atLeast}}{{count|message subscription is|message subscriptions are}} stuck. The oldest is for '{{name}}' on {{log}}{{otherHalf}}.")
        .raisedWhen(
            "It is a warning when a subscription has been opening or correlating for {{minWait}}, in which the engine repeats its request twice.")
        .explanation(
            "A subscription has one half with its instance, and one on the partition of its correlation key. The other partition has not answered. A message may expire meanwhile.")
        .remedy(
            "Look at the other partition's findings, and at the network between the two leaders.")
        .method(
            "At most {{maxFollowed}} unanswered subscriptions of a partition are followed at one time.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    List<Partition> logged = group.meeting(SubscriptionRequests.REQUIRED, context::notChecked);
    if (logged.stream().anyMatch(one -> one.coverage().lacksHistory())) {
      context.notChecked(
          "Subscriptions from before the log are known only from a state from which the log goes on. Ask for the newest snapshot folder.");
    }
    group.meeting(Partition.UNDAMAGED, context::notChecked);
    List<SubscriptionRequests> all = logged.stream().map(SubscriptionRequests::new).toList();
    boolean isCapped = all.stream().anyMatch(SubscriptionRequests::isCapped);
    if (isCapped) {
      context.capped(MAX_FOLLOWED.whole(), "unanswered subscriptions");
    }
    List<SubscriptionRequest> oldest =
        all.stream()
            .flatMap(one -> one.oldestWaiting(MIN_WAIT.whole(), TableCut.MAX_ROWS).stream())
            .sorted(Comparator.comparingLong(one -> one.waiting().from()))
            .toList();
    if (oldest.isEmpty()) {
      return;
    }
    long count = all.stream().mapToLong(one -> one.countWaiting(MIN_WAIT.whole())).sum();
    SubscriptionRequest first = oldest.get(0);
    long other = first.otherPartition();
    RaisedFinding finding =
        context
            .warning(first.subject())
            .figure(Figure.COUNT, count)
            .measured(MIN_WAIT, first.waiting().millis())
            .during(first.waiting())
            .text("atLeast", isCapped ? "At least " : "")
            .text("name", first.message())
            .text("log", first.partition())
            .text(
                "otherHalf", other > 0 ? ", and its other half belongs on partition " + other : "")
            .evidence("The oldest request", first.place())
            .table(MessageTables.requests(oldest, count));
    if (other > 0) {
      finding
          .figure(Figure.position("otherPartition"), other)
          .alsoAbout(group.subject().with(Subject.PARTITION, other));
    }
    if (logged.stream().noneMatch(one -> other > 0 && one.id() == other)) {
      finding.remedy(
          "Ask for the data of "
              + (other > 0 ? "partition " + other : "the other partitions")
              + ", because nothing is conclusive without both halves.");
    }
  }
}
