package dev.batchscope.zeebe.model.size;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.ProvenLimit;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * The limit that partitions are supposed to have, and what their data says about it. No log stores
 * its limit. The partitions of a group share one, which may differ from that of another group.
 */
public final class SizeLimits {
  /** From which share of the limit every size rule calls something near it. */
  public static final Threshold NEAR = Threshold.share("nearShare", 0.8);

  private SizeLimits() {}

  /**
   * The limit that was given or configured, or else the default, under the name that the release
   * has for it.
   */
  public static Limit supposed(Partition partition, Options options) {
    return partition
        .log()
        .map(options::limitOf)
        .orElseGet(
            () ->
                options
                    .forSystem(ZeebeLog.SYSTEM)
                    .limitOr(
                        ClusterConfiguration.of(partition.opened()).limitOr(partition.release())));
  }

  /** The limit of the partition with the newest release. */
  public static Limit supposed(PartitionGroup group, Options options) {
    return supposed(
        Collections.max(
            group.partitions(), Comparator.comparing((Partition one) -> one.release().orAssumed())),
        options);
  }

  public static boolean isNear(Limit limit, long bytes) {
    return NEAR.isReachedBy(limit.shareOf(bytes));
  }

  /** What the batches in the group's logs prove. The first call reads them all. */
  public static ProvenLimit accepted(PartitionGroup group) {
    List<Log> logs = group.partitions().stream().flatMap(one -> one.log().stream()).toList();
    Progress progress = group.partitions().get(0).progress();
    return group.model(
        ProvenLimit.class, "accepted", unused -> ProvenLimit.acceptedIn(logs, progress));
  }

  /** Whether the group has accepted more than a limit allows, so that its real one is higher. */
  public static boolean isHigherThan(Limit limit, PartitionGroup group) {
    return largestVariable(group) > limit.bytes() || accepted(group).isAbove(limit);
  }

  /** A stored variable was written in one batch, so it bounds the limit as a batch does. */
  private static long largestVariable(PartitionGroup group) {
    return group.partitions().stream()
        .flatMap(one -> one.store().stream())
        .flatMap(store -> store.largestRows().stream())
        .filter(row -> row.family().equals(Families.VARIABLES.name()))
        .mapToLong(row -> row.valueBytes())
        .max()
        .orElse(0);
  }
}
