package dev.batchscope.replay;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.browse.Anatomies;
import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Metric;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleToLongFunction;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds up what a simulator writes, in memory that does not grow with the logs. */
public final class Tally {
  public static final String MESSAGES = "messages";
  public static final String WIRE_BYTES = "wireBytes";
  public static final String STREAMS = "jobStreams";
  public static final String REACHABLE_WORKERS = "reachableWorkers";

  /** The largest payload that the refused step could carry. */
  public static final String LARGEST_FITTING = "largestFittingBytes";

  /** A place is a log's number above a position in it. */
  private static final int POSITION_BITS = 50;

  private static final long MAX_POSITION = (1L << POSITION_BITS) - 1;

  private static final int BATCHES_PER_LOOK = 2048;

  /**
   * Below this share of a limit it does not matter whether a batch was filled on purpose, which is
   * slow to tell.
   */
  private static final double MIN_FILLED_SHARE = 0.25;

  /** Hears of each batch in the order of writing. Positions are those of the observed log. */
  public interface Trace {
    void batch(Log log, long position, Supplier<List<Anatomies.Part>> records, long chargedBytes);
  }

  private record Listed(long place, int records) {}

  private record GaugeKey(String place, Limit limit, boolean isDisproved) {}

  private final List<Log> logs;
  private final IdentityHashMap<Log, Integer> numbers = new IdentityHashMap<>();
  private final Peaks sizes;
  private final Peaks refused;
  private final Peaks waitPeaks;
  private final Peaks latePeaks;
  private final Peaks backlog;
  private final RunningTotal written;
  private final Delays waits = new Delays();
  private final Delays lateness = new Delays();
  private final Map<GaugeKey, Gauge> gauges = new LinkedHashMap<>();
  private final Map<String, Long> sums = new LinkedHashMap<>();
  private final Map<String, Value> values = new LinkedHashMap<>();
  private final Map<String, Double> peaks = new LinkedHashMap<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private final List<Table> tables = new ArrayList<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> notModelled = new LinkedHashSet<>();
  private @Nullable List<Listed> listed;
  private @Nullable Trace trace;
  private @Nullable Run run;
  private Runnable look = () -> {};
  private long logBits;
  private long limitBytes;
  private boolean hasFixedLimit;
  private boolean isOver;
  private double share;
  private double shareOfOwnLimit;
  private long batches;
  private long bytes;
  private long largest;
  private long overLimit;
  private double fullness;
  private double acceptedFullness;
  private long peakMemory;
  private double workMillis = -1;
  private double busiestMillis;
  private boolean guessesCosts;
  private boolean isWatched;

  /** {@code time} is what the logs cover. */
  public Tally(List<Log> logs, Span time) {
    this.logs = logs;
    written = new RunningTotal(time);
    logs.forEach(log -> numbers.put(log, numbers.size()));
    Supplier<Peaks> overTime = () -> new Peaks((double) time.from(), (double) time.to());
    sizes = overTime.get();
    refused = overTime.get();
    waitPeaks = overTime.get();
    latePeaks = overTime.get();
    backlog = overTime.get();
  }

  /** Lists the record count of every batch, which takes memory for each. */
  public void listBatches() {
    listed = new ArrayList<>();
  }

  public void traceTo(Trace listener) {
    trace = listener;
  }

  /** {@code action} runs every few thousand batches, and may end the run by throwing. */
  public void watch(Runnable action) {
    look = action;
    isWatched = true;
  }

  /** A watched run is one of a search, and needs no figure that is slow to find. */
  public boolean isWatched() {
    return isWatched;
  }

  /** What is counted next comes from this run's log. */
  @SuppressWarnings("ReferenceEquality") // It is asked for every batch.
  public void turnTo(Run next) {
    if (run != next) {
      run = next;
      logBits = (long) numbers.getOrDefault(next.log(), 0) << POSITION_BITS;
      limitBytes = limitBytes == 0 ? next.limitBytes() : limitBytes;
    }
  }

  /** The limit that the largest batch is held against, where that is not the run's own. */
  public void drawsAgainst(long bytesOfLimit) {
    limitBytes = bytesOfLimit;
    hasFixedLimit = true;
  }

  /**
   * A limit on the way of the batches. Declare them in order. A simulator that declares none is
   * held against the run's limit.
   */
  public Gauge limit(String place, Limit limit, boolean isDisproved) {
    return gauges.computeIfAbsent(
        new GaugeKey(place, limit, isDisproved),
        unused -> new Gauge(place, limit, isDisproved, this));
  }

  /** Hears from a gauge about the batch that is counted next. */
  void meet(double shareOfLimit, boolean isRefused) {
    share = Math.max(share, shareOfLimit);
    isOver |= isRefused;
  }

  /**
   * Counts a batch.
   *
   * @param position where its first record lies in the observed log, so that runs line up
   */
  public void batch(
      long position,
      double time,
      int records,
      long storedBytes,
      long chargedBytes,
      long neededLimit) {
    Run current = requireNonNull(run);
    if (current.covers((long) time)) {
      limit("Batch", current.limit(), false).measure(chargedBytes, neededLimit);
      measured(position, time, records, storedBytes, chargedBytes, () -> false);
    }
  }

  /**
   * Counts a batch that the simulator's own gauges have measured. One that the system filled on
   * purpose needs no headroom.
   */
  public void measured(
      long position,
      double at,
      int records,
      long storedBytes,
      long chargedBytes,
      BooleanSupplier filledOnPurpose) {
    long place = placeOf(position);
    if (isOver) {
      fullness = Math.max(fullness, share);
    } else if (share > acceptedFullness
        && (share < MIN_FILLED_SHARE || !filledOnPurpose.getAsBoolean())) {
      acceptedFullness = share;
      fullness = Math.max(fullness, share);
    }
    if (isOver) {
      overLimit++;
      refused.add(at, (double) chargedBytes, place);
    }
    bytes += storedBytes;
    // Each topic has its own limit.
    long ownLimit = hasFixedLimit ? limitBytes : requireNonNull(run).limitBytes();
    shareOfOwnLimit = Math.max(shareOfOwnLimit, (double) chargedBytes / ownLimit);
    if (chargedBytes > largest) {
      largest = chargedBytes;
      limitBytes = ownLimit;
    }
    sizes.add(at, (double) chargedBytes, place);
    written.add(at, storedBytes);
    if (listed != null) {
      listed.add(new Listed(place, records));
    }
    boolean wasOver = isOver;
    share = 0;
    isOver = false;
    if (++batches % BATCHES_PER_LOOK == 0 || wasOver) {
      look.run();
    }
  }

  /** Says what a batch is made of, which is asked for only while the run is traced. */
  public void trace(long position, Supplier<List<Anatomies.Part>> records, long chargedBytes) {
    if (trace != null) {
      trace.batch(requireNonNull(run).log(), position, records, chargedBytes);
    }
  }

  /** A client's command, sent at a time, waited so long for its processing to begin. */
  public void waited(long position, double sentAt, double millis) {
    waits.add(millis);
    waitPeaks.add(sentAt, Math.max(0, millis), placeOf(position));
  }

  /** Work that was due at a time was done so much later. */
  public void late(long position, double dueAt, double millis) {
    lateness.add(millis);
    latePeaks.add(dueAt, Math.max(0, millis), placeOf(position));
  }

  /** So many commands were written but not processed. */
  public void backlog(long position, double at, long commands) {
    backlog.add(at, (double) commands, placeOf(position));
  }

  /** The system holds so many bytes in memory. */
  public void holds(long memoryBytes) {
    peakMemory = Math.max(peakMemory, memoryBytes);
  }

  /**
   * A processor has worked for some time, which makes {@code ownMillis} for that processor in all.
   */
  public void worked(double millis, double ownMillis) {
    workMillis = Math.max(0, workMillis) + millis;
    busiestMillis = Math.max(busiestMillis, ownMillis);
  }

  /** Says that a log was too idle to tell what processing costs. */
  public void guessesCosts() {
    guessesCosts = true;
  }

  /** Counts what travels, for a system that packs its batches into messages. */
  public void sent(long messages, long wireBytes) {
    add(MESSAGES, messages);
    add(WIRE_BYTES, wireBytes);
  }

  /** Adds to a figure that only this system has. */
  public void add(String figure, long amount) {
    sums.merge(figure, amount, Long::sum);
  }

  public void add(Metric metric, long amount) {
    add(metric.code(), amount);
  }

  /** Raises a figure of which the highest value counts. */
  public void peak(Metric metric, double value) {
    peaks.merge(metric.code(), value, Math::max);
  }

  /** Says why the run proves nothing. */
  public void doubt(String sentence) {
    doubts.add(sentence);
    notModelled(sentence);
  }

  /** Sets a figure that is no sum, unless an earlier log has. */
  public void set(String figure, Value value) {
    values.putIfAbsent(figure, value);
  }

  /** Of the tables with one id, the first counts. */
  public void add(Table table) {
    if (tables.stream()
        .noneMatch(other -> other.id().equals(table.id()) && !other.rows().isEmpty())) {
      tables.removeIf(other -> other.id().equals(table.id()));
      tables.add(table);
    }
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  /** Says what the run's settings would change in the real system, and do not here. */
  public void notModelled(String sentence) {
    notModelled.add(sentence);
  }

  /** How far a run has gone wrong so far. Each figure only grows. */
  public record Strain(
      long overLimit,
      double fullness,
      long peakMemoryBytes,
      double busiestMillis,
      DoubleToLongFunction waitsAbove,
      DoubleToLongFunction latenessAbove) {}

  public Strain strain() {
    return new Strain(
        overLimit, fullness, peakMemory, busiestMillis, waits::countAbove, lateness::countAbove);
  }

  public Outcome toOutcome() {
    FieldsBuilder extras = Value.fields();
    sums.forEach(extras::put);
    values.forEach(extras::put);
    peaks.forEach((figure, peak) -> extras.put(figure, new Value.Decimal(peak)));
    if (run != null && !run.interest().focus().isEmpty()) {
      extras.put(Metrics.FULLNESS.code(), new Value.Decimal(acceptedFullness));
    }
    tables.forEach(table -> extras.put(table.id(), table.toValue()));
    if (listed != null) {
      extras.put(
          "batchRecords",
          Value.items(
              listed.stream()
                  .sorted(Comparator.comparingLong(Listed::place))
                  .map(batch -> new Value.Whole(batch.records()))
                  .toList()));
    }
    LongFunction<Ref> at =
        place ->
            new Ref.ToRecord(
                logs.get((int) (place >>> POSITION_BITS)).name(), place & MAX_POSITION);
    return new Outcome(
        batches,
        bytes,
        largest,
        limitBytes,
        shareOfOwnLimit,
        overLimit,
        fullness,
        gauges.values().stream().map(Gauge::use).toList(),
        waits.percentiles(),
        lateness.percentiles(),
        workMillis < 0
            ? Optional.empty()
            : Optional.of(
                new Outcome.Work(Delays.rounded(workMillis), busiestMillis, guessesCosts)),
        peakMemory == 0 ? largest : peakMemory,
        extras.build(),
        new Outcome.Curves(
            sizes.points(at),
            refused.points(at),
            waitPeaks.points(at),
            latePeaks.points(at),
            backlog.points(at),
            written.points()),
        List.copyOf(tables),
        List.copyOf(notes),
        List.copyOf(notModelled),
        List.copyOf(doubts));
  }

  private long placeOf(long position) {
    return logBits | Math.max(0, Math.min(MAX_POSITION, position));
  }
}
