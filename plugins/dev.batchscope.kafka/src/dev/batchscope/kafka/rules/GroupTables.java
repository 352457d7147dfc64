package dev.batchscope.kafka.rules;

import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.kafka.model.ConsumerGroup;
import dev.batchscope.kafka.model.KafkaPartition;
import java.util.Comparator;

/** The offsets of a group, for its findings. */
final class GroupTables {
  private static final int MAX_ROWS = 50;

  private GroupTables() {}

  static Table offsetsOf(ConsumerGroup group) {
    return new TableOf<ConsumerGroup.Position>("offsets", "Committed offsets")
        .text("partition", "Partition", ConsumerGroup.Position::name)
        .position("committed", "Committed", ConsumerGroup.Position::committed)
        .wholeIfKnown(
            "logStartOffset",
            "Log start",
            Unit.ID,
            one -> one.log().stream().mapToLong(KafkaPartition::startOffset).findFirst())
        .wholeIfKnown(
            "highWatermark",
            "High watermark",
            Unit.ID,
            one -> one.log().stream().mapToLong(KafkaPartition::highWatermark).findFirst())
        .wholeIfKnown("lag", "Lag", Unit.COUNT, ConsumerGroup.Position::lag)
        .wholeIfKnown("lostRecords", "Lost", Unit.COUNT, ConsumerGroup.Position::lost)
        .time("committedAt", "Committed at (UTC)", ConsumerGroup.Position::commitTime)
        .leadingTo(ConsumerGroup.Position::ref)
        .of(
            group.positions().stream()
                .sorted(Comparator.comparingLong(one -> -one.lag().orElse(0)))
                .toList())
        .first(MAX_ROWS);
  }
}
