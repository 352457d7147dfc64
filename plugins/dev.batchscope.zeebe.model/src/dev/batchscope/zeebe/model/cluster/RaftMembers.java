package dev.batchscope.zeebe.model.cluster;

import dev.batchscope.core.model.Span;
import dev.batchscope.zeebe.read.log.ZeebeLog;
import java.util.List;
import java.util.Optional;

/**
 * The members of a partition, from the raft configuration beside its log.
 *
 * @param isChanging whether the configuration holds both an old and a new set of members
 * @param time when the configuration was written, if it tells
 */
public record RaftMembers(
    String log,
    PartitionAddress partition,
    List<Topology.Placement> replicas,
    boolean isChanging,
    Optional<Span> time) {
  static Optional<RaftMembers> of(ZeebeLog log) {
    var partition = new PartitionAddress(log.group(), log.partition());
    return log.raftConfiguration()
        .map(
            raft ->
                new RaftMembers(
                    log.name(),
                    partition,
                    raft.members().stream()
                        .map(
                            member ->
                                new Topology.Placement(
                                    partition, member.id(), member.role().equals("ACTIVE")))
                        .toList(),
                    !raft.previousMembers().isEmpty(),
                    raft.time() > 0 ? Optional.of(Span.at(raft.time())) : Optional.empty()));
  }
}
