package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.Resends;
import org.osgi.service.component.annotations.Component;

/** Finds records that an application has sent a second time. */
@Component
public final class ResentRecordsRule implements Rule<KafkaTopic> {
  private static final Threshold MIN_COUNT = Threshold.count("minResent", 5);
  private static final Threshold SHARE = Threshold.share("warningShare", 0.01);
  private static final Threshold RETRY = Threshold.millis("retryWithin", Resends.RETRY_MILLIS);
  private static final Threshold RUN = Threshold.count("minRun", Resends.MIN_RUN);
  private static final Threshold COPIES = Threshold.count("maxCopies", Resends.MAX_COPIES);
  private static final Threshold WINDOW = Threshold.count("window", Resends.WINDOW);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("resent-records", KafkaTopic.OF_USERS)
        .title("An application sends records twice")
        .topic(Topic.DUPLICATES)
        .thresholds(MIN_COUNT, SHARE, RETRY, RUN, COPIES, WINDOW)
        .explainsAtAnyTime("duplicate-payload", KafkaSubjects.TOPIC)
        .summary(
            "{{count}} of the {{records|record}} in '{{topic}}' ({{bytes}}) repeat the key and the value of an earlier one.{{runs}}")
        .raisedWhen(
            "It is an info from {{minResent}} resent records, and a warning when they are {{warningShare}} of the topic. A repeat is resent when it follows within {{retryWithin}}, or in a run of {{minRun}}.")
        .explanation(
            "Idempotence drops only the producer's own retries. What the application sends again, after a time-out or a restart, is a new record to Kafka, and consumers process it twice.")
        .remedy(
            "Leave retries to the producer, with a long enough delivery.timeout.ms. Where a restart replays its source, write the source's position in the same transaction, or let consumers drop records by an id.")
        .method(
            "Key and value are compared by a 64-bit hash, within one partition and at least its last {{window}} different records. Tombstones and aborted records do not count. Nor does content that comes more than {{maxCopies}} times or at a steady interval, such as a heartbeat, and a topic with more of those repeats than resends raises nothing.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    Resends all =
        topic.partitions().stream()
            .map(one -> Resends.of(topic, one))
            .reduce(Resends::and)
            .orElseThrow();
    if (MIN_COUNT.isReachedBy(all.count()) && all.count() > all.periodic()) {
      context
          .raise(
              SHARE.isReachedBy((double) all.count() / (double) topic.records())
                  ? Severity.WARNING
                  : Severity.INFO,
              topic.subject())
          .figure(Figure.COUNT, all.count())
          .figure(Figure.count("records"), topic.records())
          .figure(Figure.size("bytes"), all.bytes())
          .figure(Figure.count("replayed"), all.replayed())
          .measured(MIN_COUNT, all.count())
          .text(
              "runs",
              all.replayed() == 0
                  ? ""
                  : " "
                      + Words.number(all.replayed())
                      + " of them replay a run of records in its order, as after a restart.")
          .evidence("The first resent record", all.refOf(all.first()))
          .evidence("The record that it repeats", all.refOf(all.original()));
    }
  }
}
