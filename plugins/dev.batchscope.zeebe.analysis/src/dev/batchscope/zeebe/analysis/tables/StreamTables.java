package dev.batchscope.zeebe.analysis.tables;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import dev.batchscope.zeebe.model.stream.NodeStreams;
import dev.batchscope.zeebe.model.stream.Registration;
import dev.batchscope.zeebe.model.stream.Registrations;
import dev.batchscope.zeebe.model.stream.StreamGroup;
import dev.batchscope.zeebe.model.stream.StreamSettings;
import dev.batchscope.zeebe.model.stream.Streams;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/**
 * Sets each job type's streams against those that there should be, and each stream against the
 * brokers.
 */
@Component
public final class StreamTables implements TableAnalyzer {
  private static final int MAX_STREAMS = 300;

  private record Entry(NodeStreams nodes, int place) {
    /** A field's value, in angle marks when the node's streams differ in it. */
    String field(Function<StreamSettings, String> text) {
      List<StreamSettings> streams = nodes.group().streams();
      String own = text.apply(streams.get(place));
      boolean differs = streams.stream().map(text).anyMatch(other -> !other.equals(own));
      return differs ? "» " + own + " «" : own;
    }
  }

  @Override
  public String id() {
    return "job-streams";
  }

  @Override
  public int rank() {
    return 9;
  }

  @Override
  public Topic topic() {
    return Topic.JOB_STREAMS;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Streams streams = Streams.of(opened);
    if (!streams.isDumped()) {
      return Result.builder().build();
    }
    List<StreamGroup> groups = streams.groups();
    TableOf<StreamGroup> columns =
        new TableOf<StreamGroup>("jobStreams", "Streams in each dump")
            .text("node", "Node", StreamGroup::node)
            .text("side", "Side", StreamGroup::side)
            .text("jobType", "Type", StreamGroup::jobType)
            .count("observed", "Observed", StreamGroup::observed)
            .count("expected", "Expected", StreamGroup::expected)
            .column(
                "causes",
                "Causes",
                Unit.TEXT,
                group -> Value.items(group.causes().stream().map(Value.Text::new).toList()));
    long observed = StreamGroup.total(groups, StreamGroup::observed);
    long expected = StreamGroup.total(groups, StreamGroup::expected);
    List<NodeStreams> folded = NodeStreams.of(groups);
    Result.Builder result = Result.builder();
    StreamPicture.of(folded).forEach(result::add);
    result.add(
        new KeyFigure(
            "jobStreams",
            "Job streams",
            new Value.Whole(observed),
            Unit.COUNT,
            false,
            observed == expected ? "all merged" : Words.number(expected) + " would do",
            "job-stream-split",
            new Ref.ToTable("streamsByNode")));
    return result
        .addUnlessEmpty(byNode(folded))
        .addUnlessEmpty(details("streamWorkers", folded, MAX_STREAMS))
        .addUnlessEmpty(byBroker(streams.registrations(), streams.registrations().all()))
        .addUnlessEmpty(
            TableCut.heaviest(
                columns, groups, StreamTables::weight, "with the most needless streams"))
        .section("jobStreams", columns.of(groups).toValue())
        .say(
            "The dumps show "
                + Words.count(observed, "job stream")
                + (observed == expected ? "." : ", where " + Words.number(expected) + " would do."))
        .build();
  }

  private static long weight(StreamGroup group) {
    return (long) (group.observed() - group.expected()) << Integer.SIZE | group.observed();
  }

  /** Some of the streams, with a column for each broker. */
  public static Table byBroker(Registrations all, List<Registration> listed) {
    TableOf<Registration> columns =
        new TableOf<Registration>("streamsByBroker", "Which broker knows which stream")
            .text("stream", "Stream", Registration::id)
            .text("jobType", "Type", Registration::jobType)
            .text("gateway", "Gateway", Registration::gateway);
    all.all().stream()
        .flatMap(stream -> stream.byBroker().keySet().stream())
        .distinct()
        .sorted()
        .forEach(
            broker ->
                columns.text(
                    "broker-" + broker,
                    "Broker " + broker,
                    stream ->
                        Optional.ofNullable(stream.byBroker().get(broker))
                            .map(Registration.Standing::label)
                            .orElse("")));
    return TableCut.heaviest(
        columns, listed, Registration::disagreements, "on which the most brokers disagree");
  }

  private static Table byNode(List<NodeStreams> folded) {
    return TableCut.first(
        new TableOf<NodeStreams>("streamsByNode", "Job types by gateway and broker")
            .text("jobType", "Type", one -> one.group().jobType())
            .text("node", "Node", NodeStreams::name)
            .text("role", "As", one -> one.group().isGateway() ? "gateway" : "broker")
            .wholeIfKnown(
                "workers",
                "Workers",
                Unit.COUNT,
                one ->
                    one.group().isGateway()
                        ? OptionalLong.of(one.group().workers())
                        : OptionalLong.empty())
            .summed()
            .count("observed", "Streams", one -> one.group().observed())
            .count("expected", "If merged", one -> one.group().expected())
            .text("causes", "Kept apart by", one -> String.join(", ", one.group().causes())),
        folded,
        folded.size(),
        "of the job types that are split most",
        MAX_STREAMS);
  }

  /** Each stream of some groups, with the fields marked in which they differ. */
  public static Table details(List<StreamGroup> groups) {
    return details("streams", NodeStreams.of(groups), TableCut.MAX_ROWS);
  }

  /** The gateways come first, because only they tell the workers. */
  private static Table details(String id, List<NodeStreams> folded, int most) {
    TableOf<Entry> columns =
        new TableOf<Entry>(id, "Each stream with its workers")
            .text("node", "Node", entry -> entry.nodes().name())
            .text("jobType", "Type", entry -> entry.nodes().group().jobType())
            .wholeIfKnown(
                "workers",
                "Workers",
                Unit.COUNT,
                entry ->
                    entry.nodes().group().workersByStream().stream()
                        .skip(entry.place())
                        .mapToLong(count -> count)
                        .findFirst())
            .summed()
            .text(
                "tenantIds",
                "Tenants",
                entry ->
                    entry.field(
                        stream ->
                            stream
                                .tenantIds()
                                .map(StreamTables::folded)
                                .orElse("(not in this dump)")))
            .text("worker", "Worker", entry -> entry.field(StreamSettings::worker))
            .text(
                "timeout",
                "Timeout",
                entry -> entry.field(stream -> stream.timeoutMillis() + " ms"))
            .text(
                "fetchVariables",
                "Variables",
                entry -> entry.field(stream -> stream.fetchVariables().toString()));
    if (folded.stream().anyMatch(one -> one.group().comparesClaims())) {
      columns.text(
          "tenantFilter",
          "Tenant filter",
          entry -> entry.field(stream -> stream.tenantFilter().orElse("")));
    }
    List<Entry> entries =
        folded.stream()
            .sorted(Comparator.comparing(one -> !one.group().isGateway()))
            .flatMap(
                one ->
                    IntStream.range(0, one.group().observed())
                        .mapToObj(place -> new Entry(one, place)))
            .toList();
    return TableCut.noted(
        "Fields that differ within a job type are marked » like this «.",
        TableCut.first(
            columns, entries, entries.size(), "of the job types that are split most", most));
  }

  /** {@code <default> x9, eu}: a run of one name is written once. */
  private static String folded(List<String> names) {
    List<String> runs = new ArrayList<>();
    for (int from = 0, to = 0; from < names.size(); from = to) {
      while (to < names.size() && names.get(to).equals(names.get(from))) {
        to++;
      }
      runs.add(names.get(from) + (to - from > 1 ? " x" + (to - from) : ""));
    }
    return String.join(", ", runs);
  }
}
