package dev.batchscope.kafka.rules;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.CopyTime;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.Retention;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Finds records that are kept far longer than the topic's retention time. */
@Component
public final class RetentionStalledRule implements Rule<KafkaTopic> {
  private static final Threshold GRACE = Threshold.millis("grace", Retention.GRACE_MILLIS);
  private static final Threshold FACTOR = Threshold.factor("ageFactor", Retention.MAX_AGE_FACTOR);
  private static final String ROLL =
      "Set the topic's segment.ms to a fraction of its retention.ms, since only whole segments are deleted.";

  private record Advice(String why, String remedy) {}

  private static final Map<Retention.Cause, Advice> ADVICE =
      new EnumMap<>(
          Map.of(
              Retention.Cause.FUTURE_TIMESTAMP,
                  new Advice(
                      "a segment has a timestamp in the future",
                      "Free the disk with retention.bytes or with kafka-delete-records.sh, and mend the producer's timestamps."),
              Retention.Cause.ACTIVE_SEGMENT,
                  new Advice(
                      "they lie in the active segment, which a trickle of writes keeps young",
                      ROLL),
              Retention.Cause.LONG_SEGMENT,
                  new Advice("they share a segment with much newer records", ROLL),
              Retention.Cause.NOT_DELETED,
                  new Advice(
                      "the broker has not deleted a segment that has wholly expired",
                      "Look in the broker's log for errors of retention or of tiered storage, and check log.retention.check.interval.ms.")));

  @Override
  public RuleInfo<KafkaTopic> info() {
    RuleInfo.Builder<KafkaTopic> rule = RuleInfo.of("retention-stalled", KafkaTopic.OF_USERS);
    ADVICE.forEach(
        (cause, advice) ->
            rule.mayGiveReason(cause.code(), "The records stay because " + advice.why() + "."));
    return rule.title("Retention does not delete")
        .thresholds(GRACE, FACTOR)
        .summary(
            "'{{topic}}' still holds {{count|record}} ({{bytes}}) beyond its retention of {{retentionMillis}}, because {{why}}. The oldest is {{oldestMillis}} old.")
        .raisedWhen(
            "It is a warning when records are {{grace}} older than retention.ms behind a future timestamp or in an expired segment, or else {{ageFactor}} times as old as that.")
        .explanation(
            "The broker deletes whole segments from the oldest on. It stops at the first whose largest timestamp has not expired, here at offset {{offset}} of '{{partitionName}}'.{{assumed}}")
        .remedy(ROLL)
        .method(
            "A timestamp in microseconds counts as the time that its producer meant. Where retention.ms is not certain, only a future timestamp is a finding, and the topic is otherwise listed as not checked.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    ClusterSettings.InForce retention = Retention.settingOf(topic);
    CopyTime copied = topic.cluster().copyTime();
    List<Retention> stalled = Retention.stalledIn(topic);
    boolean isCertain =
        retention.isCertain()
            || (topic.setting(TopicSetting.CLEANUP_POLICY).isCertain()
                && !topic.hasPolicy("delete"));
    String assumed = Assumed.sentence(TopicSetting.RETENTION_MS, retention);
    if (!stalled.isEmpty()
        && (isCertain || stalled.get(0).cause() == Retention.Cause.FUTURE_TIMESTAMP)) {
      Retention worst = stalled.get(0);
      Advice advice = requireNonNull(ADVICE.get(worst.cause()));
      context
          .warning(topic.subject())
          .reason(worst.cause().code())
          .figure(Figure.COUNT, stalled.stream().mapToLong(Retention::records).sum())
          .figure(Figure.size("bytes"), stalled.stream().mapToLong(Retention::bytes).sum())
          .figure(Figure.millis("retentionMillis"), retention.number())
          .figure(
              Figure.millis("oldestMillis"),
              copied.ageOf(stalled.stream().mapToLong(Retention::oldest).min().orElseThrow()))
          .figure(Figure.position("offset"), worst.offset())
          .text("partitionName", worst.partition().name())
          .text("why", advice.why())
          .text("assumed", assumed + copied.assumption())
          .remedy(advice.remedy())
          .evidence("Where deleting stops", worst.partition().refAt(worst.offset()));
    } else if (!isCertain && topic.records() > 0) {
      context.notChecked(
          (stalled.isEmpty()
                  ? "No record is overdue."
                  : "Records of up to "
                      + Words.duration((double) copied.ageOf(stalled.get(0).oldest()))
                      + " are still there, which may be overdue.")
              + assumed
              + " "
              + Assumed.ask(topic));
    }
  }
}
