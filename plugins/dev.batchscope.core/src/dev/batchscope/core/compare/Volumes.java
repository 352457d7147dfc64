package dev.batchscope.core.compare;

import dev.batchscope.core.Progress;
import dev.batchscope.core.browse.Dimension;
import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Listings;
import dev.batchscope.core.browse.Presentation;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Extensions;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The figures of a capture that can be held against another's. What a log adds up is a rate, since
 * two seldom cover the same time.
 */
final class Volumes {
  private static final int MAX_CHANGES = 100;
  private static final int MAX_NAMES = 10_000;
  private static final long MINUTE = 60_000;
  private static final long MIN_SPAN = 1000;
  private static final double MIN_DIFFERENCE = 0.005;

  /** It keeps a step from 8 to 10 from counting as a large share. */
  private static final int SMALL_COUNT = 100;

  private record Measure(String id, String label, Unit unit) {}

  private record Key(Subject subject, Measure measure) {}

  private static final Measure STATE_BYTES =
      new Measure("stateBytes", "Bytes in the state", Unit.BYTES);
  private static final Measure STATE_KEYS =
      new Measure("stateKeys", "Keys in the state", Unit.COUNT);
  private static final Measure LARGEST =
      new Measure("largestChargedBytes", "Largest batch", Unit.BYTES);

  private final Map<Key, Double> figures = new LinkedHashMap<>();

  /** What each measure comes to in all. */
  private final Map<Measure, Double> totals = new HashMap<>();

  private final Measure records;
  private final Measure bytes;

  private Volumes(boolean asRates) {
    records =
        asRates
            ? new Measure("recordsPerMinute", "Records a minute", Unit.FACTOR)
            : new Measure("records", "Records", Unit.COUNT);
    bytes =
        asRates
            ? new Measure("bytesPerMinute", "Bytes a minute", Unit.BYTES)
            : new Measure("bytes", "Bytes", Unit.BYTES);
  }

  /** A measure that only one side has says nothing of a change. */
  static List<Comparison.Change> changes(
      Capture before, Capture after, Extensions extensions, Progress progress) {
    boolean asRates =
        Stream.of(before, after)
            .allMatch(one -> one.span().filter(span -> span.millis() >= MIN_SPAN).isPresent());
    List<Volumes> sides =
        Stream.of(before, after)
            .map(
                one ->
                    new Volumes(asRates)
                        .of(
                            one,
                            asRates
                                ? (double) MINUTE / (double) one.span().orElseThrow().millis()
                                : 1,
                            extensions,
                            progress))
            .toList();
    return sides.stream()
        .flatMap(side -> side.figures.keySet().stream())
        .distinct()
        .filter(key -> sides.stream().allMatch(side -> side.totals.containsKey(key.measure())))
        .map(
            key -> {
              double was = sides.get(0).figures.getOrDefault(key, 0.0);
              double is = sides.get(1).figures.getOrDefault(key, 0.0);
              double whole =
                  sides.stream()
                      .mapToDouble(side -> side.totals.getOrDefault(key.measure(), 0.0))
                      .max()
                      .orElseThrow();
              return new Comparison.Change(
                  key.subject(),
                  key.measure().id(),
                  key.measure().label(),
                  key.measure().unit(),
                  was,
                  is,
                  Math.abs(is - was)
                      / (whole + (key.measure().unit() == Unit.COUNT ? SMALL_COUNT : 0)));
            })
        .filter(
            change ->
                Math.abs(change.after() - change.before())
                    > MIN_DIFFERENCE * Math.max(change.after(), change.before()))
        .sorted(Comparator.comparingDouble(Comparison.Change::weight).reversed())
        .limit(MAX_CHANGES)
        .toList();
  }

  private Volumes of(Capture capture, double scale, Extensions extensions, Progress progress) {
    for (Log log : Excerpt.whole(capture.opened()).withoutDerived().logs()) {
      Subject system = Subject.ofSystem(log.system());
      Presentation presentation = Presentation.of(extensions, log.system());
      count(
          log,
          Dimension.LOG,
          scale,
          progress,
          (name, measure, amount) -> addWhole(system, measure, amount));
      for (Dimension dimension :
          Stream.concat(
                  Stream.of(Dimension.KIND),
                  presentation.dimensions().stream()
                      .filter(one -> presentation.comparedDimensions().contains(one.id())))
              .toList()) {
        count(
            log,
            dimension,
            scale,
            progress,
            (name, measure, amount) ->
                figures.merge(
                    new Key(system.with(dimension.id(), name), measure), amount, Double::sum));
      }
      Batches batches = log.batches();
      double largest =
          (double) LongStream.range(0, batches.count()).map(batches::charged).max().orElse(0);
      figures.merge(new Key(system, LARGEST), largest, Math::max);
      totals.merge(LARGEST, largest, Math::max);
    }
    for (Listings.StoredFamily one : Listings.familiesOf(capture.opened().newestStores())) {
      Subject system = Subject.ofSystem(one.store().subject().id(Subject.SYSTEM).orElse(""));
      for (Measure measure : List.of(STATE_BYTES, STATE_KEYS)) {
        double amount =
            (double) (measure.equals(STATE_KEYS) ? one.family().keys() : one.family().bytes());
        addWhole(system, measure, amount);
        figures.merge(
            new Key(system.with("family", one.family().name()), measure), amount, Double::sum);
      }
    }
    // These count what is live or wrong, such as open incidents. The others repeat the above.
    capture.analysis().keyFigures().stream()
        .filter(
            figure ->
                figure.unit() == Unit.COUNT && !figure.value().isNil() && !figure.isLowerBound())
        .forEach(
            figure ->
                addWhole(
                    Subject.NONE,
                    new Measure(figure.id(), figure.label(), Unit.COUNT),
                    (double) figure.value().number()));
    return this;
  }

  private void addWhole(Subject subject, Measure measure, double amount) {
    figures.merge(new Key(subject, measure), amount, Double::sum);
    totals.merge(measure, amount, Double::sum);
  }

  private interface Sums {
    void add(String name, Measure measure, double amount);
  }

  private void count(Log log, Dimension dimension, double scale, Progress progress, Sums sums) {

    Map<String, long[]> byName = new HashMap<>();
    Dimension.Reader reader = dimension.reader().apply(log);
    ObjLongConsumer<String> add =
        (name, size) -> {
          long[] sum =
              byName.computeIfAbsent(
                  byName.size() < MAX_NAMES || byName.containsKey(name) ? name : "(others)",
                  unused -> new long[2]);
          sum[0]++;
          sum[1] += size;
        };
    log.records().rowsOf(kind -> true, progress).forEach(row -> reader.read(row, add));
    new TreeMap<>(byName)
        .forEach(
            (name, sum) -> {
              sums.add(name, records, (double) sum[0] * scale);
              sums.add(name, bytes, (double) sum[1] * scale);
            });
  }
}
