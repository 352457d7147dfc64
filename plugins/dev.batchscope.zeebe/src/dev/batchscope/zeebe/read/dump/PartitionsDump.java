package dev.batchscope.zeebe.read.dump;

import dev.batchscope.core.model.Dump;
import dev.batchscope.core.model.Subject;
import java.util.List;
import java.util.OptionalLong;

/** One broker's {@code /actuator/partitions}. */
public record PartitionsDump(String name, String node, List<Status> partitions)
    implements ActuatorDump {
  /**
   * One replica. A text that the dump does not tell is empty.
   *
   * @param exportedPosition that of the slowest exporter
   * @param unhealthyComponents the innermost ones in the tree of health reports
   */
  public record Status(
      int partition,
      String role,
      String processorPhase,
      String exporterPhase,
      OptionalLong processedPosition,
      OptionalLong exportedPosition,
      String health,
      List<String> unhealthyComponents) {
    public boolean isLeader() {
      return role.equals("LEADER");
    }

    public boolean isPaused() {
      return processorPhase.equals("PAUSED");
    }

    /** Whether it has stopped, and will not recover by itself. */
    public boolean hasFailed() {
      return health.equals("DEAD") || processorPhase.equals("FAILED");
    }

    public boolean isUnhealthy() {
      return hasFailed() || health.equals("UNHEALTHY") || role.equals("INACTIVE");
    }

    /** The records that are processed and not exported, or 0 when the dump does not tell. */
    public long exportLag() {
      // Exporting is closed where no exporter is configured, and then its position means nothing.
      return processedPosition.isEmpty()
              || exportedPosition.isEmpty()
              || exporterPhase.equals("CLOSED")
          ? 0
          : Math.max(
              0,
              Math.max(0, processedPosition.getAsLong())
                  - Math.max(0, exportedPosition.getAsLong()));
    }
  }

  @Override
  public PartitionsDump onNode(String other) {
    return new PartitionsDump(name, other, partitions);
  }

  @Override
  public Dump narrowedTo(Subject subject) {
    return new PartitionsDump(
        name,
        node,
        partitions.stream()
            .filter(
                status ->
                    !subject.conflictsWith(subject().with(Subject.PARTITION, status.partition())))
            .toList());
  }
}
