package dev.batchscope.zeebe.model.history;

import dev.batchscope.core.model.Value;
import dev.batchscope.zeebe.model.fields.CommandDistributionValue;
import dev.batchscope.zeebe.model.fields.DeploymentDistributionValue;
import dev.batchscope.zeebe.model.fields.DeploymentValue;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.fields.StateValues;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import dev.batchscope.zeebe.read.record.Keys;
import java.util.List;

/**
 * How many partitions a partition's group has, as far as the inputs show it.
 *
 * @param known false when the value is only the least that the inputs allow, and at least 2
 */
public record PartitionCount(int value, boolean known) {
  /** The most that a key has room for. */
  public static final int MAX = Keys.MAX_PARTITIONS;

  /** The key of the routing that is in force, as against the one that scaling aims at. */
  private static final Value CURRENT_ROUTING = new Value.Text("CURRENT");

  public static PartitionCount of(StateAtPosition history) {
    long routed =
        StateValues.ROUTED_PARTITIONS
            .find(history.stored(Families.ROUTING, CURRENT_ROUTING))
            .map(List::size)
            .orElse(0);
    long distributed =
        history
            .records
            .rowsOf(
                CommandDistributionValue.DISTRIBUTING.or(DeploymentDistributionValue.DISTRIBUTING),
                history.partition.progress())
            .map(
                row -> CommandDistributionValue.PARTITION_ID.find(history.valueOf(row)).orElse(-1L))
            .max()
            .orElse(0);
    long opened =
        history.partition.opened().sources(ZeebeLog.class).stream()
            .filter(log -> log.group().equals(history.log.group()))
            .mapToLong(ZeebeLog::partition)
            .max()
            .orElse(0);
    long stated = Math.max(routed, distributed);
    // A deployment without a distribution shows a single partition, unless an export left that out.
    boolean deployedAlone =
        history.log.isComplete()
            && history.events(DeploymentValue.CREATED, Long.MAX_VALUE).findAny().isPresent();
    boolean known = stated > 0 ? stated >= opened : deployedAlone && opened <= 1;
    long value = Math.max(Math.max(stated, opened), known ? 1 : 2);
    return new PartitionCount((int) Math.min(value, MAX), known);
  }
}
