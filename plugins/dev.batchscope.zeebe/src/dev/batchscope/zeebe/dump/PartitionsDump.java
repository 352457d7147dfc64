package dev.batchscope.zeebe.dump;

import dev.batchscope.core.model.Dump;
import java.util.List;

/** One broker's {@code /actuator/partitions}. */
public record PartitionsDump(String name, String node, List<Status> partitions) implements Dump {
  public record Status(int partition, String role, String exporterPhase) {}

  @Override
  public Dump onNode(String other) {
    return new PartitionsDump(name, other, partitions);
  }
}
