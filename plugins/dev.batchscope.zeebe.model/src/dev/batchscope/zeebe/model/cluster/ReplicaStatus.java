package dev.batchscope.zeebe.model.cluster;

import dev.batchscope.core.model.Subject;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.read.dump.PartitionsDump;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One replica as its broker reports it in {@code /actuator/partitions}. A text that the dump does
 * not tell is empty.
 *
 * @param file the dump
 * @param exportedPosition that of the slowest exporter
 * @param unhealthyComponents the innermost ones in the tree of health reports
 */
public record ReplicaStatus(
    String file,
    String node,
    PartitionAddress partition,
    String role,
    String health,
    List<String> unhealthyComponents,
    String processorPhase,
    String exporterPhase,
    OptionalLong processedPosition,
    OptionalLong exportedPosition) {

  static ReplicaStatus of(PartitionsDump dump, String group, PartitionsDump.Status status) {
    return new ReplicaStatus(
        dump.name(),
        dump.node(),
        new PartitionAddress(group, status.partition()),
        status.role(),
        status.health(),
        status.unhealthyComponents(),
        status.processorPhase(),
        status.exporterPhase(),
        status.processedPosition(),
        status.exportedPosition());
  }

  public Subject subject() {
    return partition.subject().withName(Subject.NODE, node);
  }

  /** {@code partition 2 on broker-0}. */
  public String name() {
    return partition.name() + " on " + Subjects.nameOfNode(node);
  }

  public boolean isLeader() {
    return role.equals("LEADER");
  }

  /** Whether it leads or follows, as opposed to standing for election or being inactive. */
  public boolean isRunning() {
    return isLeader() || role.equals("FOLLOWER");
  }

  public boolean isProcessing() {
    return processorPhase.equals("PROCESSING") && !isUnhealthy();
  }

  public boolean isProcessingPaused() {
    return processorPhase.equals("PAUSED");
  }

  /** A soft pause counts too. It exports, but does not store the exporters' positions. */
  public boolean isExportingPaused() {
    return exporterPhase.endsWith("PAUSED");
  }

  /** Whether it has stopped, and will not recover by itself. */
  public boolean hasFailed() {
    return health.equals("DEAD") || processorPhase.equals("FAILED");
  }

  public boolean isUnhealthy() {
    return trouble().isPresent();
  }

  /** The broker's own word for what is wrong: its health, its processor's phase or its role. */
  public Optional<String> trouble() {
    if (health.equals("DEAD") || health.equals("UNHEALTHY")) {
      return Optional.of(health);
    }
    return hasFailed() ? Optional.of(processorPhase) : Optional.of(role).filter("INACTIVE"::equals);
  }

  /** The records that are processed and not exported, if the dump tells. */
  public OptionalLong exportLag() {
    // Exporting is closed where no exporter is configured, and then its position means nothing.
    if (exporterPhase.equals("CLOSED")) {
      return OptionalLong.of(0);
    }
    if (processedPosition.isEmpty() || exportedPosition.isEmpty()) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        Math.max(0, processedPosition.getAsLong() - Math.max(0, exportedPosition.getAsLong())));
  }
}
