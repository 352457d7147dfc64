package dev.batchscope.kafka.model;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.PassedOver;
import dev.batchscope.kafka.read.log.KafkaLog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** What the transaction coordinator last wrote of each transactional id. */
public record TransactionLog(Map<Long, State> byProducer, PassedOver passedOver) {
  /**
   * {@code partitions} are named as their folders are, and {@code state} as Kafka's tools print it.
   */
  public record State(
      String transactionalId,
      long producerId,
      long epoch,
      String state,
      long timeoutMillis,
      long startTime,
      Set<String> partitions,
      String log,
      Ref ref) {
    /** Whether the coordinator will yet write a marker to a partition. */
    public boolean willEndIn(String topic, long partition) {
      return (state.equals("Ongoing") || state.startsWith("Prepare"))
          && partitions.contains(topic + "-" + partition);
    }
  }

  static TransactionLog of(List<KafkaLog> logs, Progress progress) {
    Map<String, State> byId = new HashMap<>();
    PassedOver passedOver =
        InternalLog.read(
            InternalTopic.TRANSACTIONS,
            logs,
            progress,
            entry -> {
              Value value = entry.record().value();
              byId.compute(
                  entry.record().key().get("transactionalId").text(),
                  (id, unused) ->
                      value.isNil()
                          ? null
                          : new State(
                              id,
                              value.get("producerId").number(),
                              value.get("producerEpoch").number(),
                              value.get("state").text(),
                              value.get("timeoutMs").number(),
                              value.get("startTimestamp").number(),
                              value.get("partitions").values().stream()
                                  .flatMap(
                                      topic ->
                                          topic.get("partitions").values().stream()
                                              .map(
                                                  number ->
                                                      topic.get("topic").text()
                                                          + "-"
                                                          + number.number()))
                                  .collect(toSet()),
                              entry.log(),
                              entry.ref()));
            });
    return new TransactionLog(
        byId.values().stream()
            .collect(Collectors.toMap(State::producerId, state -> state, (one, other) -> other)),
        passedOver);
  }
}
