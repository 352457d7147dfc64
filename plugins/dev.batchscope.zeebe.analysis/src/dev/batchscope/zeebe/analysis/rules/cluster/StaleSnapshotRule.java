package dev.batchscope.zeebe.analysis.rules.cluster;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.rule.Figure;
import dev.batchscope.core.rule.RaisedFinding;
import dev.batchscope.core.rule.Rule;
import dev.batchscope.core.rule.RuleContext;
import dev.batchscope.core.rule.RuleInfo;
import dev.batchscope.core.rule.Threshold;
import dev.batchscope.zeebe.config.ClusterConfiguration;
import dev.batchscope.zeebe.model.Partition;
import dev.batchscope.zeebe.model.PartitionGroup;
import dev.batchscope.zeebe.model.timeline.LeaderChange;
import dev.batchscope.zeebe.model.timeline.SnapshotAge;
import dev.batchscope.zeebe.release.KnownSetting;
import java.util.Comparator;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Finds partitions that have gone on for long without a snapshot. */
@Component
public final class StaleSnapshotRule implements Rule<PartitionGroup> {
  private static final Threshold MIN_AGE = Threshold.millis("minAge", 15 * 60_000);
  private static final Threshold OLD = Threshold.millis("oldAge", 45 * 60_000);
  private static final Threshold MIN_RECORDS = Threshold.count("minRecords", 1_000);
  private static final Threshold MIN_CHANGES = Threshold.count("minChanges", 3);

  private record Stale(Partition partition, SnapshotAge age, List<LeaderChange> changes) {}

  @Override
  public RuleInfo<PartitionGroup> info() {
    return RuleInfo.of("stale-snapshot", PartitionGroup.EACH)
        .title("No snapshot is taken, so the log grows")
        .requires(PartitionGroup.any(SnapshotAge.REQUIRED))
        .thresholds(MIN_AGE, OLD, MIN_RECORDS, MIN_CHANGES)
        .summary(
            "The newest snapshot of {{name}} is {{snapshotAgeMillis}} older than the end of its log, which keeps {{count|record}} ({{bytes}}) from being compacted{{others}}.")
        .raisedWhen(
            "It is an info when a partition has written {{minRecords}} records, over {{minAge}} of activity, since its newest snapshot. It is a warning from {{oldAge}} and twice a configured period, or when the leader has changed {{minChanges}} times since.")
        .explanation(
            "Zeebe compacts the log only after a snapshot, which it takes every five minutes by default. Without one the disk fills, and every restart replays more. An old snapshot that was sent with a newer log looks the same.")
        .remedy(
            "Check the snapshot period, and search the broker's application log for failed snapshots. If leaders change often, mend that first.")
        .build();
  }

  @Override
  public void check(PartitionGroup group, RuleContext context) {
    List<Stale> stale =
        group.meeting(SnapshotAge.REQUIRED, context::notChecked).stream()
            .map(Partition::withNewestSnapshot)
            .flatMap(
                one ->
                    SnapshotAge.of(one)
                        .filter(
                            age ->
                                MIN_AGE.isReachedBy(age.activeMillis())
                                    && MIN_RECORDS.isReachedBy(age.records()))
                        .stream()
                        .map(
                            age ->
                                new Stale(
                                    one,
                                    age,
                                    LeaderChange.in(one).stream()
                                        .filter(change -> change.time() >= age.span().from())
                                        .toList())))
            .sorted(Comparator.comparingLong(one -> -one.age().activeMillis()))
            .toList();
    if (stale.isEmpty()) {
      return;
    }
    long period =
        ClusterConfiguration.of(context.opened()).number(KnownSetting.SNAPSHOT_PERIOD).orElse(0);
    Stale worst = stale.get(0);
    Span span = worst.age().span();
    RaisedFinding finding =
        context
            .raise(
                stale.stream()
                        .anyMatch(
                            one ->
                                (OLD.isReachedBy(one.age().activeMillis())
                                        && one.age().activeMillis() > 2 * period)
                                    || MIN_CHANGES.isReachedBy(one.changes().size()))
                    ? Severity.WARNING
                    : Severity.INFO,
                worst.partition().subject())
            .figure(Figure.COUNT, worst.age().records())
            .figure(Figure.millis("snapshotAgeMillis"), span.millis())
            .figure(Figure.size("bytes"), worst.age().bytes())
            .figure(Figure.count("otherPartitions"), stale.size() - 1L)
            .measured(MIN_AGE, span.millis())
            .text("name", worst.partition().name())
            .text(
                "others",
                stale.size() == 1
                    ? ""
                    : ". The same holds for " + Words.count(stale.size() - 1L, "other partition"))
            // A snapshot is not stale from the moment at which it is taken.
            .during(Span.between(span.from() + MIN_AGE.whole(), span.to()));
    stale.stream().skip(1).forEach(one -> finding.alsoAbout(one.partition().subject()));
  }
}
