package dev.batchscope.zeebe.analysis.rules.general;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Requirement;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.message.CorrelationKeys;
import dev.batchscope.zeebe.model.usage.Activity;
import dev.batchscope.zeebe.model.usage.Breakdowns;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds a partition that writes far more than its siblings, and says what it writes. */
@Component
public final class HotPartitionRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_FACTOR = Threshold.factor("minFactor", 3);
  private static final Threshold MIN_RECORDS = Threshold.count("minRecords", 1_000);
  private static final Threshold MIN_SPAN = Threshold.millis("minSpan", 30_000);
  private static final Threshold MIN_MESSAGES = Threshold.count("minMessages", 50);
  private static final Threshold KEY_SHARE = Threshold.share("keyShare", 0.3);
  private static final Threshold SAMPLED =
      Threshold.count("sampledMessages", CorrelationKeys.MAX_SAMPLED);
  private static final Requirement<PartitionGroup> ONE_CLUSTER =
      Requirement.of("one cluster", group -> !group.mixesClusters(), PartitionGroup.MIXED_CLUSTERS);

  private record Load(Partition partition, long records, double perSecond) {}

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("hot-partition", PartitionGroup.EACH)
        .general()
        .title("One partition does most of the work")
        .requires(Breakdowns.OF_LOGS, ONE_CLUSTER)
        .thresholds(MIN_FACTOR, MIN_RECORDS, MIN_SPAN, MIN_MESSAGES, KEY_SHARE, SAMPLED)
        .explains("dominant-load", Subjects.PROCESS)
        .explains("dominant-load", Subjects.MESSAGE)
        .summary(
            "{{name}} writes {{factor}} times as many records as its siblings{{mostly}}.{{keys}}")
        .raisedWhen(
            "It is an info when a partition's log has {{minRecords}} records over {{minSpan}}, at {{minFactor}} times the median rate of the others. It is a warning when it also gets {{minMessages}} messages of one name, {{minFactor}} times its share, and {{keyShare}} of them have one correlation key.")
        .explanation(
            "Each partition has one processor, so the busiest one bounds the cluster, however idle the others are. Instances that clients create are spread evenly. Whatever an instance starts stays on its partition.")
        .remedy(
            "Look for what keeps work on this partition: a few very large instances, timer start events, or messages with few correlation keys.")
        .method(
            "Up to {{sampledMessages}} messages are read for their keys, which are never shown.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    List<Partition> logged = group.meeting(Partition.LOG, context::notChecked);
    if (logged.size() < 2) {
      context.notChecked("Comparing the load takes the logs of at least two partitions.");
      return;
    }
    long longest =
        logged.stream()
            .mapToLong(one -> one.coverage().span().orElseThrow().millis())
            .max()
            .orElse(0);
    // A busy log is compacted sooner, and so is shorter. One with next to nothing in it is idle
    // rather than short.
    List<Load> loads =
        logged.stream()
            .map(
                one -> {
                  long records = one.log().orElseThrow().records().count();
                  return new Load(
                      one,
                      records,
                      1000.0
                          * records
                          / (double)
                              Math.max(
                                  1,
                                  MIN_RECORDS.isReachedBy(records)
                                      ? one.coverage().span().orElseThrow().millis()
                                      : longest));
                })
            .sorted(Comparator.comparingDouble(load -> -load.perSecond()))
            .toList();
    Load hot = loads.get(0);
    double factor = hot.perSecond() / loads.get(loads.size() / 2).perSecond();
    Span span = hot.partition().coverage().span().orElseThrow();
    if (!MIN_FACTOR.isReachedBy(factor)
        || !MIN_RECORDS.isReachedBy(hot.records())
        || !MIN_SPAN.isReachedBy(span.millis())) {
      return;
    }
    raise(loads, factor, logged, context);
  }

  private static void raise(
      List<Load> loads, double factor, List<Partition> logged, RuleContext context) {
    Load hot = loads.get(0);
    List<Activity> own = Activity.in(List.of(hot.partition()));
    String process =
        commonest(own.stream().filter(one -> !one.process().isEmpty()), Activity::process);
    String message =
        commonest(
            own.stream().filter(one -> MessageValue.PUBLISHED.test(one.kind())), Activity::name);
    Map<String, Long> byLog =
        Activity.in(logged).stream()
            .filter(one -> MessageValue.PUBLISHED.test(one.kind()) && one.name().equals(message))
            .collect(groupingBy(Activity::log, Collectors.summingLong(Activity::records)));
    List<Long> published = logged.stream().map(one -> byLog.getOrDefault(one.name(), 0L)).toList();
    long messages = byLog.getOrDefault(hot.partition().name(), 0L);
    boolean getsMost =
        MIN_MESSAGES.isReachedBy(messages)
            && (double) messages * (logged.size() - 1)
                >= MIN_FACTOR.value()
                    * (double) (published.stream().mapToLong(Long::longValue).sum() - messages);
    Optional<CorrelationKeys> keys =
        Optional.of(message)
            .filter(unused -> getsMost)
            .map(name -> CorrelationKeys.of(hot.partition(), name, messages))
            .filter(found -> KEY_SHARE.isReachedBy(found.topShare()));
    RaisedFinding finding =
        context
            .raise(
                keys.isPresent() ? Severity.WARNING : Severity.INFO,
                hot.partition()
                    .subject()
                    .with(Subjects.PROCESS, process)
                    .with(Subjects.MESSAGE, keys.isPresent() ? message : ""))
            .figure(Figure.COUNT, hot.records())
            .figure(Figure.factor("factor"), factor)
            .measured(MIN_FACTOR, factor)
            .during(hot.partition().coverage().span())
            .text("name", hot.partition().name())
            .text("mostly", process.isEmpty() ? "" : ", above all for '" + process + "'")
            .text("keys", "")
            .table(tableOf(loads));
    keys.ifPresent(
        found ->
            finding
                .figure(Figure.count("messages"), messages)
                .figure(Figure.share("topKeyShare"), found.topShare())
                .figure(
                    "messagesByPartition",
                    Value.items(published.stream().map(Value.Whole::new).toList()))
                .text(
                    "keys",
                    " It gets "
                        + Words.count(messages, "message")
                        + " named '"
                        + message
                        + "', and "
                        + Words.percent(found.topShare())
                        + " of them have one correlation key.")
                .explanation(
                    "A message goes to the partition that its correlation key hashes to, and an empty key is a key too. The instances that it starts run there as well, so one partition does all their work while the others idle.")
                .remedy(
                    "Publish these messages with a correlation key that varies, such as the id of the order. More partitions or brokers do not help until then."));
  }

  private static String commonest(Stream<Activity> activities, Function<Activity, String> name) {
    return activities
        .collect(groupingBy(name, TreeMap::new, Collectors.summingLong(Activity::records)))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static Table tableOf(List<Load> loads) {
    return new TableOf<Load>("partitions", "Records by partition")
        .text("log", "Log", load -> load.partition().name())
        .count("records", "Records", Load::records)
        .column("perSecond", "A second", Unit.FACTOR, load -> new Value.Decimal(load.perSecond()))
        .of(loads);
  }
}
