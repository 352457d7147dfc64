package dev.batchscope.analysis.tables;

import dev.batchscope.analysis.model.LogSizes;
import dev.batchscope.analysis.model.SystemReleases;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.LineActivity;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Configured;
import dev.batchscope.core.model.DiskUse;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Source;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Store;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.KeyFigure;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** Describes a case at a glance: each system with its time and limit, and the key figures. */
@Component
public final class GlanceAnalyzer implements TableAnalyzer {
  private static final long SECOND = 1000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;

  private record Written(String release, List<Log> logs, Optional<Span> span, List<Limit> limits) {}

  @Override
  public String id() {
    return "glance";
  }

  @Override
  public int rank() {
    return -1;
  }

  @Override
  public Result analyze(Case opened, Options options, Progress progress) {
    Result.Builder result = Result.builder().addUnlessEmpty(systems(opened, options));
    long disk = opened.diskUse().stream().mapToLong(DiskUse::bytes).sum();
    long unused =
        opened.diskUse().stream()
            .filter(use -> use.purpose() == DiskUse.Purpose.PREALLOCATION)
            .mapToLong(DiskUse::bytes)
            .sum();
    // The size of some text files says nothing about a broker's disk.
    if (!opened.logs().isEmpty() || !opened.stores().isEmpty()) {
      result.add(
          figure(
              "disk",
              "Disk",
              disk,
              unused * 10 > disk ? Math.round(100.0 * unused / disk) + "% unused" : "all files",
              "disk"));
    }
    Excerpt counted = Excerpt.whole(opened).withoutDerived();
    long logged =
        counted.logs().stream()
            .mapToLong(log -> LogSizes.of(opened, log, progress).batchBytes().sum())
            .sum();
    counted
        .extent(opened)
        .filter(span -> span.millis() >= SECOND)
        .ifPresent(span -> result.add(growth(logged, span.millis())));
    opened.logs().stream()
        .map(log -> LogSizes.of(opened, log, progress))
        .filter(sizes -> !sizes.largestBatches().isEmpty())
        .max(
            Comparator.comparingDouble(sizes -> sizes.largestShareOf(options.limitOf(sizes.log()))))
        .ifPresent(
            sizes ->
                result.add(
                    new KeyFigure(
                        "largestBatch",
                        "Top batch",
                        new Value.Decimal(sizes.largestShareOf(options.limitOf(sizes.log()))),
                        Unit.SHARE,
                        false,
                        "of the limit",
                        "batch-near-limit",
                        new Ref.ToBatch(sizes.log().name(), sizes.largestBatches().get(0)))));
    if (!opened.newestStores().isEmpty()) {
      result.add(
          figure(
              "state",
              "State",
              opened.newestStores().stream()
                  .mapToLong(store -> store.total(Store.Family::bytes))
                  .sum(),
              Words.count(
                  opened.newestStores().stream()
                      .mapToLong(store -> store.total(Store.Family::keys))
                      .sum(),
                  "key"),
              "families"));
    }
    return result.build();
  }

  /** The rate is given for no longer than the logs cover, so that nothing is extrapolated. */
  private static KeyFigure growth(long bytes, long millis) {
    long unit = millis >= HOUR ? HOUR : millis >= MINUTE ? MINUTE : SECOND;
    return figure(
        "logGrowth",
        "Log growth",
        Math.round((double) bytes * unit / millis),
        unit == HOUR ? "an hour" : unit == MINUTE ? "a minute" : "a second",
        "recordTypes");
  }

  private static KeyFigure figure(
      String id, String label, long bytes, String remark, String table) {
    return new KeyFigure(
        id, label, new Value.Whole(bytes), Unit.BYTES, false, remark, "", new Ref.ToTable(table));
  }

  private static Table systems(Case opened, Options options) {
    List<Written> origins =
        Stream.of(
                opened.logs(),
                opened.newestStores(),
                opened.companions(),
                opened.dumps().stream().filter(dump -> !dump.releases().isEmpty()).toList())
            .<Source>flatMap(List::stream)
            .flatMap(source -> source.subject().id(Subject.SYSTEM).stream())
            .distinct()
            .map(
                system -> {
                  List<Log> logs =
                      opened.logs().stream().filter(log -> log.system().equals(system)).toList();
                  return new Written(
                      SystemReleases.ofAnySource(system, opened).describe(),
                      logs,
                      new Excerpt(logs, Range.ALL)
                          .extent(opened)
                          .or(() -> LineActivity.extent(opened).filter(unused -> logs.isEmpty())),
                      Stream.concat(
                              logs.stream().filter(log -> !log.isInternal()).map(options::limitOf),
                              opened.sources(Configured.class).stream()
                                  .filter(
                                      one ->
                                          logs.isEmpty()
                                              && one.subject()
                                                  .id(Subject.SYSTEM)
                                                  .equals(Optional.of(system)))
                                  .flatMap(one -> one.limit().stream())
                                  .map(options.forSystem(system)::limitOr))
                          .distinct()
                          .sorted(Comparator.comparingLong(Limit::bytes))
                          .toList());
                })
            .toList();
    return new TableOf<Written>("systems", "Systems")
        .text("release", "Release", Written::release)
        .count("logs", "Logs", origin -> origin.logs().size())
        .wholeIfKnown(
            "from",
            "From (UTC)",
            Unit.TIME,
            origin -> origin.span().stream().mapToLong(Span::from).findFirst())
        .wholeIfKnown(
            "to",
            "To (UTC)",
            Unit.TIME,
            origin -> origin.span().stream().mapToLong(Span::to).findFirst())
        .wholeIfKnown(
            "limitBytes",
            "Lowest limit",
            Unit.BYTES,
            origin -> origin.limits().stream().mapToLong(Limit::bytes).findFirst())
        .wholeIfKnown(
            "highestLimitBytes",
            "Highest limit",
            Unit.BYTES,
            origin -> origin.limits().stream().mapToLong(Limit::bytes).max())
        .text(
            "limitOrigin",
            "From",
            origin ->
                origin.limits().stream()
                    .map(limit -> limit.origin().label())
                    .findFirst()
                    .orElse(""))
        .of(origins);
  }
}
