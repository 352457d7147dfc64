package dev.batchscope.kafka.tables;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.service.Options;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaPartition;
import dev.batchscope.kafka.model.KafkaTopic;
import dev.batchscope.kafka.model.TransactionLog;
import dev.batchscope.kafka.model.Transactions;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A topic, a group and a transactional id as the JSON report has them. */
final class ClusterJson {
  private ClusterJson() {}

  static Value of(KafkaTopic topic, Options options) {
    Limit limit = topic.limit(options);
    FieldsBuilder overrides = Value.fields();
    topic.overrides().forEach(overrides::put);
    return Value.fields()
        .put("name", topic.name())
        .put("topicId", topic.id().isEmpty() ? Value.nil() : new Value.Text(topic.id()))
        .put("internal", topic.isInternal())
        .put("partitions", topic.partitionCount())
        .put("records", topic.records())
        .put("bytes", topic.bytes())
        .put("limitBytes", limit.bytes())
        .put("limitOrigin", limit.origin().label())
        .put("overrides", overrides.build())
        .put(
            "logs",
            Value.items(
                topic.partitions().stream().map(partition -> of(topic, partition)).toList()))
        .build();
  }

  private static Value of(KafkaTopic topic, KafkaPartition partition) {
    Transactions transactions = topic.transactionsOf(partition);
    FieldsBuilder fields =
        Value.fields()
            .put("name", partition.name())
            .put("partition", partition.number())
            .put("logStartOffset", partition.startOffset())
            .put("highWatermark", partition.highWatermark())
            .put("lastStableOffset", transactions.lastStableOffset())
            .put(
                "openTransactions",
                Value.items(
                    transactions.open().values().stream()
                        .sorted(Comparator.comparingLong(Transactions.Open::firstOffset))
                        .map(
                            open ->
                                Value.fields()
                                    .put("producerId", open.producerId())
                                    .put("epoch", open.epoch())
                                    .put("firstOffset", open.firstOffset())
                                    .build())
                        .toList()));
    Optional.ofNullable(topic.placements().get(partition.number()))
        .ifPresent(
            placed ->
                fields
                    .put("leader", placed.leader())
                    .put("replicas", numbers(placed.replicas()))
                    .put("isr", numbers(placed.inSync())));
    return fields.build();
  }

  static Value of(ConsumerGroup group) {
    return Value.fields()
        .put("name", group.name())
        .put("protocol", group.protocol())
        .put("members", group.members())
        .put("lag", known(group.sum(ConsumerGroup.Position::lag)))
        .put("lostRecords", known(group.sum(ConsumerGroup.Position::lost)))
        .put("generation", known(group.generation()))
        .put(
            "offsets",
            Value.items(
                group.positions().stream()
                    .map(
                        one ->
                            Value.fields()
                                .put("topic", one.topic())
                                .put("partition", one.partition())
                                .put("committed", one.committed())
                                .put("lag", known(one.lag()))
                                .put("lostRecords", known(one.lost()))
                                .build())
                    .toList()))
        .put("uncommitted", Value.items(group.uncommitted().stream().map(Value.Text::new).toList()))
        .build();
  }

  static Value of(TransactionLog.State state) {
    return Value.fields()
        .put("name", state.transactionalId())
        .put("state", state.state())
        .put("producerId", state.producerId())
        .put("epoch", state.epoch())
        .put("timeoutMillis", state.timeoutMillis())
        .put("start", state.startTime())
        .put(
            "partitions",
            Value.items(state.partitions().stream().sorted().map(Value.Text::new).toList()))
        .build();
  }

  private static Value numbers(List<Long> all) {
    return Value.items(all.stream().map(Value.Whole::new).toList());
  }

  private static Value known(OptionalLong number) {
    return number.isPresent() ? new Value.Whole(number.getAsLong()) : Value.nil();
  }
}
