package dev.batchscope.kafka.rules;

import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaPartition;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.PartitionContents;
import java.util.Comparator;
import org.osgi.service.component.annotations.Component;

/** Finds a group whose committed offset lies below the start of the log. */
@Component
public final class LostOffsetsRule implements Rule<ConsumerGroup> {
  @Override
  public RuleInfo<ConsumerGroup> info() {
    return RuleInfo.of("lost-offsets", ConsumerGroup.EACH)
        .title("Records were deleted before a group read them")
        .requires(ConsumerGroup.ALL_DECODED)
        .requires(ConsumerGroup.INTACT)
        .mayGiveReason("retention", "Whole segments are gone.")
        .mayGiveReason(
            "delete-records",
            "The log start lies within a segment, where only DeleteRecords puts it.")
        .summary(
            "The group '{{consumerGroup}}' has lost {{count|record}}. It stands at offset {{committed}} of '{{partitionName}}', and {{who}} has moved the log's start to {{logStartOffset}}.")
        .raisedWhen("It is an error when a committed offset lies below the log start offset.")
        .explanation(
            "Kafka deletes without regard to consumers. When the group reads again, auto.offset.reset moves it on without a word: to the log's start, or by default to its end, which also skips all that is still there.")
        .remedy(
            "Before the group reads again, reset it to the earliest offset with kafka-consumer-groups.sh, and get the lost records from their source. Keep retention.ms above the longest outage of a consumer, and watch the lag.")
        .method(
            "It counts offsets, so markers and compacted records are among them. Only a partition's own folder tells where its log starts.")
        .build();
  }

  @Override
  public void check(ConsumerGroup group, RuleContext context) {
    if (group.positions().stream()
        .anyMatch(one -> one.lost().isEmpty() && one.isTiered() && one.log().isPresent())) {
      context.notChecked(
          "It reads from remote storage, and the broker's folder does not tell where that starts. Ask for the output of kafka-get-offsets.sh --time earliest.");
    } else if (group.positions().stream().anyMatch(one -> one.lost().isEmpty())) {
      context.notChecked(
          "It reads partitions whose whole folders are not among the inputs. Ask for the log directories of the other brokers.");
    }
    group.positions().stream()
        .filter(one -> one.lost().orElse(0) > 0)
        .max(Comparator.comparingLong(one -> one.lost().orElse(0)))
        .ifPresent(
            worst -> {
              KafkaPartition partition = worst.log().orElseThrow();
              boolean isByHand = PartitionContents.of(partition).deletedRecords() > 0;
              context
                  .error(group.subject().with(KafkaSubjects.TOPIC, worst.topic()))
                  .reason(isByHand ? "delete-records" : "retention")
                  .figure(Figure.COUNT, group.sum(ConsumerGroup.Position::lost).orElseThrow())
                  .figure(Figure.position("committed"), worst.committed())
                  .figure(Figure.position("logStartOffset"), partition.startOffset())
                  .text("partitionName", worst.name())
                  .text("who", isByHand ? "DeleteRecords" : "retention")
                  .evidence("Its last commit there", worst.ref())
                  .table(GroupTables.offsetsOf(group));
            });
  }
}
