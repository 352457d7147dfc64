package dev.batchscope.kafka.rules;

import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.CopyTime;
import dev.batchscope.kafka.model.FutureRecords;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.KafkaTopic;
import org.osgi.service.component.annotations.Component;

/** Finds timestamps that lie after the copy was made. */
@Component
public final class FutureTimestampsRule implements Rule<KafkaTopic> {
  private static final Threshold AHEAD = Threshold.millis("ahead", CopyTime.FUTURE_MILLIS);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("future-timestamps", KafkaTopic.OF_USERS)
        .title("Timestamps in the future")
        .thresholds(AHEAD)
        .mayGiveReason("wrong-unit", "The producer counts in microseconds or nanoseconds.")
        .mayGiveReason(
            "wrong-clock", "The producer's clock is ahead, or it sends a date of the future.")
        .explainsAtAnyTime("retention-stalled", KafkaSubjects.TOPIC)
        .explainsAtAnyTime("compaction-stalled", KafkaSubjects.TOPIC)
        .summary(
            "'{{topic}}' has {{count|record}} with a timestamp {{fault}}, in {{segments|segment}}. The first is at offset {{offset}} of '{{partitionName}}'.")
        .raisedWhen(
            "It is a warning when a record's timestamp lies more than {{ahead}} after the copy was made.")
        .explanation(
            "Retention goes by a segment's largest timestamp, and stops at the first segment that it must keep. So such a record keeps its own segment and all later ones. Segments also roll at the wrong times.")
        .remedy(
            "Let the producer send the current time in milliseconds, or set the topic's message.timestamp.type to LogAppendTime. Set message.timestamp.after.max.ms to refuse such records. Those that are stored go only with retention.bytes or kafka-delete-records.sh.")
        .method(
            "The controller's log tells when the copy was made. Without it, only a timestamp after the time of the analysis counts. With LogAppendTime only the broker's timestamp counts.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    FutureRecords.of(topic)
        .ifPresent(
            found -> {
              boolean isUnit = !LogTimes.isTime(found.timestamp());
              context
                  .warning(topic.subject())
                  .reason(isUnit ? "wrong-unit" : "wrong-clock")
                  .figure(Figure.COUNT, found.count())
                  .figure(Figure.count("segments"), found.segments())
                  .figure(Figure.position("offset"), found.offset())
                  .figure(Figure.position("timestamp"), found.timestamp())
                  .text("partitionName", found.partition().name())
                  .text(
                      "fault",
                      isUnit
                          ? "in microseconds or a finer unit, which Kafka reads as a far future"
                          : "in the future")
                  .evidence("The first of them", found.partition().refAt(found.offset()));
            });
  }
}
