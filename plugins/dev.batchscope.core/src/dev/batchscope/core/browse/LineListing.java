package dev.batchscope.core.browse;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Level;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.TableOf;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Parameter;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The entries of all application logs as one listing, one log after another. An item is an entry's
 * number in it.
 */
public final class LineListing {
  public static final String HELP =
      "Any words, and level:WARN (that or worse), node:ID, partition:N, log:NAME or key:N";

  private static final int MAX_MESSAGE_CHARS = 400;

  private final List<TextLog> logs;
  private final Starts starts;

  /** What one thread reads an item with. */
  private final class Reader {
    private final Map<Integer, Lines> lines = new HashMap<>();
    private final Map<Integer, LongFunction<String>> nodes = new HashMap<>();

    Lines lines(long item) {
      return lines.computeIfAbsent(starts.placeOf(item), place -> logs.get(place).lines());
    }

    <T> Function<Long, T> of(BiFunction<Lines, Long, T> column) {
      return item -> column.apply(lines(item), starts.rowOf(item));
    }

    String node(long item) {
      return nodes
          .computeIfAbsent(starts.placeOf(item), place -> logs.get(place).nodes())
          .apply(starts.rowOf(item));
    }
  }

  public LineListing(Case opened) {
    logs = opened.textLogs();
    starts = new Starts(logs, log -> log.lines().count());
  }

  public long count() {
    return starts.count();
  }

  private TextLog logOf(long item) {
    return logs.get(starts.placeOf(item));
  }

  /** It is -1 for what is no entry of these logs. */
  public long itemOf(Ref ref) {
    return ref instanceof Ref.ToLine line
        ? IntStream.range(0, logs.size())
            .filter(place -> logs.get(place).name().equals(line.log()))
            .mapToLong(place -> starts.of(place) + line.row())
            .findFirst()
            .orElse(-1)
        : -1;
  }

  static Optional<Severity> severityOf(Level level) {
    return Optional.of(level.isError() ? Severity.ERROR : Severity.WARNING)
        .filter(unused -> level.isProblem());
  }

  /**
   * For one thread. A message may quote customer data, so without content only what it means is
   * given.
   */
  public TableOf<Long> columns(boolean withContent) {
    var reader = new Reader();
    var columns =
        new TableOf<Long>("lines", "In the application logs")
            .column(
                "mark",
                "",
                Unit.MARK,
                reader.of(
                    (lines, row) ->
                        new Value.Text(
                            severityOf(lines.level(row)).map(Severity::label).orElse(""))))
            .wholeIfKnown(
                "timestamp",
                "Time (UTC)",
                Unit.TIME,
                reader.of(
                    (lines, row) ->
                        LongStream.of(lines.time(row))
                            .filter(time -> time != Lines.NO_TIME)
                            .findFirst()))
            .text("level", "Level", reader.of((lines, row) -> lines.level(row).name()))
            .text("node", "Node", reader::node)
            .wholeIfKnown(
                "partition",
                "Partition",
                Unit.ID,
                reader.of(
                    (lines, row) ->
                        LongStream.of(lines.partition(row)).filter(id -> id > 0).findFirst()));
    if (withContent) {
      columns.column(
          "message",
          "Message",
          Unit.CONTENT,
          item ->
              new Value.Text(
                  Words.shortened(
                      logOf(item).text(starts.rowOf(item)).lines().findFirst().orElse(""),
                      MAX_MESSAGE_CHARS)));
    }
    return columns
        .text("meaning", "Meaning", reader.of(Lines::event))
        .text("logger", "Logger", reader.of(Lines::logger))
        .text("log", "Log", item -> logOf(item).name())
        .position("line", "Line", item -> reader.lines(item).line(starts.rowOf(item)))
        .leadingTo(
            item ->
                new Ref.ToLine(
                    logOf(item).name(),
                    starts.rowOf(item),
                    reader.lines(item).line(starts.rowOf(item))));
  }

  /** The items whose messages name one of some keys. */
  public LongStream mentioning(Set<Long> keys, Progress progress) {
    return IntStream.range(0, logs.size())
        .boxed()
        .flatMapToLong(
            place ->
                logs.get(place)
                    .lines()
                    .mentioning(keys::contains, progress)
                    .map(row -> starts.of(place) + row));
  }

  /** The items that a typed filter leaves. */
  public LongStream matching(String filter, Range times, Progress progress) {
    var reader = new Reader();
    LongStream items =
        LongStream.range(0, count())
            .filter(
                item -> {
                  progress.check();
                  return times.contains(reader.lines(item).time(starts.rowOf(item)));
                });
    // Words are tested last, because they read the files.
    for (FilterTerm term :
        FilterTerm.parse(filter).stream()
            .sorted(Comparator.comparing(term -> term.name().isEmpty()))
            .toList()) {
      items = items.filter(test(term, reader, progress));
    }
    return items;
  }

  private LongPredicate test(FilterTerm term, Reader reader, Progress progress) {
    String value = term.value();
    return switch (term.name().toLowerCase(Locale.ROOT)) {
      case "level" -> {
        Level least =
            Stream.of(Level.values())
                .filter(level -> value.toUpperCase(Locale.ROOT).startsWith(level.name()))
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "There is no level '"
                                + value
                                + "'. The levels are "
                                + Arrays.toString(Level.values())
                                + "."));
        yield item -> reader.lines(item).level(starts.rowOf(item)).compareTo(least) >= 0;
      }
      case "node" -> item -> reader.node(item).equals(value);
      case "log" -> item -> logOf(item).name().contains(value);
      case "partition" -> {
        long id = Parameter.wholeNumber(value, 1, Integer.MAX_VALUE);
        yield item -> reader.lines(item).partition(starts.rowOf(item)) == id;
      }
      case "key" ->
          new LongOpenHashSet(
                  mentioning(Set.of(Parameter.wholeNumber(value, 0, Long.MAX_VALUE)), progress)
                      .toArray())
              ::contains;
      default -> {
        // A message has colons of its own, so any other name is a part of the words.
        String words =
            ((term.name().isEmpty() ? "" : term.name() + ":") + value).toLowerCase(Locale.ROOT);
        yield item ->
            (reader.lines(item).logger(starts.rowOf(item))
                    + " "
                    + logOf(item).text(starts.rowOf(item)))
                .toLowerCase(Locale.ROOT)
                .contains(words);
      }
    };
  }
}
