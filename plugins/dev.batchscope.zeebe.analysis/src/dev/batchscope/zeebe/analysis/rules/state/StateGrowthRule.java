package dev.batchscope.zeebe.analysis.rules.state;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Topic;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Template;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.replay.Ladders;
import dev.batchscope.replay.Metrics;
import dev.batchscope.replay.NamedValues;
import dev.batchscope.zeebe.analysis.tables.KeyTable;
import dev.batchscope.zeebe.engine.change.ApplicationChanges;
import dev.batchscope.zeebe.model.KeyList;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.fields.Families;
import dev.batchscope.zeebe.model.instance.WaitingPlaces;
import dev.batchscope.zeebe.model.message.BufferedMessages;
import dev.batchscope.zeebe.model.usage.Breakdowns;
import dev.batchscope.zeebe.model.usage.ProcessVersion;
import dev.batchscope.zeebe.model.usage.Usage;
import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.Release;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Finds what fills the states: kept messages, unused versions, live instances or one variable. */
@Component
public final class StateGrowthRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_SHARE = Threshold.share("minShare", 0.3);
  private static final Threshold MIN_MESSAGES = Threshold.count("minMessages", 1_000);
  private static final Threshold LONG_TTL = Threshold.millis("longTimeToLive", 300_000);
  private static final Threshold MIN_VERSIONS = Threshold.count("minVersions", 20);
  private static final Threshold MIN_INSTANCES = Threshold.count("minInstances", 1_000);
  private static final Threshold NOTABLE = Threshold.size("notableSize", Bytes.MIB);
  private static final Threshold LARGE = Threshold.size("largeSize", 64 * Bytes.MIB);
  private static final String MESSAGES = "messages";
  private static final String VERSIONS = "versions";
  private static final String INSTANCES = "instances";
  private static final String VARIABLES = "variables";

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("state-growth", PartitionGroup.EACH)
        .title("One thing fills the state")
        .topic(Topic.SIZES)
        .requires(PartitionGroup.any(Partition.LOG_OR_STATE))
        .maxFindings(5)
        .thresholds(MIN_SHARE, MIN_MESSAGES, LONG_TTL, MIN_VERSIONS, MIN_INSTANCES, NOTABLE, LARGE)
        .explains("dominant-load", Subjects.MESSAGE)
        .explains("dominant-load", Subjects.VARIABLE)
        .mayGiveReason(MESSAGES, "Messages stay until a long time to live ends.")
        .mayGiveReason(VERSIONS, "Old versions of a process have no instance.")
        .mayGiveReason(INSTANCES, "One process has many live instances.")
        .mayGiveReason(VARIABLES, "One variable is stored many times, or is large.")
        .summary("{{what}} take {{bytes}} of the state.")
        .raisedWhen(
            "Each reason needs {{minShare}} of the state's bytes. It is a warning for {{minMessages}} messages of one name with a time to live of {{longTimeToLive}}, most of which have been used, and for {{minVersions}} unused versions of one process that take {{notableSize}}. It is an info for as many unused messages, for {{minInstances}} instances of one process, and for one variable that takes {{notableSize}}. Those are a warning from {{largeSize}}. Fewer messages that take that much are an info.")
        .explanation(
            "The state is on the disk of every replica, and in every snapshot and backup. A large one makes snapshots, replication and restarts slow.")
        .remedy("It depends on the reason.")
        .method(
            "The bytes are those of keys and values, before compression. Messages are also counted from a log alone.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    long stateBytes =
        group.meeting(Partition.STATE, context::notChecked).stream()
            .mapToLong(one -> one.store().orElseThrow().total(Store.Family::bytes))
            .sum();
    LongPredicate weighs = bytes -> (double) bytes >= MIN_SHARE.value() * (double) stateBytes;
    // The rows that index a message take about as much again as a small message does.
    BufferedMessages.in(group).stream()
        .filter(
            one ->
                (MIN_MESSAGES.isReachedBy(one.count()) || LARGE.isReachedBy(one.bytes()))
                    && LONG_TTL.isReachedBy(one.timeToLive())
                    && weighs.test(2 * one.bytes()))
        .forEach(one -> messages(one, context));
    if (stateBytes == 0) {
      return;
    }
    Breakdowns usage = Breakdowns.of(group);
    Map<String, Long> instances = WaitingPlaces.of(group).instances();
    Map<String, List<ProcessVersion>> versions =
        usage.versions().stream()
            .collect(groupingBy(ProcessVersion::process, TreeMap::new, Collectors.toList()));
    versions.values().forEach(own -> versions(own, weighs, group, context));
    Optional<Usage> variable =
        usage
            .scopedVariables()
            .largestInState()
            .filter(one -> NOTABLE.isReachedBy(one.stateBytes()) && weighs.test(one.stateBytes()));
    variable.ifPresent(one -> variable(one, stateBytes, group, context));
    usage
        .processes()
        .largestInState()
        .filter(
            one ->
                variable.isEmpty()
                    && weighs.test(one.stateBytes())
                    && MIN_INSTANCES.isReachedBy(instances.getOrDefault(one.name(), 0L)))
        .ifPresent(
            one -> {
              long count = instances.getOrDefault(one.name(), 0L);
              raise(
                      context,
                      severityOf(one.stateBytes()),
                      context.subject().with(Subjects.PROCESS, one.name()),
                      INSTANCES,
                      one.stateBytes())
                  .figure(Figure.COUNT, count)
                  .text("what", Words.count(count, "live instance") + " of '" + one.name() + "'")
                  .during(
                      WaitingPlaces.of(group).places().stream()
                          .filter(place -> place.process().equals(one.name()))
                          .flatMap(place -> place.since().stream())
                          .reduce(Span::and)
                          .map(span -> Span.at(span.to())))
                  .remedy(
                      "See where these instances wait. End or cancel those that should not be live, or start fewer.");
            });
  }

  private static void variable(
      Usage one, long stateBytes, PartitionGroup group, RuleContext context) {
    raise(
            context,
            severityOf(one.stateBytes()),
            context.subject().with(Subjects.VARIABLE, one.name()),
            VARIABLES,
            one.stateBytes())
        .text("what", "The values of the variable '" + one.name() + "'")
        .provenBy(
            Criterion.of("", "")
                .below(
                    Metrics.KEPT_BYTES,
                    Math.max(
                        NOTABLE.value(),
                        MIN_SHARE.value() * (double) (stateBytes - one.stateBytes())))
                .trying(
                    ApplicationChanges.EXTERNALIZE.name() + "=" + NamedValues.encode(one.name())))
        .evidence("The variables", group.partitions().get(0).toFamily(Families.VARIABLES))
        .remedy(
            "Keep large values in a store of their own, and put only a reference into the variable. Overwrite a value with null once the process no longer needs it.");
  }

  private static Severity severityOf(long bytes) {
    return LARGE.isReachedBy(bytes) ? Severity.WARNING : Severity.INFO;
  }

  private static RaisedFinding raise(
      RuleContext context, Severity severity, Subject subject, String reason, long bytes) {
    return context
        .raise(severity, subject)
        .reason(reason)
        .figure(Figure.size("bytes"), bytes)
        .measured(NOTABLE, bytes);
  }

  private static void messages(BufferedMessages kept, RuleContext context) {
    boolean areUsed = 2 * kept.used() > kept.count();
    RaisedFinding finding =
        raise(
                context,
                !MIN_MESSAGES.isReachedBy(kept.count())
                    ? Severity.INFO
                    : areUsed ? Severity.WARNING : severityOf(kept.bytes()),
                context.subject().with(Subjects.MESSAGE, kept.name()),
                MESSAGES,
                kept.bytes())
            .figure(Figure.COUNT, kept.count())
            .figure(Figure.count("used"), kept.used())
            .figure(Figure.millis("ttlMillis"), kept.timeToLive())
            .text("name", kept.name())
            .summary(
                new Template(
                    "{{count|message}} named '{{name}}' take {{bytes}} of the state, and {{used}} of them have been correlated already. Their time to live is up to {{ttlMillis}}."))
            .explanation(
                "A message stays in the state with its variables until its time to live ends, even after it has been correlated. So the state holds all that were published within that time.")
            .remedy(
                areUsed
                    ? "Publish with a time to live that only covers the time until the subscription opens, or with none for a message that starts an instance. A message id refuses duplicates only for as long as the message lives."
                    : "Check that some process is meant to receive these messages, and shorten their time to live.")
            .evidence("The messages", kept.place());
    if (areUsed) {
      // Each of these is below the time to live from which the rule speaks.
      finding.provenBy(
          Criterion.of("", "")
              .below(Metrics.KEPT_BYTES, (double) kept.bytes() / 2)
              .below(Metrics.LOST_MESSAGES, 1)
              .trying(
                  Ladders.assignment(
                      ApplicationChanges.MESSAGE_TTL.name(),
                      Stream.of("4m", "2m", "1m", "30s", "10s", "1s", "0s")
                          .map(time -> NamedValues.encode(kept.name()) + ":" + time))));
    } else {
      finding.unprovable(
          "Most of these messages have not been correlated, so the logs do not show how long they are needed.");
    }
  }

  private static void versions(
      List<ProcessVersion> own, LongPredicate weighs, PartitionGroup group, RuleContext context) {
    long newest = own.stream().mapToLong(ProcessVersion::number).max().orElseThrow();
    List<ProcessVersion> idle =
        own.stream()
            .filter(one -> one.isIdle() && one.number() < newest)
            .sorted(Comparator.comparingLong(ProcessVersion::number))
            .toList();
    long bytes = idle.stream().mapToLong(ProcessVersion::stateBytes).sum();
    if (MIN_VERSIONS.isReachedBy(idle.size()) && NOTABLE.isReachedBy(bytes) && weighs.test(bytes)) {
      Release release = Partition.newestRelease(group.partitions());
      var keys = new KeyList();
      idle.forEach(
          one ->
              keys.add(
                  () -> new KeyList.Entry(one.key(), Long.toString(one.number()), -1, Ref.NONE)));
      raise(
              context,
              Severity.WARNING,
              context.subject().with(Subjects.PROCESS, idle.get(0).process()),
              VERSIONS,
              bytes)
          .figure(Figure.COUNT, idle.size())
          .text(
              "what",
              Words.count(idle.size(), "old version")
                  + " of '"
                  + idle.get(0).process()
                  + "', which have no instance,")
          .table(KeyTable.of("Process definition", "Version", keys))
          .explanation(
              "Every deployment of a changed file is a new version, which every partition stores twice and keeps until it is deleted. A generated file that differs by one byte counts as changed.")
          .remedy(
              "Deploy only when the model has changed. "
                  + (release.lacks(Changes.DEFINITIONS_CAN_BE_DELETED)
                      ? "Old versions can be deleted only from Zeebe 8.3 on."
                      : "Delete the listed versions with the DeleteResource command, which exists from Zeebe 8.3."));
    }
  }
}
