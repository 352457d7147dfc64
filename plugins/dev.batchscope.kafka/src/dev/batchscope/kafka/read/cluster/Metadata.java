package dev.batchscope.kafka.read.cluster;

import dev.batchscope.kafka.read.internal.PassedOver;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.SortedSet;

/**
 * What KRaft's newest snapshot and the log after it say.
 *
 * @param file where it was read from, or empty when the inputs have no metadata
 * @param isComplete whether nothing is missing, so that a topic without an override has none
 * @param overrides the known settings of each topic, by its name
 * @param dynamic the known settings of each broker by its id, and of all under the empty id
 * @param lastHeartbeat the controller writes twice a second, so this is the time of the copy
 */
public record Metadata(
    String file,
    boolean isComplete,
    SortedSet<Long> brokers,
    Map<String, Topic> topics,
    Map<String, Map<String, String>> overrides,
    Map<String, Map<String, String>> dynamic,
    OptionalLong lastHeartbeat,
    PassedOver passedOver) {
  public static final Metadata NONE =
      new Metadata(
          "",
          false,
          Collections.emptySortedSet(),
          Map.of(),
          Map.of(),
          Map.of(),
          OptionalLong.empty(),
          PassedOver.NONE);

  /** A topic, with its partitions by their numbers. */
  public record Topic(String name, String id, SortedMap<Long, Placement> partitions) {}

  /** The brokers that hold a partition. {@code leader} is -1 when it has none. */
  public record Placement(List<Long> replicas, List<Long> inSync, long leader) {}
}
