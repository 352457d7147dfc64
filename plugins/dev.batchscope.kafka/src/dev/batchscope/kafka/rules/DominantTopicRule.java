package dev.batchscope.kafka.rules;

import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaCluster;
import dev.batchscope.kafka.model.KafkaPartition;
import dev.batchscope.kafka.model.KafkaTopic;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Says which topic fills most of a broker's disk, and which key makes most of that. */
@Component
public final class DominantTopicRule implements Rule<KafkaCluster> {
  private static final Threshold TOPICS = Threshold.count("minTopics", 4);
  private static final Threshold SHARE = Threshold.share("minShare", 0.5);
  private static final Threshold RECORDS = Threshold.count("minRecords", 1_000);

  @Override
  public RuleInfo<KafkaCluster> info() {
    return RuleInfo.of("dominant-load", KafkaCluster.EACH)
        .reason("topic")
        .general()
        .title("One topic makes most of the data")
        .topic(Topic.SIZES)
        .thresholds(TOPICS, SHARE, RECORDS)
        .summary(
            "The {{count|record}} of '{{topic}}' take {{bytes}}, which is {{byteShare}} of all topics' bytes.{{key}}")
        .raisedWhen(
            "It is an info when one of at least {{minTopics}} topics has {{minRecords}} records and {{minShare}} of the bytes. A key is mentioned when it has that share of the topic's records.")
        .explanation("This says where the disk goes, and not that anything is wrong.")
        .remedy(
            "If that much is not expected, look at the topic's retention, its codec and its largest records.")
        .build();
  }

  @Override
  public void check(KafkaCluster cluster, RuleContext context) {
    List<KafkaTopic> topics =
        cluster.topics().stream().filter(topic -> topic.records() > 0).toList();
    double bytes = (double) topics.stream().mapToLong(KafkaTopic::bytes).sum();
    for (KafkaTopic topic : topics) {
      double share = (double) topic.bytes() / bytes;
      if (TOPICS.isReachedBy(topics.size())
          && RECORDS.isReachedBy(topic.records())
          && SHARE.isReachedBy(share)) {
        raise(topic, share, context);
      }
    }
  }

  private static void raise(KafkaTopic most, double share, RuleContext context) {
    RaisedFinding finding = context.info(most.subject()).figure(Figure.COUNT, most.records());
    finding.figure(Figure.size("bytes"), most.bytes()).figure(Figure.share("byteShare"), share);
    finding.text("key", "");
    for (KafkaPartition partition : most.partitions()) {
      most.topKeyOf(partition)
          .filter(key -> SHARE.isReachedBy((double) key.records() / (double) most.records()))
          .ifPresent(key -> KeyEvidence.add(key, finding, context));
    }
  }
}
