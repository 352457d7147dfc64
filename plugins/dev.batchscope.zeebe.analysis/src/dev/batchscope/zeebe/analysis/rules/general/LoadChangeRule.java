package dev.batchscope.zeebe.analysis.rules.general;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.RateStep;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.analysis.tables.TableCut;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.TimeSlices;
import dev.batchscope.zeebe.model.usage.Activity;
import dev.batchscope.zeebe.model.usage.Breakdown;
import dev.batchscope.zeebe.model.usage.Breakdowns;
import dev.batchscope.zeebe.model.usage.LoadChange;
import java.util.ArrayList;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Says what started, stopped or changed several times over, and when. */
@Component
public final class LoadChangeRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_FACTOR = Threshold.factor("minFactor", 4);
  private static final Threshold MIN_EVENTS = Threshold.count("minEvents", 30);
  private static final Threshold MIN_SPAN = Threshold.millis("minSpan", 120_000);
  private static final Threshold SLICES = Threshold.count("slices", TimeSlices.COUNT);
  private static final Threshold MIN_SLICES = Threshold.count("minSlices", RateStep.MIN_SLICES);

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("load-change", PartitionGroup.EACH)
        .general()
        .title("A rate started, stopped or changed")
        .requires(Breakdowns.OF_LOGS)
        .thresholds(MIN_FACTOR, MIN_EVENTS, MIN_SPAN, SLICES, MIN_SLICES)
        .maxFindings(6)
        .summary(
            "The {{what}} {{change}} {{time}}: {{perMinuteBefore}} a minute before, and {{perMinuteAfter}} after.{{others}}")
        .raisedWhen(
            "It is an info when the logs cover {{minSpan}}, and the rate of some events steps up or down by a factor of {{minFactor}}. At the higher rate, each side of the step must have had {{minEvents}} events.")
        .explanation(
            "This says when something changed, and not why. A deployment, a restart or a change in a client at that time may tell.")
        .remedy("Ask what else happened at that time.")
        .method(
            "It follows the completions, failures and time-outs of each job type, the starts, completions and incidents of each process, and each message. The time is divided into {{slices}} slices, and each side of a step must last {{minSlices}} of them. A burst is no step.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    List<Partition> logged = group.meeting(Partition.LOG, context::notChecked);
    if (Activity.areCapped(Activity.in(logged))) {
      context.capped(Breakdown.MAX_NAMES, "sorts of records");
    }
    // Where one log starts or ends before another, the sum would step although no rate does.
    Span common =
        logged.stream()
            .flatMap(one -> one.coverage().span().stream())
            .reduce(
                (one, other) ->
                    new Span(Math.max(one.from(), other.from()), Math.min(one.to(), other.to())))
            .orElseThrow();
    if (!MIN_SPAN.isReachedBy(common.millis()) || !LoadChange.canBeSeen(group, common)) {
      context.notChecked("The time that all logs cover is too short to show a step.");
      return;
    }
    // What changes in one direction at one time is one event, seen from several sides.
    List<List<LoadChange>> events = new ArrayList<>();
    for (LoadChange change : LoadChange.in(group, common, MIN_FACTOR.value(), MIN_EVENTS.whole())) {
      events.stream()
          .filter(
              event ->
                  event.get(0).rises() == change.rises()
                      && Math.abs(event.get(0).time() - change.time())
                          <= common.millis() / TimeSlices.COUNT)
          .findFirst()
          .ifPresentOrElse(
              event -> event.add(change), () -> events.add(new ArrayList<>(List.of(change))));
    }
    events.forEach(event -> raise(event, common, context));
  }

  private static void raise(List<LoadChange> event, Span common, RuleContext context) {
    LoadChange change = event.get(0);
    RaisedFinding finding =
        context
            .info(change.subject())
            .figure(Figure.count("otherRates"), event.size() - 1L)
            .text(
                "others",
                event.size() == 1
                    ? ""
                    : " " + Words.count(event.size() - 1L, "other rate") + " changed with it.")
            .table(
                TableCut.first(
                    new TableOf<LoadChange>("rates", "Rates")
                        .text("what", "Events", LoadChange::what)
                        .time("time", "Time (UTC)", LoadChange::time)
                        .column(
                            "before",
                            "A minute before",
                            Unit.FACTOR,
                            one -> new Value.Decimal(one.perMinuteBefore()))
                        .column(
                            "after",
                            "After",
                            Unit.FACTOR,
                            one -> new Value.Decimal(one.perMinuteAfter()))
                        .leadingTo(LoadChange::first),
                    event,
                    event.size(),
                    "first"))
            .figure(Figure.COUNT, change.events())
            .figure(Figure.time("time"), change.time())
            .figure(Figure.factor("perMinuteBefore"), change.perMinuteBefore())
            .figure(Figure.factor("perMinuteAfter"), change.perMinuteAfter())
            .text("what", change.what())
            .text(
                "change",
                change.perMinuteAfter() == 0
                    ? "stopped at"
                    : change.perMinuteBefore() == 0
                        ? "began at"
                        : change.rises() ? "rose at about" : "fell at about")
            .during(Span.between(change.time(), common.to()))
            .evidence("The first of them", change.first());
    event.stream()
        .skip(1)
        .limit(TableCut.MAX_ROWS)
        .forEach(other -> finding.alsoAbout(other.subject()));
  }
}
