package dev.batchscope.zeebe.analysis.rules.instance;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.Words;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.KeyTable;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.instance.IncidentGroup;
import dev.batchscope.zeebe.model.instance.Incidents;
import dev.batchscope.zeebe.model.instance.WaitingPlace;
import dev.batchscope.zeebe.model.instance.WaitingPlaces;
import dev.batchscope.zeebe.model.job.JobGroup;
import dev.batchscope.zeebe.model.job.Jobs;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.osgi.service.component.annotations.Component;

/** Says where many live instances wait, on what, and since when. */
@Component
public final class InstancesWaitingRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_INSTANCES = Threshold.count("minInstances", 20);
  private static final Threshold MIN_AGE = Threshold.millis("minAge", 60_000);
  private static final Threshold MIN_UNDATED = Threshold.count("minUndated", 100);

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("instances-waiting", PartitionGroup.EACH)
        .general()
        .title("Many instances wait at one element")
        .requires(WaitingPlaces.REQUIRED)
        .thresholds(MIN_INSTANCES, MIN_AGE, MIN_UNDATED)
        .maxFindings(5)
        .summary("{{count|instance}} of '{{element}}' in '{{process}}' wait on {{what}}{{age}}.")
        .raisedWhen(
            "It is an info when {{minInstances}} instances of one element wait, the oldest for {{minAge}}. Where no log tells their age, it takes {{minUndated}}.")
        .explanation(
            "This says where the instances are, and not that anything is wrong. Waiting for people, for a message or for a timer is often by design.")
        .remedy(
            "If they should have gone on by now, follow the first of the listed instances in the records.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    group.meeting(Partition.UNDAMAGED, context::notChecked);
    for (Partition partition : group.meeting(WaitingPlaces.KNOWN, context::notChecked)) {
      if (partition.coverage().lacksHistory()) {
        context.notChecked(
            "Instances from before the log are known only from a state from which the log goes on. Ask for the newest snapshot folder.");
      }
    }
    for (WaitingPlace place : WaitingPlaces.of(group).places()) {
      if (place
          .since()
          .map(
              span ->
                  MIN_AGE.isReachedBy(span.millis()) && MIN_INSTANCES.isReachedBy(place.count()))
          .orElse(MIN_UNDATED.isReachedBy(place.count()))) {
        RaisedFinding finding =
            context
                .info(
                    context
                        .subject()
                        .with(Subjects.PROCESS, place.process())
                        .with(Subjects.ELEMENT, place.element())
                        .with(Subjects.JOB_TYPE, place.jobType())
                        .with(Subjects.MESSAGE, place.message()))
                .figure(Figure.COUNT, place.count())
                .measured(MIN_INSTANCES, place.count())
                .during(place.since())
                .text("process", place.process())
                .text("element", place.element())
                .text("what", whatFor(place, group))
                .text("age", "")
                .table(KeyTable.of("Process instance", "Element", place.keys()));
        place
            .since()
            .ifPresent(
                span ->
                    finding
                        .figure(Figure.millis("oldestMillis"), span.millis())
                        .text(
                            "age",
                            ", the oldest for "
                                + (place.isOlder() ? "at least " : "")
                                + Words.duration((double) span.millis())));
      }
    }
  }

  private static String whatFor(WaitingPlace place, PartitionGroup group) {
    if (2
            * Incidents.of(group).groups().stream()
                .filter(
                    one ->
                        one.process().equals(place.process())
                            && one.element().equals(place.element()))
                .mapToLong(IncidentGroup::count)
                .sum()
        > place.count()) {
      return "incidents";
    }
    return switch (place.waitsFor()) {
      case JOB, PERHAPS_JOB -> place.jobType().isEmpty() ? "jobs" : jobsOf(place.jobType(), group);
      case USER_TASK -> "people";
      case EVENT ->
          place.message().isEmpty()
              ? "a message, a timer or a signal"
              : "the message '" + place.message() + "'";
      case CALLED_INSTANCE, NOTHING -> "the instances that they called";
    };
  }

  /** In the words of the state that most of the type's jobs are in. */
  private static String jobsOf(String type, PartitionGroup group) {
    String jobs = "jobs of type '" + type + "'";
    return group.partitions().stream()
        .flatMap(one -> Jobs.of(one).groups().stream())
        .filter(one -> one.type().equals(type))
        .collect(groupingBy(JobGroup::state, TreeMap::new, Collectors.summingLong(JobGroup::count)))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(
            most ->
                switch (most.getKey()) {
                  case ACTIVATED -> "activated " + jobs;
                  case ACTIVATABLE -> jobs + " that no worker has taken";
                  case BACKING_OFF, OUT_OF_RETRIES, ERROR_THROWN -> "failed " + jobs;
                  case SUSPENDED, ENDED -> jobs;
                })
        .orElse(jobs);
  }
}
