package dev.batchscope.kafka.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.kafka.read.internal.InternalRecord;
import dev.batchscope.kafka.read.internal.InternalTopic;
import dev.batchscope.kafka.read.internal.PassedOver;
import dev.batchscope.kafka.read.log.KafkaLog;
import dev.batchscope.kafka.read.segment.RecordCursor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Hands over the records of an internal topic that count, in the order in which they came to count.
 */
final class InternalLog {
  /** A decoded record with its time and its place. */
  record Entry(InternalRecord.Known record, long time, String log, Ref ref) {}

  private InternalLog() {}

  /** A record in a transaction counts at its commit marker, and an abort discards it. */
  static PassedOver read(
      InternalTopic topic, List<KafkaLog> logs, Progress progress, Consumer<Entry> action) {
    PassedOver passedOver = PassedOver.NONE;
    for (KafkaLog log : logs) {
      Records records = log.records();
      Map<Long, List<Entry>> pending = new HashMap<>();
      for (long row = 0; row < records.count(); row++) {
        progress.check();
        long producer = records.instance(row);
        Kind kind = records.kind(row);
        if (kind.role().equals("CONTROL")) {
          Optional.ofNullable(pending.remove(producer))
              .filter(unused -> kind.type().equals("COMMIT"))
              .ifPresent(held -> held.forEach(action));
          continue;
        }
        Ref ref = Ref.to(log, records.position(row));
        InternalRecord record = topic.decode(RecordCursor.on(log.bytesOf(row)));
        passedOver = passedOver.and(record, () -> ref);
        if (record instanceof InternalRecord.Known known) {
          Consumer<Entry> next =
              producer < 0
                  ? action
                  : pending.computeIfAbsent(producer, unused -> new ArrayList<>())::add;
          next.accept(new Entry(known, records.time(row), log.name(), ref));
        }
      }
    }
    return passedOver;
  }
}
