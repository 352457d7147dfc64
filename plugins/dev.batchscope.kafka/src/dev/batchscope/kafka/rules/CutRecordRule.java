package dev.batchscope.kafka.rules;

import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaSubjects;
import org.osgi.service.component.annotations.Component;

/** Says that an internal topic has records that end too early. */
@Component
public final class CutRecordRule implements Rule<KafkaCluster> {
  @Override
  public RuleInfo<KafkaCluster> info() {
    return RuleInfo.of("corrupt-entry", KafkaCluster.EACH)
        .reason("internal-record")
        .title("An internal record is cut")
        .summary("{{count|record}} of {{topic}} {{ends}} before the fields do.")
        .raisedWhen(
            "It is a warning when a record of an internal topic cannot be decoded, although its batch is sound.")
        .explanation(
            "Each such record was passed over, and all others count. Something other than the broker may have written to this topic, and the broker may fail to load it.")
        .remedy(
            "Look in the broker's log for errors while it loads this topic, and find out who may write to it.")
        .build();
  }

  @Override
  public void check(KafkaCluster cluster, RuleContext context) {
    cluster
        .passedOver()
        .forEach(
            (topic, found) -> {
              if (found.cut() > 0) {
                context
                    .warning(cluster.subject().with(KafkaSubjects.TOPIC, topic))
                    .figure(Figure.COUNT, found.cut())
                    .text("ends", found.cut() == 1 ? "ends" : "end")
                    .evidence("The first of them", found.firstCut());
              }
            });
  }
}
