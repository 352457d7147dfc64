package dev.batchscope.kafka.rules;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.kafka.model.KafkaSubjects;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.OpenTransaction;
import org.osgi.service.component.annotations.Component;

/** Finds a transaction that holds up read_committed consumers and the cleaner. */
@Component
public final class OpenTransactionRule implements Rule<KafkaTopic> {
  private static final Threshold BLOCKING = Threshold.millis("blockingAge", 60_000);
  private static final Threshold OLD = Threshold.millis("oldAge", 900_000);

  @Override
  public RuleInfo<KafkaTopic> info() {
    return RuleInfo.of("open-transaction", KafkaTopic.EACH)
        .title("An open transaction blocks a partition")
        .thresholds(BLOCKING, OLD)
        .mayGiveReason(
            "hanging",
            "The coordinator has ended the transaction, or does not know this partition in it.")
        .mayGiveReason(
            "ongoing", "The coordinator knows it, and waits for the producer or the timeout.")
        .mayGiveReason("unknown", "The coordinator's record is not among the inputs.")
        .explainsAtAnyTime("consumer-lag", KafkaSubjects.TOPIC)
        .explainsAtAnyTime("compaction-stalled", KafkaSubjects.TOPIC)
        .summary(
            "A transaction of {{who}} has been open in '{{partitionName}}' for {{ageMillis}}, from offset {{firstOffset}}. {{count|record waits|records wait}} behind it. {{verdict}}")
        .raisedWhen(
            "It is a warning when a transaction is {{blockingAge}} old and holds up records of others, or {{oldAge}} old. It is an error when it hangs.")
        .explanation(
            "A read_committed consumer and the log cleaner stop at the first record of an open transaction, whoever wrote what follows.{{assumed}}")
        .remedy(
            "Ask for the __transaction_state folders of every broker, or run kafka-transactions.sh find-hanging. Abort the transaction only if it hangs.")
        .build();
  }

  @Override
  public void check(KafkaTopic topic, RuleContext context) {
    for (OpenTransaction open : OpenTransaction.in(topic)) {
      if (isTooOld(open, open.ageMillis())) {
        raise(topic, open, context);
      } else if (topic.cluster().copyTime().isBrokers()
          && isTooOld(open, open.possibleAgeMillis())) {
        context.notChecked(
            "A transaction is open at the end of "
                + open.partition().name()
                + ", but the copy of a running broker may end before its marker. Ask for the output of kafka-transactions.sh find-hanging.");
      } else if (open.behind() > 0 && !topic.cluster().copyTime().isBrokers()) {
        context.notChecked(
            Words.count(open.behind(), "record")
                + " lie behind an open transaction in "
                + open.partition().name()
                + ", and the inputs do not tell how long it has been open. Ask for the whole log directory.");
      }
    }
  }

  private static boolean isTooOld(OpenTransaction open, long ageMillis) {
    return OLD.isReachedBy(ageMillis) || (BLOCKING.isReachedBy(ageMillis) && open.behind() > 0);
  }

  private static void raise(KafkaTopic topic, OpenTransaction open, RuleContext context) {
    long offset = open.written().firstOffset();
    RaisedFinding finding =
        context
            .raise(
                open.isHanging() ? Severity.ERROR : Severity.WARNING,
                open.partition()
                    .subject()
                    .with(KafkaSubjects.PRODUCER, open.written().producerId()))
            .reason(
                open.isHanging()
                    ? "hanging"
                    : open.coordinator().isPresent() ? "ongoing" : "unknown")
            .figure(Figure.COUNT, open.behind())
            .figure(Figure.millis("ageMillis"), open.ageMillis())
            .figure(Figure.position("firstOffset"), offset)
            .measured(BLOCKING, open.ageMillis())
            .text("partitionName", open.partition().name())
            .text("assumed", topic.cluster().copyTime().assumption())
            .text(
                "who",
                open.coordinator()
                    .map(state -> "'" + state.transactionalId() + "'")
                    .orElse("producer " + open.written().producerId()))
            .text("verdict", "The coordinator's state is not among the inputs.")
            .evidence("Its first record", open.partition().refAt(offset));
    open.coordinator()
        .ifPresent(
            state ->
                finding
                    .evidence("The coordinator's last record of it", state.ref())
                    .figure("transactionalId", new Value.Text(state.transactionalId()))
                    .figure(Figure.millis("timeoutMillis"), state.timeoutMillis())
                    .text(
                        "verdict",
                        open.isHanging()
                            ? "It hangs: the coordinator does not have it open, so no timeout will end it."
                            : "The coordinator aborts it only after "
                                + Words.duration((double) state.timeoutMillis())
                                + ".")
                    .remedy(
                        open.isHanging()
                            ? "Abort it with kafka-transactions.sh abort, giving this topic, partition "
                                + open.partition().number()
                                + " and the start offset "
                                + offset
                                + ". Keep transaction.partition.verification.enable on, which refuses the late write that causes this."
                            : "Let the producer commit or abort, or start it again with the same transactional.id, which aborts the transaction. Lower its transaction.timeout.ms."));
  }
}
