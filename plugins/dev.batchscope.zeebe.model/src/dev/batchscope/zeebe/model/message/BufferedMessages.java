package dev.batchscope.zeebe.model.message;

import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.usage.Breakdown;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The messages of one name that a partition group keeps until their time to live ends.
 *
 * @param used those that have been correlated already
 * @param timeToLive the longest among them
 */
public record BufferedMessages(
    String name, long count, long used, long bytes, long timeToLive, Ref place) {
  /** Those that are buffered at the end of the logs or, without them, in the states. */
  public static List<BufferedMessages> in(PartitionGroup group) {
    Map<String, BufferedMessages> byName = new TreeMap<>();
    Consumer<BufferedMessages> add =
        one ->
            byName.merge(
                byName.size() < Breakdown.MAX_NAMES || byName.containsKey(one.name)
                    ? one.name
                    : Breakdown.OTHERS,
                one,
                BufferedMessages::plus);
    for (Partition partition : group.partitions()) {
      Optional<Records> records = partition.log().map(Log::records);
      KeptMessage.forEachBuffered(
          partition,
          one ->
              add.accept(
                  new BufferedMessages(
                      one.name(),
                      1,
                      one.isUsed() ? 1 : 0,
                      one.bytes(),
                      one.timeToLive(),
                      one.row() < 0
                          ? partition.toFamily(Families.MESSAGE_KEY)
                          : partition.toRecord(records.orElseThrow().position(one.row())))));
    }
    return List.copyOf(byName.values());
  }

  private BufferedMessages plus(BufferedMessages other) {
    return new BufferedMessages(
        name,
        count + other.count,
        used + other.used,
        bytes + other.bytes,
        Math.max(timeToLive, other.timeToLive),
        place);
  }
}
