package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.Backlog;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.CopyTime;
import dev.batchscope.kafka.model.KafkaSubjects;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds a group that has left records unread for long. */
@Component
public final class ConsumerLagRule implements Rule<ConsumerGroup> {
  private static final Threshold MIN_LAG = Threshold.count("minLag", 10);
  private static final Threshold MIN_AGE = Threshold.millis("minAge", 120_000);

  private record Behind(ConsumerGroup.Position position, Backlog next, long ageMillis) {}

  @Override
  public RuleInfo<ConsumerGroup> info() {
    return RuleInfo.of("consumer-lag", ConsumerGroup.EACH)
        .title("A consumer group is behind")
        .requires(ConsumerGroup.ALL_DECODED)
        .requires(ConsumerGroup.INTACT)
        .thresholds(MIN_LAG, MIN_AGE)
        .mayGiveReason("behind", "It has members, which are slow or stuck.")
        .mayGiveReason("no-members", "Nobody reads for it.")
        .mayGiveReason("blocked", "Its next record lies behind an open transaction.")
        .explainsAtAnyTime("lost-offsets", KafkaSubjects.GROUP)
        .summary(
            "The group '{{consumerGroup}}' has a lag of {{lag}}{{state}}. Its oldest unread record, in '{{partitionName}}', is {{ageMillis}} old.")
        .raisedWhen(
            "It is a warning when the lag is at least {{minLag}}, and an unread record is {{minAge}} old.")
        .explanation(
            "The lag is the high watermark minus the committed offset, over the partitions with a commit. A commit in an aborted transaction does not count.{{uncommitted}}{{assumed}}")
        .remedy(
            "Find out whether the consumers are stuck on one record or just too slow. More consumers help only up to the number of partitions.")
        .method(
            "Markers and aborted records count in the lag, as in Kafka's own tool, but are not unread. In a copy of a running broker, a later record of __consumer_offsets must show that the group had not committed by then.")
        .build();
  }

  @Override
  public void check(ConsumerGroup group, RuleContext context) {
    CopyTime copied = group.cluster().copyTime();
    if (group.positions().stream().anyMatch(one -> one.log().isEmpty())) {
      context.notChecked(
          "It reads partitions that are not among the inputs. Ask for the log directories of the other brokers.");
    }
    if (group.mayHaveUncommittedRecords()) {
      context.notChecked(
          "It holds partitions for which it has never committed, so its lag there is unknown. It may keep its offsets elsewhere, or be stuck on the first record.");
    }
    long lag = group.sum(ConsumerGroup.Position::lag).orElse(0);
    List<Behind> behind =
        group.positions().stream()
            .filter(one -> MIN_LAG.isReachedBy(lag) && one.lag().orElse(0) > 0)
            .map(
                one -> {
                  Backlog next = group.unreadAt(one);
                  return new Behind(one, next, copied.ageOf(next.time()));
                })
            .filter(one -> one.next().offset() >= 0)
            .sorted(Comparator.comparingLong(Behind::ageMillis).reversed())
            .toList();
    if (behind.isEmpty() || !MIN_AGE.isReachedBy(behind.get(0).ageMillis())) {
      if (!behind.isEmpty() && !copied.isBrokers()) {
        context.notChecked(
            "It has a lag of "
                + Words.number(lag)
                + ", and the inputs do not tell for how long. Ask for the __cluster_metadata-0 folder.");
      }
      return;
    }
    Behind worst = behind.get(0);
    if (group.members() > 0
        && !worst.position().log().orElseThrow().wasStoppedCleanly()
        && !MIN_AGE.isReachedBy(copied.certainAgeOf(worst.next().time(), group.knownUntil()))) {
      context.notChecked(
          "It has a lag of "
              + Words.number(lag)
              + ", but its commits may have been copied before its partitions. Ask for the output of kafka-consumer-groups.sh --describe.");
      return;
    }
    raise(group, lag, worst, context);
  }

  private static void raise(ConsumerGroup group, long lag, Behind worst, RuleContext context) {
    boolean isBlocked = worst.next().isBlocked();
    RaisedFinding finding =
        context
            .warning(group.subject().with(KafkaSubjects.TOPIC, worst.position().topic()))
            .reason(isBlocked ? "blocked" : group.members() == 0 ? "no-members" : "behind")
            .figure(Figure.COUNT, lag)
            .figure(Figure.count("lag"), lag)
            .figure(Figure.count("members"), group.members())
            .figure(Figure.millis("ageMillis"), worst.ageMillis())
            .measured(MIN_LAG, lag)
            .text("partitionName", worst.position().name())
            .text(
                "state",
                isBlocked
                    ? ", and waits at an open transaction"
                    : group.members() == 0 ? ", and no members" : "")
            .text("assumed", group.cluster().copyTime().assumption())
            .text(
                "uncommitted",
                group.uncommitted().isEmpty()
                    ? ""
                    : " The group has never committed for "
                        + Words.listed(group.uncommitted(), 5)
                        + ", so its real backlog may be larger.")
            .evidence(
                "Its oldest unread record",
                worst.position().log().orElseThrow().refAt(worst.next().offset()))
            .evidence("Its last commit there", worst.position().ref())
            .table(GroupTables.offsetsOf(group));
    if (isBlocked || group.members() == 0) {
      finding.remedy(
          isBlocked
              ? "End the open transaction. The group then catches up by itself."
              : "Start its consumers again, or delete the group if nobody needs it. A consumer that assigns partitions by itself counts as no member.");
    }
  }
}
