package dev.batchscope.zeebe.analysis.health;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Options;
import dev.batchscope.zeebe.analysis.Needs;
import dev.batchscope.zeebe.analysis.PartitionView;
import dev.batchscope.zeebe.analysis.ZeebeAnalyzer;
import dev.batchscope.zeebe.log.ZeebeLog;
import dev.batchscope.zeebe.log.ZeebeRecords;
import dev.batchscope.zeebe.record.Keys;
import dev.batchscope.zeebe.record.Names;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Finds message subscriptions whose other half, on another partition, never answered. */
@Component(service = Analyzer.class)
public final class SubscriptionAnalyzer implements ZeebeAnalyzer {
  private static final String ID = "stuck-subscription";
  private static final String INSTANCE_SIDE = "PROCESS_MESSAGE_SUBSCRIPTION";
  private static final String MESSAGE_SIDE = "MESSAGE_SUBSCRIPTION";

  /** The engine sends again every 30 s, so by now it has done so twice. */
  private static final long PATIENCE_MILLIS = 60_000;

  private static final int MOST_LISTED = 50;

  private record Half(String side, long element, String message) {}

  private record Stuck(
      String partition, Half half, long instance, long otherPartition, long since, Ref place) {}

  @Override
  public String id() {
    return ID;
  }

  @Override
  public int rank() {
    return 17;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    List<Stuck> stuck =
        PartitionView.all(opened).stream()
            .filter(partition -> partition.log().isPresent())
            .flatMap(
                partition ->
                    unanswered(partition, progress).stream()
                        .filter(one -> partition.endTime() - one.since() >= PATIENCE_MILLIS))
            .toList();
    Result.Builder result = Needs.log(opened, ID);

    Set<Long> present =
        opened.logs(ZeebeLog.class).stream()
            .map(log -> (long) log.partition())
            .collect(Collectors.toSet());
    stuck.stream()
        .findFirst()
        .ifPresent(
            first ->
                result.add(
                    Finding.of(
                            ID,
                            Severity.WARNING,
                            "Stuck: "
                                + Words.count(stuck.size(), "message subscription")
                                + ", the first for '"
                                + first.half().message()
                                + "' on "
                                + first.partition()
                                + ", whose other half belongs on partition "
                                + first.otherPartition()
                                + ".")
                        .explanation(
                            "A subscription has one half with its instance and one on the partition of its correlation key. The other partition has not answered, though the request is repeated every 30 s. A message may expire meanwhile.")
                        .remedy(
                            present.contains(first.otherPartition())
                                ? "Look at that partition's findings, and at the network between the two leaders."
                                : "Ask for the data of partition "
                                    + first.otherPartition()
                                    + ": nothing is conclusive without both halves.")
                        .threshold("No answer for " + Words.duration(PATIENCE_MILLIS) + ".")
                        .evidence("The first", first.place())
                        .table(
                            new TableOf<Stuck>("subscriptions", "Stuck subscriptions")
                                .text("partition", "Partition", Stuck::partition)
                                .text("message", "Message", one -> one.half().message())
                                .key("instance", "Instance", Stuck::instance)
                                .text(
                                    "state",
                                    "State",
                                    one ->
                                        one.half().side().equals(INSTANCE_SIDE)
                                            ? "never opened"
                                            : "never correlated")
                                .position("otherPartition", "Other half on", Stuck::otherPartition)
                                .time("since", "Since (UTC), or before", Stuck::since)
                                .leadingTo(Stuck::place)
                                .of(stuck.stream().limit(MOST_LISTED).toList()))
                        .build()));
    return result.build();
  }

  private static Collection<Stuck> unanswered(PartitionView partition, Progress progress) {
    ZeebeLog log = partition.log().orElseThrow();
    Records records = log.records();
    ZeebeRecords details = log.details();
    Map<Half, Stuck> open = new LinkedHashMap<>();
    if (partition.stateTime() >= 0) {
      Map.of(
              "PROCESS_SUBSCRIPTION_BY_KEY",
              INSTANCE_SIDE,
              "MESSAGE_SUBSCRIPTION_BY_KEY",
              MESSAGE_SIDE)
          .forEach(
              (family, side) ->
                  partition.forEach(
                      family,
                      progress,
                      row -> {
                        Value stored = row.storedValue();
                        if (stored.get("state").text().equals("STATE_OPENING")
                            || stored.get("correlating").isTrue()) {
                          Stuck one =
                              stuck(
                                  partition,
                                  side,
                                  stored.get("record"),
                                  partition.stateTime(),
                                  partition.toFamily(family));
                          open.put(one.half(), one);
                        }
                      }));
    }
    Map<Half, Long> asked = new LinkedHashMap<>();
    partition
        .rowsOf(
            kind ->
                kind.role().equals(Names.EVENT)
                    && (kind.type().equals(INSTANCE_SIDE) || kind.type().equals(MESSAGE_SIDE)),
            progress)
        .forEach(
            row -> {
              var half = new Half(records.kind(row).type(), details.scope(row), details.name(row));
              open.remove(half);
              if (Set.of("CREATING", "CORRELATING").contains(records.kind(row).intent())) {
                asked.putIfAbsent(half, row);
              } else {
                asked.remove(half);
              }
            });
    asked.forEach(
        (half, row) ->
            open.put(
                half,
                stuck(
                    partition,
                    half.side(),
                    log.frame(row).value(),
                    records.time(row),
                    log.refTo(records.position(row)))));
    return open.values().stream()
        .sorted(Comparator.comparingLong(Stuck::since).thenComparingLong(Stuck::instance))
        .toList();
  }

  private static Stuck stuck(
      PartitionView partition, String side, Value value, long since, Ref place) {
    long instance = value.get("processInstanceKey").number();
    return new Stuck(
        partition.name(),
        new Half(side, value.get("elementInstanceKey").number(), value.get("messageName").text()),
        instance,
        side.equals(INSTANCE_SIDE)
            ? value.get("subscriptionPartitionId").number()
            : Keys.partitionOf(instance),
        since,
        place);
  }
}
