package dev.batchscope.zeebe.analysis.rules.cluster;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.zeebe.analysis.tables.ReplicaStatusTable;
import dev.batchscope.zeebe.analysis.tables.ReplicationTable;
import dev.batchscope.zeebe.model.cluster.ReplicaStatus;
import dev.batchscope.zeebe.model.cluster.Replication;
import dev.batchscope.zeebe.model.lines.Occurrence;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The subjects, tables and evidence that findings about replicas share. */
public final class ReplicaEvidence {
  private static final int MAX_DUMPS = 10;
  private static final int MAX_PARTITIONS = 20;

  private ReplicaEvidence() {}

  /** Adds the replicas as subjects and as a table, and their dumps as evidence. */
  public static RaisedFinding addTo(RaisedFinding finding, List<ReplicaStatus> replicas) {
    replicas.forEach(replica -> finding.alsoAbout(replica.subject()));
    replicas.stream()
        .map(ReplicaStatus::file)
        .distinct()
        .limit(MAX_DUMPS)
        .forEach(file -> finding.evidence("The dump", new Ref.ToFile(file, -1)));
    return finding.table(ReplicaStatusTable.of(replicas));
  }

  /**
   * Adds the partitions as subjects, as a table, as the figure {@code count} and as the text {@code
   * partitions}.
   */
  static RaisedFinding addPartitions(RaisedFinding finding, List<Replication> partitions) {
    partitions.forEach(one -> finding.alsoAbout(one.partition().subject()));
    return finding
        .figure(Figure.COUNT, partitions.size())
        .text(
            "partitions",
            Words.listed(
                partitions.stream().map(one -> one.partition().name()).toList(), MAX_PARTITIONS))
        .table(ReplicationTable.of(partitions));
  }

  static Map<String, List<ReplicaStatus>> byNode(List<ReplicaStatus> replicas) {
    return replicas.stream().collect(groupingBy(ReplicaStatus::node, LinkedHashMap::new, toList()));
  }

  static String partitionOf(Occurrence entry) {
    return entry.partition() > 0 ? "partition " + entry.partition() : "a partition";
  }
}
