package dev.batchscope.zeebe.analysis.tables;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.FlowChart;
import dev.batchscope.zeebe.model.stream.NodeStreams;
import dev.batchscope.zeebe.model.stream.StreamGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Draws the workers, gateways and brokers of a job type, as they are and as they would be if
 * merged.
 */
final class StreamPicture {
  private static final int MAX_PICTURES = 12;
  private static final int MAX_BOXES = 6;

  private StreamPicture() {}

  /** The nodes come with the job types that are split most first. */
  static List<FlowChart> of(List<NodeStreams> all) {
    return all.stream()
        .collect(groupingBy(one -> one.group().jobType(), LinkedHashMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .limit(MAX_PICTURES)
        .map(type -> of(type.getKey(), type.getValue()))
        .toList();
  }

  private static FlowChart of(String jobType, List<NodeStreams> nodes) {
    boolean isSplit = nodes.stream().anyMatch(one -> one.group().isSplit());
    FlowChart.Panel now = panel("As it is", isSplit, nodes, StreamGroup::observed);
    long gateways = nodes.stream().filter(one -> one.group().isGateway()).count();
    return new FlowChart(
        "streamsByNode/" + jobType,
        "The streams of '" + jobType + "'",
        "Each line is a worker or a stream. A broker offers a job to one of its streams, and only the workers behind that one can take it."
            + (gateways > MAX_BOXES
                ? " Of " + gateways + " gateways, " + MAX_BOXES + " are drawn."
                : ""),
        isSplit
            ? List.of(
                now, panel("If equal streams were merged", false, nodes, StreamGroup::expected))
            : List.of(now));
  }

  private static FlowChart.Panel panel(
      String title, boolean isFaulty, List<NodeStreams> nodes, ToIntFunction<StreamGroup> streams) {
    List<NodeStreams> gateways =
        nodes.stream().filter(one -> one.group().isGateway()).limit(MAX_BOXES).toList();
    List<NodeStreams> brokers =
        nodes.stream().filter(one -> !one.group().isGateway()).limit(MAX_BOXES).toList();
    List<FlowChart.Link> links = new ArrayList<>();
    for (int gateway = 0; gateway < gateways.size(); gateway++) {
      StreamGroup own = gateways.get(gateway).group();
      links.add(new FlowChart.Link(0, gateway, gateway, own.workers()));
      for (int broker = 0; broker < Math.max(1, brokers.size()); broker++) {
        links.add(new FlowChart.Link(1, gateway, broker, streams.applyAsInt(own)));
      }
    }
    Function<NodeStreams, FlowChart.Box> box =
        one ->
            new FlowChart.Box(
                one.nodes().size() > 1 ? Words.count(one.nodes().size(), "broker") : one.name(),
                Words.count(streams.applyAsInt(one.group()), "stream"));
    return new FlowChart.Panel(
        title,
        isFaulty,
        List.of(
            orUnknown(
                "Workers",
                gateways.stream()
                    .map(one -> new FlowChart.Box("Workers", Words.number(one.group().workers())))),
            orUnknown("Gateways", gateways.stream().map(box)),
            orUnknown("Brokers", brokers.stream().map(box))),
        List.copyOf(links));
  }

  private static List<FlowChart.Box> orUnknown(String name, Stream<FlowChart.Box> boxes) {
    List<FlowChart.Box> known = boxes.toList();
    return known.isEmpty() ? List.of(new FlowChart.Box(name, "no dump")) : known;
  }
}
