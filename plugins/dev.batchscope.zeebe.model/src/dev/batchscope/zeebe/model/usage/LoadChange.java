package dev.batchscope.zeebe.model.usage;

import static java.util.stream.Collectors.groupingBy;

import dev.batchscope.core.model.RateStep;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Ref;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.Subjects;
import dev.batchscope.zeebe.model.TimeSlices;
import dev.batchscope.zeebe.model.fields.IncidentValue;
import dev.batchscope.zeebe.model.fields.JobValue;
import dev.batchscope.zeebe.model.fields.MessageValue;
import dev.batchscope.zeebe.model.fields.ProcessInstanceValue;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A lasting step in the rate of one sort of event.
 *
 * @param what the events in words, with their subject's name
 * @param time when it changed, to within a slice. For a start or a stop it is that of the first or
 *     last event.
 */
public record LoadChange(
    Subject subject,
    String what,
    long time,
    double perMinuteBefore,
    double perMinuteAfter,
    long events,
    Ref first) {

  public boolean rises() {
    return perMinuteAfter > perMinuteBefore;
  }

  private record Sort(
      Predicate<Activity> matches, String kind, Function<Activity, String> name, String words) {}

  /** Of the sorts that change for one subject, the first is told. */
  private static final List<Sort> SORTS =
      List.of(
          new Sort(
              one -> JobValue.COMPLETED.test(one.kind()),
              Subjects.JOB_TYPE,
              Activity::name,
              "completions of jobs of type"),
          new Sort(
              one -> JobValue.FAILED.test(one.kind()),
              Subjects.JOB_TYPE,
              Activity::name,
              "failures of jobs of type"),
          new Sort(
              one -> JobValue.TIMED_OUT.test(one.kind()),
              Subjects.JOB_TYPE,
              Activity::name,
              "time-outs of jobs of type"),
          new Sort(
              one ->
                  ProcessInstanceValue.ELEMENT_ACTIVATED.test(one.kind())
                      && one.element().equals(one.process()),
              Subjects.PROCESS,
              Activity::process,
              "starts of the process"),
          new Sort(
              one ->
                  ProcessInstanceValue.ELEMENT_COMPLETED.test(one.kind())
                      && one.element().equals(one.process()),
              Subjects.PROCESS,
              Activity::process,
              "completions of the process"),
          new Sort(
              one -> IncidentValue.CREATED.test(one.kind()),
              Subjects.PROCESS,
              Activity::process,
              "incidents in the process"),
          new Sort(
              one -> MessageValue.PUBLISHED.test(one.kind()),
              Subjects.MESSAGE,
              Activity::name,
              "messages named"));

  /**
   * The steps of at least a factor, within the time that all the group's logs cover. At the higher
   * rate, the other side would have had {@code minEvents}.
   */
  public static List<LoadChange> in(
      PartitionGroup group, Span common, double minFactor, long minEvents) {
    List<Activity> activities = Activity.in(group.partitions());
    Search search = searchIn(group, common, minFactor, minEvents);
    Map<Subject, LoadChange> found = new LinkedHashMap<>();
    for (Sort sort : SORTS) {
      activities.stream()
          .filter(sort.matches())
          .collect(groupingBy(sort.name(), TreeMap::new, Collectors.toList()))
          .forEach(
              (name, members) -> {
                Subject subject = group.subject().with(sort.kind(), name);
                search
                    .stepOf(members, subject, sort.words() + " '" + name + "'")
                    .ifPresent(step -> found.putIfAbsent(subject, step));
              });
    }
    return List.copyOf(found.values());
  }

  /** Whether the common time has enough of the case's slices for both sides of a step. */
  public static boolean canBeSeen(PartitionGroup group, Span common) {
    Search search = searchIn(group, common, 1, 0);
    return search.to() - search.from() >= 2 * RateStep.MIN_SLICES;
  }

  private static Search searchIn(
      PartitionGroup group, Span common, double minFactor, long minEvents) {
    Partition any = group.partitions().get(0);
    TimeSlices slices = Breakdowns.of(any.opened(), any.progress()).slices();
    // Only the slices that every log covers whole count. The last one ends a moment after the logs
    // do.
    return new Search(
        slices,
        (int) ((common.from() - slices.start() + slices.sliceMillis() - 1) / slices.sliceMillis()),
        (int)
            Math.min(
                TimeSlices.COUNT,
                (common.to() - slices.start() + slices.sliceMillis() / 10) / slices.sliceMillis()),
        minFactor,
        minEvents);
  }

  /** It looks at the slices from {@code from} up to, but not with, {@code to}. */
  private record Search(TimeSlices slices, int from, int to, double minFactor, long minEvents) {
    Optional<LoadChange> stepOf(List<Activity> members, Subject subject, String what) {
      long[] counts =
          IntStream.range(0, TimeSlices.COUNT)
              .mapToLong(slice -> members.stream().mapToLong(one -> one.recordsIn(slice)).sum())
              .toArray();
      return RateStep.in(
              Arrays.stream(counts).limit(Math.max(0, to)).skip(Math.max(0, from)).toArray(),
              minFactor,
              minEvents)
          .map(
              step -> {
                int split = Math.max(0, from) + step.split();
                double before = step.before();
                double after = step.after();
                Span all = members.stream().map(Activity::span).reduce(Span::and).orElseThrow();
                long edge = slices.start() + split * slices.sliceMillis();
                boolean stops = after < before && all.to() < edge + slices.sliceMillis();
                boolean starts = before < after && all.from() > edge - slices.sliceMillis();
                double perMinute = 60_000.0 / (double) slices.sliceMillis();
                return new LoadChange(
                    subject,
                    what,
                    stops ? all.to() : starts ? all.from() : edge,
                    starts ? 0 : before * perMinute,
                    stops ? 0 : after * perMinute,
                    LongStream.of(counts).sum(),
                    members.get(0).first());
              });
    }
  }
}
