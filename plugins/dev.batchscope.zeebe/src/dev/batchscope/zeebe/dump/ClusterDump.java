package dev.batchscope.zeebe.dump;

import dev.batchscope.core.model.Dump;
import java.util.List;

/**
 * {@code /actuator/cluster}: where partitions are placed.
 *
 * @param lastProgress when the pending change began or last finished a step, as the dump has it
 */
public record ClusterDump(
    String name,
    String node,
    List<Replica> replicas,
    List<String> pendingSteps,
    int completedSteps,
    String lastProgress)
    implements Dump {
  public record Replica(String broker, int partition, String state) {}

  @Override
  public Dump onNode(String other) {
    return new ClusterDump(name, other, replicas, pendingSteps, completedSteps, lastProgress);
  }
}
