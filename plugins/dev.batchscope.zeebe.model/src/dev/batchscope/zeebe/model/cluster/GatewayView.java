package dev.batchscope.zeebe.model.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.batchscope.zeebe.read.dump.TopologyDump;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * The cluster as one gateway has heard of it. A broker that is down is missing from it.
 *
 * @param hosts by the id of a broker, its address and its release
 */
public record GatewayView(
    String file,
    int clusterSize,
    int partitions,
    int replicationFactor,
    Map<String, Host> hosts,
    List<ReplicaStatus> replicas) {
  public record Host(String address, String version) {}

  static GatewayView of(TopologyDump dump) {
    return new GatewayView(
        dump.name(),
        dump.clusterSize(),
        dump.partitions(),
        dump.replicationFactor(),
        dump.brokers().stream()
            .collect(
                toMap(
                    TopologyDump.Broker::id,
                    broker -> new Host(broker.host(), broker.version()),
                    (one, again) -> one,
                    LinkedHashMap::new)),
        dump.brokers().stream()
            .flatMap(
                broker ->
                    broker.replicas().stream()
                        .map(
                            replica ->
                                new ReplicaStatus(
                                    dump.name(),
                                    broker.id(),
                                    new PartitionAddress(
                                        ZeebeLog.DEFAULT_GROUP, replica.partition()),
                                    replica.role(),
                                    replica.health(),
                                    List.of(),
                                    "",
                                    "",
                                    OptionalLong.empty(),
                                    OptionalLong.empty())))
            .toList());
  }

  List<Replication> replications() {
    Map<Integer, List<ReplicaStatus>> byPartition =
        new TreeMap<>(replicas.stream().collect(groupingBy(replica -> replica.partition().id())));
    IntStream.rangeClosed(1, partitions).forEach(id -> byPartition.putIfAbsent(id, List.of()));
    return byPartition.entrySet().stream()
        .map(
            own -> {
              int members = Math.max(replicationFactor, own.getValue().size());
              return new Replication(
                  new PartitionAddress(ZeebeLog.DEFAULT_GROUP, own.getKey()),
                  Optional.of(new Replication.Members(members, members)),
                  Optional.of(
                      new Replication.Roles(
                          (int) own.getValue().stream().filter(ReplicaStatus::isRunning).count(),
                          (int) own.getValue().stream().filter(ReplicaStatus::isLeader).count(),
                          true)),
                  replicationFactor);
            })
        .toList();
  }
}
