package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/** The entries of the application logs over time. */
@Component
public final class LineActivity implements TrackProvider {

  private static final int MAX_FLAGS = 40;
  private static final List<String> GROUPS =
      Stream.of(Severity.ERROR, Severity.WARNING, Severity.INFO).map(Severity::label).toList();

  @Override
  public int rank() {
    return -1;
  }

  /** From the earliest entry to the latest. */
  public static Optional<Span> extent(Case opened) {
    return opened.textLogs().stream().flatMap(log -> log.span().stream()).reduce(Span::and);
  }

  /** Without a record log, the entries take the place of the records above these tracks. */
  @Override
  public List<Track> tracks(Case opened, Excerpt excerpt, Options options, Progress progress) {
    if (opened.textLogs().isEmpty()) {
      return List.of();
    }
    Track events =
        Track.ofFlags(
            "loggedEvents",
            "Known messages of the application logs: the first of each, by node",
            flags(opened, excerpt.times(), progress),
            "No known message is logged in this time.");
    return excerpt.logs().isEmpty()
        ? List.of(events)
        : List.of(new Track(chart(opened, excerpt.times(), progress), ""), events);
  }

  /** The range must be bounded. */
  public static Chart chart(Case opened, Range span, Progress progress) {
    var bars = new Bars(span);
    var counts = new long[GROUPS.size()][bars.count()];
    for (TextLog log : opened.textLogs()) {
      Lines lines = log.lines();
      for (long row = 0, count = lines.count(); row < count; row++) {
        progress.check();
        if (span.contains(lines.time(row))) {
          counts[lines.level(row).isError() ? 0 : lines.level(row).isProblem() ? 1 : 2][
              bars.placeOf(lines.time(row))]++;
        }
      }
    }
    boolean isAssumed =
        opened.textLogs().stream().anyMatch(log -> log.clock() == TextLog.Clock.ASSUMED);
    return new Chart(
        "loggedEntries",
        "Entries of the application logs in each "
            + Words.duration((double) bars.millis())
            + (isAssumed ? " (their time zone is assumed to be UTC)" : ""),
        "",
        new Chart.Axis("", Unit.TIME, false),
        new Chart.Axis("", Unit.COUNT, false),
        IntStream.iterate(GROUPS.size() - 1, group -> group >= 0, group -> group - 1)
            .mapToObj(group -> bars.series(GROUPS.get(group), counts[group]))
            .toList(),
        List.of());
  }

  private static List<Chart.Flag> flags(Case opened, Range span, Progress progress) {
    Map<List<String>, Chart.Flag> first = new LinkedHashMap<>();
    for (TextLog log : opened.textLogs()) {
      Lines lines = log.lines();
      LongFunction<String> nodes = log.nodes();
      lines
          .events(any -> true, progress)
          .filter(row -> span.contains(lines.time(row)))
          .forEach(
              row -> {
                List<String> key = List.of(lines.event(row), nodes.apply(row));
                double time = (double) lines.time(row);
                if (!first.containsKey(key) || first.get(key).from() > time) {
                  first.put(
                      key,
                      new Chart.Flag(
                          time,
                          time,
                          Words.shortened(nodes.apply(row), 4),
                          lines.event(row) + " (" + log.name() + ").",
                          LineListing.severityOf(lines.level(row)).orElse(Severity.INFO),
                          new Ref.ToLine(log.name(), row, lines.line(row))));
                }
              });
    }
    return first.values().stream()
        .sorted(Comparator.comparing(Chart.Flag::severity).reversed())
        .limit(MAX_FLAGS)
        .toList();
  }
}
