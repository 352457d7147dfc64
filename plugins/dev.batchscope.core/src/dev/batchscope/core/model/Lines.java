package dev.batchscope.core.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.index.Column;
import dev.batchscope.core.index.ColumnReader;
import dev.batchscope.core.index.Index;
import dev.batchscope.core.index.Layout;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The entries of a {@link TextLog}, as its index has them. No column holds a message's words. For
 * one thread.
 */
public final class Lines {
  public static final long NO_TIME = -1;

  public static final Layout LAYOUT = new Layout("lines");
  public static final Column TIME = LAYOUT.column("time");
  public static final Column LEVEL = LAYOUT.column("level");
  public static final Column LINE = LAYOUT.column("line");
  public static final Column PARTITION = LAYOUT.column("partition");
  public static final Column LOGGER = LAYOUT.column("logger");
  public static final Column EVENT = LAYOUT.column("event");
  public static final Column ROOT_CAUSE = LAYOUT.column("rootCause");
  public static final Column SHAPE = LAYOUT.column("shape");

  /** The keys that messages name. */
  public static final Layout MENTIONS = new Layout("mentions");

  public static final Column KEY = MENTIONS.column("key");
  public static final Column MENTIONED_IN = MENTIONS.rowsOf(LAYOUT, "row");

  private static final List<Level> LEVELS = List.of(Level.values());

  private final Index index;
  private final ColumnReader times;
  private final ColumnReader levels;
  private final ColumnReader numbers;
  private final ColumnReader partitions;
  private final ColumnReader shapes;
  private final LongFunction<String> loggers;
  private final LongFunction<String> events;
  private final LongFunction<String> rootCauses;

  Lines(Index index) {
    this.index = index;
    times = index.reader(TIME);
    levels = index.reader(LEVEL);
    numbers = index.reader(LINE);
    partitions = index.reader(PARTITION);
    shapes = index.reader(SHAPE);
    loggers = index.textReader(LOGGER);
    events = index.textReader(EVENT);
    rootCauses = index.textReader(ROOT_CAUSE);
  }

  /** What the column {@link #LEVEL} holds for a level. */
  public static int codeOf(Level level) {
    return LEVELS.indexOf(level);
  }

  public long count() {
    return index.rows(LAYOUT);
  }

  /** It is {@link #NO_TIME} for an entry without a date. */
  public long time(long row) {
    return times.get(row);
  }

  public Level level(long row) {
    return LEVELS.get(levels.getInt(row));
  }

  /** The line of the file in which the entry starts, counted from 1. */
  public long line(long row) {
    return numbers.get(row);
  }

  /** It is 0 for an entry that names none. */
  public int partition(long row) {
    return partitions.getInt(row);
  }

  public String logger(long row) {
    return loggers.apply(row);
  }

  /** What a known message means, in Batchscope's words. It is empty for any other. */
  public String event(long row) {
    return events.apply(row);
  }

  /** The class of the innermost exception, or nothing. */
  public String rootCause(long row) {
    return rootCauses.apply(row);
  }

  /** Equal for the warnings and errors that differ only in their figures and names. */
  public long shape(long row) {
    return shapes.get(row);
  }

  /** The warnings and errors. */
  public LongStream problems(Progress progress) {
    var wanted = new boolean[LEVELS.size()];
    LEVELS.forEach(level -> wanted[codeOf(level)] = level.isProblem());
    return rowsWith(LEVEL, wanted, progress);
  }

  /** The entries of the known messages that pass a test. */
  public LongStream events(Predicate<String> test, Progress progress) {
    List<String> known = index.texts(EVENT);
    var wanted = new boolean[known.size()];
    IntStream.range(1, wanted.length).forEach(id -> wanted[id] = test.test(known.get(id)));
    return rowsWith(EVENT, wanted, progress);
  }

  private LongStream rowsWith(Column column, boolean[] wanted, Progress progress) {
    ColumnReader reader = index.reader(column);
    long count = count();
    return LongStream.iterate(
        reader.find(0, wanted),
        row -> row < count,
        row -> {
          progress.check();
          return reader.find(row + 1, wanted);
        });
  }

  /** The entries whose messages name one of some keys. */
  public LongStream mentioning(LongPredicate keys, Progress progress) {
    ColumnReader named = index.reader(KEY);
    return LongStream.range(0, index.rows(MENTIONS))
        .filter(
            mention -> {
              progress.check();
              return keys.test(named.get(mention));
            })
        .map(index.reader(MENTIONED_IN)::get)
        .distinct();
  }

  /** The keys that an entry's message names. */
  public LongStream keysIn(long row) {
    ColumnReader rows = index.reader(MENTIONED_IN);
    return LongStream.iterate(
            rows.floor(row - 1) + 1,
            mention -> mention < index.rows(MENTIONS) && rows.get(mention) == row,
            mention -> mention + 1)
        .map(index.reader(KEY)::get);
  }
}
