package dev.batchscope.kafka.rules;

import dev.batchscope.core.model.Span;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.WriteRate;
import org.osgi.service.component.annotations.Component;

/** Says when the writes to a topic rose or fell several times over. */
@Component
public final class WriteRateRule implements Rule<KafkaTopic> {
  private static final Threshold FACTOR = Threshold.factor("minFactor", 4);
  private static final Threshold RECORDS = Threshold.count("minRecords", 500);
  private static final Threshold SPAN = Threshold.millis("minSpan", 120_000);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("load-change", KafkaTopic.NEVER_CLEANED)
        .reason("topic")
        .general()
        .title("The writes to a topic changed")
        .thresholds(FACTOR, RECORDS, SPAN)
        .maxFindings(6)
        .summary(
            "The writes to '{{topic}}' {{change}} at about {{time}}: {{perMinuteBefore}} records a minute before, and {{perMinuteAfter}} after.")
        .raisedWhen(
            "It is an info when a topic covers {{minSpan}}, and its rate steps up or down by a factor of {{minFactor}}. At the higher rate, each side of the step must have had {{minRecords}} records.")
        .explanation(
            "This says when something changed, and not why. It goes by the records' timestamps.")
        .remedy("Ask what else happened at that time.")
        .method(
            "A burst is no step, and neither is the end of all writes. A compacted topic is left out, since the cleaner has thinned its past.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    if (WriteRate.isCutShort(topic, SPAN.whole())) {
      context.notChecked(
          "Its partitions' logs start at different times, and too little time is in all of them.");
    }
    WriteRate.stepIn(topic, FACTOR.value(), RECORDS.whole(), SPAN.whole())
        .ifPresent(
            step ->
                context
                    .info(topic.subject())
                    .figure(Figure.COUNT, topic.records())
                    .figure(Figure.time("time"), step.time())
                    .figure(Figure.factor("perMinuteBefore"), step.perMinuteBefore())
                    .figure(Figure.factor("perMinuteAfter"), step.perMinuteAfter())
                    .text(
                        "change", step.perMinuteAfter() > step.perMinuteBefore() ? "rose" : "fell")
                    .during(Span.between(step.time(), step.span().to())));
  }
}
