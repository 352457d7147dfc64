package dev.batchscope.zeebe.model.stream;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The streams of one job type on one gateway, or on all brokers that keep the same ones. */
public record NodeStreams(List<String> nodes, StreamGroup group) {
  private static final int MAX_NAMED = 4;

  /** The job types with the most needless streams come first, and in each the gateways. */
  public static List<NodeStreams> of(List<StreamGroup> groups) {
    Map<List<Object>, List<StreamGroup>> equal =
        groups.stream()
            .collect(
                groupingBy(
                    group ->
                        List.of(
                            group.jobType(),
                            group.side(),
                            group.isGateway() ? group.node() : "",
                            group.streams().stream()
                                .collect(groupingBy(stream -> stream, Collectors.counting()))),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Map<String, Integer> needless =
        groups.stream()
            .collect(
                Collectors.toMap(
                    StreamGroup::jobType, group -> group.observed() - group.expected(), Math::max));
    return equal.values().stream()
        .map(
            same ->
                new NodeStreams(
                    same.stream().map(StreamGroup::node).distinct().sorted().toList(), same.get(0)))
        .sorted(
            Comparator.<NodeStreams>comparingInt(
                    one -> -needless.getOrDefault(one.group.jobType(), 0))
                .thenComparing(one -> one.group.jobType())
                .thenComparing(one -> !one.group.isGateway())
                .thenComparing(NodeStreams::name))
        .toList();
  }

  public String name() {
    return Words.listed(nodes, MAX_NAMED);
  }
}
