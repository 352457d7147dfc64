package dev.batchscope.kafka.rules;

import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaSubjects;
import org.osgi.service.component.annotations.Component;

/** Says that an internal topic has records of a later Kafka. */
@Component
public final class UnknownRecordRule implements Rule<KafkaCluster> {
  @Override
  public RuleInfo<KafkaCluster> info() {
    return RuleInfo.of("unknown-version", KafkaCluster.EACH)
        .reason("internal-record")
        .title("An internal record of a later Kafka")
        .summary(
            "{{count|record}} of {{topic}} could not be decoded, because Batchscope does not know '{{what}}'.")
        .raisedWhen(
            "It is a warning when a record of an internal topic has a type or a version that Kafka 4.4 does not have.")
        .explanation(
            "These records were passed over, so the groups, transactions or settings that they change may be out of date here. Their sizes count as usual.")
        .remedy(
            "Use a newer Batchscope, or ask for the output of Kafka's own tools for groups, transactions and configs.")
        .build();
  }

  @Override
  public void check(KafkaCluster cluster, RuleContext context) {
    cluster
        .passedOver()
        .forEach(
            (topic, found) -> {
              if (found.unknown() > 0) {
                context
                    .warning(cluster.subject().with(KafkaSubjects.TOPIC, topic))
                    .figure(Figure.COUNT, found.unknown())
                    .text("what", found.what())
                    .evidence("The first of them", found.firstUnknown());
              }
            });
  }
}
