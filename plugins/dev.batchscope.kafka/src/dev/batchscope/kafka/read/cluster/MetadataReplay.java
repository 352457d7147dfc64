package dev.batchscope.kafka.read.cluster;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.internal.InternalRecord;
import dev.batchscope.kafka.read.internal.PassedOver;
import dev.batchscope.kafka.read.internal.TopicSetting;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Applies metadata records in their order. */
final class MetadataReplay {
  private final SortedSet<Long> brokers = new TreeSet<>();
  private final Map<String, Metadata.Topic> topicsById = new HashMap<>();
  private final Map<String, Map<String, String>> overrides = new HashMap<>();
  private final Map<String, Map<String, String>> dynamic = new HashMap<>();

  /** The records of a transaction, which count only once it has ended. */
  private @Nullable List<InternalRecord.Known> pending;

  private PassedOver passedOver = PassedOver.NONE;

  void add(InternalRecord record, Supplier<Ref> place) {
    passedOver = passedOver.and(record, place);
    if (!(record instanceof InternalRecord.Known known)) {
      return;
    }
    switch (known.type()) {
      case BEGIN_TRANSACTION -> pending = new ArrayList<>();
      case ABORT_TRANSACTION -> pending = null;
      case END_TRANSACTION -> {
        Optional.ofNullable(pending).ifPresent(held -> held.forEach(this::apply));
        pending = null;
      }
      default -> {
        if (pending == null) {
          apply(known);
        } else {
          pending.add(known);
        }
      }
    }
  }

  private void apply(InternalRecord.Known record) {
    Value fields = record.value();
    String id = fields.get("topicId").text();
    switch (record.type()) {
      case REGISTER_BROKER -> brokers.add(fields.get("brokerId").number());
      case UNREGISTER_BROKER -> brokers.remove(fields.get("brokerId").number());
      case TOPIC ->
          topicsById.put(id, new Metadata.Topic(fields.get("name").text(), id, new TreeMap<>()));
      case REMOVE_TOPIC ->
          Optional.ofNullable(topicsById.remove(id))
              .ifPresent(gone -> overrides.remove(gone.name()));
      case PARTITION, PARTITION_CHANGE ->
          Optional.ofNullable(topicsById.get(id))
              .ifPresent(
                  topic ->
                      topic
                          .partitions()
                          .compute(
                              fields.get("partition").number(),
                              (unused, before) -> changed(before, fields)));
      case CONFIG -> configure(fields);
      default -> {
        /* No check asks for the others. */
      }
    }
  }

  private static Metadata.Placement changed(Metadata.@Nullable Placement known, Value fields) {
    Metadata.Placement before =
        known == null ? new Metadata.Placement(List.of(), List.of(), -1) : known;
    BiFunction<String, List<Long>, List<Long>> list =
        (name, old) ->
            fields.get(name).isNil()
                ? old
                : fields.get(name).values().stream().map(Value::number).toList();
    return new Metadata.Placement(
        list.apply("replicas", before.replicas()),
        list.apply("isr", before.inSync()),
        fields.get("leader").isNil() ? before.leader() : fields.get("leader").number());
  }

  private void configure(Value fields) {
    String resource = fields.get("resourceType").text();
    String name = fields.get("name").text();
    if (TopicSetting.isKnown(name) && (resource.equals("topic") || resource.equals("broker"))) {
      (resource.equals("topic") ? overrides : dynamic)
          .computeIfAbsent(fields.get("resourceName").text(), unused -> new TreeMap<>())
          .compute(
              name,
              (unused, old) -> fields.get("value").isNil() ? null : fields.get("value").text());
    }
  }

  Metadata finish(String file, boolean isUnbroken, OptionalLong lastHeartbeat) {
    return new Metadata(
        file,
        isUnbroken && passedOver.isEmpty(),
        brokers,
        topicsById.values().stream()
            .collect(Collectors.toMap(Metadata.Topic::name, topic -> topic, (one, other) -> other)),
        overrides,
        dynamic,
        lastHeartbeat,
        passedOver);
  }
}
