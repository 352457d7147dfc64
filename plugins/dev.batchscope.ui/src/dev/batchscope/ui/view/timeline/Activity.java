package dev.batchscope.ui.view.timeline;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.ByteShares;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.LineActivity;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.browse.Search;
import dev.batchscope.core.browse.StackedActivity;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.report.chart.Picture;
import dev.batchscope.ui.model.Analyzed;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The records of some logs over time, or without any the entries of the application logs, with the
 * warnings and errors marked, or else the notes. It is read off the UI thread.
 *
 * @param span the time that is drawn
 * @param coloured the groups that have a colour, in the order of the colours
 */
public record Activity(
    Range span, ByteShares shares, List<String> coloured, Chart byCount, Chart byBytes) {
  private static final int MAX_FLAGS = 30;

  /** It is empty where nothing has a time. {@code zoom} narrows the logs' own time. */
  public static Optional<Activity> of(
      Analyzed analyzed, List<Log> logs, Dimension dimension, Range zoom, Progress progress) {
    Excerpt whole = new Excerpt(logs, Range.ALL).withoutDerived();
    return Stream.concat(
            whole.extent(analyzed.opened()).stream(),
            LineActivity.extent(analyzed.opened()).stream())
        .reduce(Span::and)
        .map(
            extent -> {
              progress.begin("Reading the timeline");
              var narrowed =
                  new Range(Math.max(extent.from(), zoom.from()), Math.min(extent.to(), zoom.to()));
              Range span =
                  narrowed.from() < narrowed.to()
                      ? narrowed
                      : new Range(extent.from(), Math.max(extent.from() + 1, extent.to()));
              // The colours are those of the whole time, so that zooming keeps them.
              ByteShares shares =
                  analyzed
                      .opened()
                      .models()
                      .get(
                          ByteShares.class,
                          List.of(whole.logs().stream().map(Log::name).toList(), dimension.id()),
                          () ->
                              ByteShares.of(
                                  analyzed.opened(),
                                  whole.logs(),
                                  Search.parse("", whole, List.of()),
                                  dimension,
                                  progress));
              List<Chart.Flag> flags = flagsOf(analyzed, span);
              if (logs.isEmpty()) {
                Chart entries =
                    LineActivity.chart(analyzed.opened(), span, progress).withFlags(flags);
                return new Activity(span, shares, List.of(), entries, entries);
              }
              var stacks =
                  new StackedActivity(whole.within(span), dimension, shares.coloured(), progress);
              return new Activity(
                  span,
                  shares,
                  shares.coloured(),
                  stacks.byCount().withFlags(flags),
                  stacks.byBytes().withFlags(flags));
            });
  }

  private static List<Chart.Flag> flagsOf(Analyzed analyzed, Range span) {
    boolean hasProblems =
        analyzed.result().findings().stream()
            .anyMatch(finding -> finding.severity() != Severity.INFO);
    return analyzed.result().findings().stream()
        .filter(finding -> !hasProblems || finding.severity() != Severity.INFO)
        .flatMap(finding -> flagOf(finding, analyzed).stream())
        .filter(flag -> flag.to() >= (double) span.from() && flag.from() <= (double) span.to())
        .limit(MAX_FLAGS)
        .toList();
  }

  /** A finding without a time of its own is marked at its first evidence. */
  private static Optional<Chart.Flag> flagOf(Finding finding, Analyzed analyzed) {
    return finding
        .span()
        .or(
            () ->
                finding.evidence().stream()
                    .limit(1)
                    .flatMap(evidence -> timeOf(evidence.ref(), analyzed.opened()).stream())
                    .findFirst())
        .map(
            span ->
                new Chart.Flag(
                    (double) span.from(),
                    (double) span.to(),
                    Integer.toString(analyzed.numberOf(finding)),
                    analyzed.titleOf(finding),
                    finding.severity(),
                    new Ref.ToFinding(finding.ref())));
  }

  private static Optional<Span> timeOf(Ref ref, Case opened) {
    return opened.allLogs().stream()
        .flatMap(
            log -> {
              long row =
                  ref instanceof Ref.ToRecord record && record.log().equals(log.name())
                      ? log.records().rowOf(record.position())
                      : -1;
              return row < 0 ? Stream.empty() : Stream.of(Span.at(log.records().time(row)));
            })
        .findFirst();
  }

  /** The horizontal axis that shows all bars whole. */
  public Optional<Picture.Span> axis() {
    double margin = (span.to() - span.from()) * 0.007 + 1;
    return Optional.of(new Picture.Span(span.from() - margin, span.to() + margin));
  }

  public static Range rangeOf(Optional<Picture.Span> span) {
    return span.map(own -> new Range(Math.round(own.from()), Math.round(own.to())))
        .orElse(Range.ALL);
  }

  public static Optional<Picture.Span> spanOf(Range range) {
    return range.equals(Range.ALL)
        ? Optional.empty()
        : Optional.of(new Picture.Span((double) range.from(), (double) range.to()));
  }
}
