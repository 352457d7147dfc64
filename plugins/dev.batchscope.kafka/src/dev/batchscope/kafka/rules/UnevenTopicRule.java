package dev.batchscope.kafka.rules;

import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaPartition;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.TopKey;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/**
 * Finds a partition that holds far more of a topic than the others, and the key that makes it so.
 */
@Component
public final class UnevenTopicRule implements Rule<KafkaTopic> {
  private static final Threshold FACTOR = Threshold.factor("minFactor", 3);
  private static final Threshold RECORDS = Threshold.count("minRecords", 500);
  private static final Threshold KEY_SHARE = Threshold.share("keyShare", 0.3);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("hot-partition", KafkaTopic.OF_USERS)
        .reason("uneven-topic")
        .general()
        .title("One partition holds most of a topic")
        .thresholds(FACTOR, RECORDS, KEY_SHARE)
        .explains("dominant-load", KafkaSubjects.TOPIC)
        .summary(
            "'{{partitionName}}' holds {{count|record}}, {{factor}} times as many as the topic's other partitions.{{key}}")
        .raisedWhen(
            "It is an info when a partition has {{minRecords}} records, and {{minFactor}} times the median of the others. It is a warning when {{keyShare}} of them have one key.")
        .explanation(
            "A record goes to the partition that its key hashes to. One consumer of a group reads a partition, so the busiest one bounds the group however many consumers it has.")
        .remedy(
            "Choose a key that varies more, or add a suffix to the busy key where the order of its records does not matter. More partitions do not divide one key.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    List<KafkaPartition> ranked =
        topic.partitions().stream()
            .sorted(Comparator.comparingLong(one -> -one.log().records().count()))
            .toList();
    if (ranked.size() < 2) {
      if (topic.partitionCount() > 1) {
        context.notChecked(
            "Only one of its partitions is among the inputs. Ask for the log directories of the other brokers.");
      }
      return;
    }
    KafkaPartition hot = ranked.get(0);
    long records = hot.log().records().count();
    double factor =
        (double) records
            / (double) Math.max(1, ranked.get(ranked.size() / 2).log().records().count());
    if (RECORDS.isReachedBy(records) && FACTOR.isReachedBy(factor)) {
      Optional<TopKey> key =
          topic
              .topKeyOf(hot)
              .filter(top -> KEY_SHARE.isReachedBy((double) top.records() / (double) records));
      RaisedFinding finding =
          context
              .raise(key.isPresent() ? Severity.WARNING : Severity.INFO, hot.subject())
              .figure(Figure.COUNT, records)
              .figure(Figure.factor("factor"), factor)
              .measured(FACTOR, factor)
              .text("partitionName", hot.name())
              .text("key", "")
              .table(
                  new TableOf<KafkaPartition>("partitions", "Records by partition")
                      .text("log", "Partition", KafkaPartition::name)
                      .count("records", "Records", one -> one.log().records().count())
                      .of(ranked)
                      .first(50));
      key.ifPresent(
          top ->
              KeyEvidence.add(top, finding, context)
                  .figure(Figure.share("topKeyShare"), (double) top.records() / (double) records));
    }
  }
}
