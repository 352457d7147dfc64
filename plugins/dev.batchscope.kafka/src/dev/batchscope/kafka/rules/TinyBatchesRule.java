package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.SmallBatches;
import dev.batchscope.replay.Metrics;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds a producer that sends small records one by one, although they come close together. */
@Component
public final class TinyBatchesRule implements Rule<KafkaTopic> {
  private static final Threshold BATCHES = Threshold.count("minBatches", 200);
  private static final Threshold RECORDS = Threshold.factor("maxRecords", 2);
  private static final Threshold LINGER = Threshold.millis("linger", 100);
  private static final Threshold GAIN = Threshold.factor("minGain", 4);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("tiny-batches", KafkaTopic.OF_USERS)
        .title("A producer sends records one by one")
        .topic(Topic.SIZES)
        .thresholds(BATCHES, RECORDS, LINGER, GAIN)
        .summary(
            "'{{topic}}' gets {{records|record}} in {{count|batch}}, and headers take {{headerShare}} of their bytes. With a linger.ms of {{lingerMillis}} they would make about {{mergedBatches|batch}}.")
        .raisedWhen(
            "It is a warning when a topic has {{minBatches}} batches of at most {{maxRecords}} records on average, and a linger.ms of {{linger}} would make them {{minGain}} times fewer.")
        .explanation(
            "Each batch has a header of 61 bytes, and is compressed, sent, written and replicated by itself.{{codec}}")
        .remedy(
            "Raise the producer's linger.ms, which delays each record by up to that time. If the application waits for each acknowledgement or flushes after each record, let it stop that first, since no batch fills meanwhile.")
        .method(
            "The records of each producer id are merged by their timestamps, as the Java producer would. Producers that are not idempotent have no id, and count as one.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    List<SmallBatches> small =
        topic.partitions().stream()
            .flatMap(one -> SmallBatches.of(one, RECORDS.value(), LINGER.whole()).stream())
            .filter(one -> GAIN.isReachedBy((double) one.batches() / (double) one.merged()))
            .toList();
    small.stream()
        .reduce(SmallBatches::and)
        .filter(all -> BATCHES.isReachedBy(all.batches()))
        .ifPresent(
            all -> {
              SmallBatches busiest =
                  Collections.max(small, Comparator.comparingLong(SmallBatches::batches));
              String log = busiest.partition().name();
              context
                  .warning(topic.subject())
                  .figure(Figure.COUNT, all.batches())
                  .figure(Figure.count("records"), all.records())
                  .figure(Figure.share("headerShare"), all.headerShare())
                  .figure(Figure.millis("lingerMillis"), LINGER.whole())
                  .figure(Figure.count("mergedBatches"), all.merged())
                  .measured(BATCHES, all.batches())
                  .text(
                      "codec",
                      all.bytes() > all.uncompressedBytes()
                          ? " Here the codec even makes the batches larger, by "
                              + Words.percent(
                                  (double) all.bytes() / (double) all.uncompressedBytes() - 1)
                              + "."
                          : "")
                  .evidence("One of these batches", new Ref.ToBatch(log, 0))
                  .whatIf(log, "linger-ms=5,20,100")
                  .provenBy(
                      Criterion.of(log, "")
                          .below(
                              Metrics.SENT_BATCHES,
                              Math.floor((double) busiest.batches() / GAIN.value()) + 1)
                          .trying("linger-ms=5,10,20,50,100,200"));
            });
  }
}
