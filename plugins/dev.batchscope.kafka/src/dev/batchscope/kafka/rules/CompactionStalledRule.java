package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.Compaction;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.read.cluster.ClusterSettings;
import dev.batchscope.kafka.read.internal.TopicSetting;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds a compacted topic that does not shrink, and says what keeps it from that. */
@Component
public final class CompactionStalledRule implements Rule<KafkaTopic> {
  private static final Threshold RECORDS = Threshold.count("minRecords", Compaction.MIN_RECORDS);
  private static final Threshold SHARE = Threshold.share("minShare", Compaction.MIN_SHARE);
  private static final Threshold AGE = Threshold.millis("minAge", Compaction.MIN_AGE_MILLIS);
  private static final Threshold ROLL = Threshold.millis("activeAge", Compaction.ROLL_MILLIS);
  private static final Threshold UNASKED = Threshold.count("maxRecordsWithoutPolicy", 200_000);

  @Override
  public RuleInfo<KafkaTopic> info() {
    RuleInfo.Builder<KafkaTopic> rule = RuleInfo.of("compaction-stalled", KafkaTopic.EACH);
    Stream.of(Compaction.Cause.values())
        .forEach(
            cause ->
                rule.mayGiveReason(
                    cause.code(),
                    "It does not shrink because " + CompactionAdvice.of(cause).why() + "."));
    return rule.title("Compaction does not shrink a topic")
        .thresholds(RECORDS, SHARE, AGE, ROLL, UNASKED)
        .summary(
            "The compacted topic '{{topic}}' does not shrink, because {{why}}. It holds {{records|record}} for {{keys|key}}.")
        .raisedWhen(
            "It is a warning when a partition has {{minRecords}} records, and either its keys hold times, or {{minShare}} of its records have been replaced and the oldest of those is {{minAge}} old. It is an info for other unique keys, and where the cleaner runs as it is set up, with the active segment open for {{activeAge}}.")
        .explanation(
            "The cleaner removes a record only when its key recurs in the closed segments that it may take. Until then the topic takes disk, and each new reader reads every old value.{{assumed}}")
        .remedy("Let keys recur, and let segments roll.")
        .method(
            "Keys are compared by a 64-bit hash. Where cleanup.policy is not certain, the cleaner's checkpoint or missing offsets show that a topic is compacted, and a record without a key that it is not. The others are listed as not checked, with what up to {{maxRecordsWithoutPolicy}} records show.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    ClusterSettings.InForce policy = topic.setting(TopicSetting.CLEANUP_POLICY);
    String assumed =
        topic.isInternal() ? "" : Assumed.sentence(TopicSetting.CLEANUP_POLICY, policy);
    boolean isShown =
        !policy.isCertain() && !topic.hasPolicy("compact") && Compaction.wasCleaned(topic);
    if (topic.hasPolicy("compact") || isShown) {
      List<Compaction> stalled = Compaction.stalledIn(topic);
      stalled.stream()
          .findFirst()
          .ifPresent(
              worst -> {
                long records = stalled.stream().mapToLong(one -> one.keys().records()).sum();
                long superseded = stalled.stream().mapToLong(one -> one.keys().superseded()).sum();
                CompactionAdvice advice = CompactionAdvice.of(worst.cause());
                context
                    .raise(CompactionAdvice.severityOf(worst), topic.subject())
                    .reason(worst.cause().code())
                    .figure(Figure.COUNT, superseded)
                    .figure(Figure.count("records"), records)
                    .figure(Figure.count("keys"), records - superseded)
                    .text("why", advice.why())
                    .text(
                        "assumed",
                        (isShown
                                ? " The topic's settings are not among the inputs. Its files show that it is compacted, and the defaults are assumed."
                                : "")
                            + topic.cluster().copyTime().assumption())
                    .remedy(advice.remedy())
                    .evidence(
                        "The oldest record in question", worst.partition().refAt(worst.offset()));
              });
    } else if (!assumed.isEmpty()
        && RECORDS.isReachedBy(topic.records())
        && topic.partitions().stream().noneMatch(Compaction::hasKeyless)) {
      context.notChecked(
          Optional.of(topic)
                  .filter(
                      unused ->
                          !topic.cluster().hasMetadata() && !UNASKED.isReachedBy(topic.records()))
                  .flatMap(small -> Compaction.stalledIn(small).stream().findFirst())
                  .map(
                      one ->
                          "If the topic is compacted, it does not shrink: "
                              + Words.count(one.keys().records(), "record")
                              + " have "
                              + Words.count(one.keys().records() - one.keys().superseded(), "key")
                              + ".")
                  .orElse("The records show no compaction.")
              + assumed
              + " "
              + Assumed.ask(topic));
    }
  }
}
