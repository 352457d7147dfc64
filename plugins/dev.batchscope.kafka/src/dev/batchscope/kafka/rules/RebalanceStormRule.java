package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.Rebalances;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import org.osgi.service.component.annotations.Component;

/** Finds a group that rebalances again and again, and the client that causes it. */
@Component
public final class RebalanceStormRule implements Rule<ConsumerGroup> {
  private static final Threshold GENERATIONS = Threshold.count("minGenerations", 15);
  private static final Threshold PER_MEMBER = Threshold.factor("minPerMember", 6);
  private static final Threshold SPAN = Threshold.millis("minSpan", 30_000);
  private static final Threshold PAUSE = Threshold.millis("maxPause", Rebalances.MAX_PAUSE_MILLIS);
  private static final Threshold JOINS = Threshold.count("minJoins", 5);

  @Override
  public RuleInfo<ConsumerGroup> info() {
    return RuleInfo.of("rebalance-storm", ConsumerGroup.EACH)
        .title("A group rebalances again and again")
        .requires(ConsumerGroup.ALL_DECODED)
        .thresholds(GENERATIONS, PER_MEMBER, SPAN, PAUSE, JOINS)
        .explains("consumer-lag", KafkaSubjects.GROUP)
        .summary(
            "The group '{{consumerGroup}}' rebalanced {{count|time}} in {{spanMillis}}, with at most {{members|member}}.{{culprit}}")
        .raisedWhen(
            "It is a warning when a group has {{minGenerations}} rebalances over {{minSpan}} without a pause of {{maxPause}}, and {{minPerMember}} for each member. It is an info when they ended that long before the copy.")
        .explanation(
            "Each rebalance takes partitions from their consumers, and what was not committed is read again. Kafka does not store why a member left. One that takes longer than max.poll.interval.ms for a poll leaves and joins again, as does one that crashes.")
        .remedy(
            "Look in that client's log for a poll timeout or a restart. Lower its max.poll.records, or raise its max.poll.interval.ms above the time that it needs for one poll's records.")
        .method(
            "Starting and restarting every member takes about three rebalances for each. A client is named from {{minJoins}} joins. Compaction of the offsets topic removes older history.")
        .build();
  }

  @Override
  public void check(ConsumerGroup group, RuleContext context) {
    Predicate<Rebalances.Series> goesOn =
        series -> !PAUSE.isReachedBy(group.cluster().copyTime().ageOf(series.span().to()));
    group.rebalances().stream()
        .filter(
            series ->
                GENERATIONS.isReachedBy(series.generations())
                    && PER_MEMBER.isReachedBy(series.perMember())
                    && SPAN.isReachedBy(series.span().millis()))
        .max(Comparator.comparing(goesOn::test).thenComparingDouble(Rebalances.Series::perMember))
        .ifPresent(
            storm -> {
              Optional<ConsumerGroup.Member> culprit =
                  storm.restless().filter(unused -> JOINS.isReachedBy(storm.joins()));
              RaisedFinding finding =
                  context
                      .raise(
                          goesOn.test(storm) ? Severity.WARNING : Severity.INFO,
                          group
                              .subject()
                              .with(
                                  KafkaSubjects.CLIENT,
                                  culprit.map(ConsumerGroup.Member::clientId).orElse("")))
                      .figure(Figure.COUNT, storm.generations())
                      .figure(Figure.millis("spanMillis"), storm.span().millis())
                      .figure(Figure.count("members"), storm.members())
                      .measured(GENERATIONS, storm.generations())
                      .during(storm.span())
                      .text("culprit", "")
                      .evidence("The last of these rebalances", storm.last());
              culprit.ifPresent(
                  member ->
                      finding
                          .figure(Figure.count("joins"), storm.joins())
                          .figure(
                              Figure.millis("maxPollIntervalMillis"),
                              member.rebalanceTimeoutMillis())
                          .text(
                              "culprit",
                              " The client '"
                                  + member.clientId()
                                  + "' joined "
                                  + Words.count(storm.joins(), "time")
                                  + ", and its max.poll.interval.ms is "
                                  + Words.duration((double) member.rebalanceTimeoutMillis())
                                  + "."));
            });
  }
}
