package dev.batchscope.kafka.model;

import dev.batchscope.core.Progress;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.PassedOver;
import dev.batchscope.kafka.read.log.KafkaLog;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The consumer groups that the offsets topic holds at its end, by their names. */
record GroupLog(List<GroupState> groups, PassedOver passedOver) {
  static GroupLog of(List<KafkaLog> logs, Progress progress) {
    SortedMap<String, GroupState> groups = new TreeMap<>();
    PassedOver passedOver =
        InternalLog.read(
            InternalTopic.OFFSETS,
            logs,
            progress,
            entry ->
                groups
                    .computeIfAbsent(
                        entry.record().key().get("group").text(),
                        name -> new GroupState(name, entry.log()))
                    .apply(entry));
    return new GroupLog(groups.values().stream().filter(GroupState::exists).toList(), passedOver);
  }
}
