package dev.batchscope.zeebe.read.dump;

import com.fasterxml.jackson.databind.JsonNode;
import dev.batchscope.core.model.Dump;
import java.util.List;
import java.util.stream.Stream;

/**
 * {@code /actuator/backupRuntime/state}: each partition's last checkpoint, its last backup, and the
 * ranges that backups cover.
 */
public record BackupDump(String name, String node, List<Mark> marks) implements ActuatorDump {
  /** {@code firstPosition} is that of a range's first checkpoint, and -1 for the others. */
  public record Mark(
      String kind, int partition, long checkpoint, long firstPosition, long position) {}

  static BackupDump of(String name, String node, JsonNode root) {
    return new BackupDump(
        name,
        node,
        Stream.of(
                root.path("checkpointStates")
                    .valueStream()
                    .map(state -> markOf("last checkpoint", state, state)),
                root.path("backupStates")
                    .valueStream()
                    .map(state -> markOf("last backup", state, state)),
                root.path("ranges")
                    .valueStream()
                    .map(range -> markOf("range of backups", range, range.path("end"))))
            .flatMap(marks -> marks)
            .toList());
  }

  private static Mark markOf(String kind, JsonNode entry, JsonNode last) {
    return new Mark(
        kind,
        entry.path("partitionId").asInt(),
        last.path("checkpointId").asLong(),
        entry.path("start").path("checkpointPosition").asLong(-1),
        last.path("checkpointPosition").asLong(-1));
  }

  @Override
  public Dump onNode(String other) {
    return new BackupDump(name, other, marks);
  }
}
