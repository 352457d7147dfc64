package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.osgi.service.component.annotations.Component;

/** The tracks that every log has: the largest batch, waiting, and leader changes. */
@Component
public final class Lanes implements TrackProvider {
  private static final int MAX_CHANGES = 200;

  /** A point's id holds the place of its log above its batch or row. */
  private static final int ROW_BITS = 40;

  private record Found(Peaks largest, Peaks waits, List<Chart.Flag> changes) {}

  @Override
  public int rank() {
    return 0;
  }

  @Override
  public List<Track> tracks(Case opened, Excerpt excerpt, Options options, Progress progress) {
    if (excerpt.logs().isEmpty()) {
      return List.of();
    }
    Range span = excerpt.times();
    List<Log> logs = excerpt.logs();
    var found =
        new Found(
            new Peaks((double) span.from(), (double) span.to()),
            new Peaks((double) span.from(), (double) span.to()),
            new ArrayList<>());
    for (int place = 0; place < logs.size(); place++) {
      read(logs.get(place), (long) place << ROW_BITS, span, found, progress);
    }
    LongFunction<Log> logOf = id -> logs.get((int) (id >>> ROW_BITS));
    List<Limit> limits = logs.stream().map(options::limitOf).distinct().toList();
    long rowMask = (1L << ROW_BITS) - 1;
    return List.of(
        lane(
            "largest",
            "No batch was written in this time.",
            "Largest charged batch (log scale). The dashed line is the limit, "
                + Words.listed(limits.stream().map(Limit::describe).distinct().toList(), 2),
            Unit.BYTES,
            found.largest().points(id -> new Ref.ToBatch(logOf.apply(id).name(), id & rowMask)),
            limits.stream()
                .map(limit -> new Chart.Marker("", (double) limit.bytes()))
                .distinct()
                .toList()),
        lane(
            "waiting",
            "No waiting times: no answered client command is in this time.",
            "Longest wait of a client's command, at its arrival",
            Unit.MILLIS,
            found
                .waits()
                .points(
                    id ->
                        Ref.to(logOf.apply(id), logOf.apply(id).records().position(id & rowMask))),
            List.of()),
        Track.ofFlags(
            "leaders",
            found.changes().size() < MAX_CHANGES
                ? "Leader changes, by the new term"
                : "The first " + MAX_CHANGES + " leader changes, by the new term",
            found.changes(),
            "No leader change in this time."));
  }

  private static void read(Log log, long idBase, Range span, Found found, Progress progress) {
    Records records = log.records();
    Batches batches = log.batches();
    LongPredicate isRequest = log.requests();
    for (long batch = 0; batch < batches.count(); batch++) {
      progress.check();
      if (batches.records(batch) == 0) {
        continue;
      }
      long row = batches.firstRow(batch);
      long time = records.time(row);
      long cause = records.causeRow(row);
      if (cause >= 0 && isRequest.test(cause) && span.contains(records.time(cause))) {
        found
            .waits()
            .add(
                (double) records.time(cause),
                (double) Math.max(0, time - records.time(cause)),
                idBase | cause);
      }
      if (span.contains(time)) {
        found.largest().add((double) time, (double) batches.charged(batch), idBase | batch);
        if (batch > 0
            && batches.epoch(batch) != batches.epoch(batch - 1)
            && found.changes().size() < MAX_CHANGES) {
          found
              .changes()
              .add(
                  new Chart.Flag(
                      (double) time,
                      (double) time,
                      Long.toString(batches.epoch(batch)),
                      log.name() + " has a new leader, in term " + batches.epoch(batch) + ".",
                      Severity.INFO,
                      new Ref.ToBatch(log.name(), batch)));
        }
      }
    }
  }

  private static Track lane(
      String id,
      String whenEmpty,
      String title,
      Unit unit,
      List<Chart.Point> points,
      List<Chart.Marker> limits) {
    return new Track(
        new Chart(
            id,
            title,
            "",
            new Chart.Axis("", Unit.TIME, false),
            new Chart.Axis("", unit, !limits.isEmpty()),
            List.of(new Chart.Series("", Chart.Shape.STEMS, points)),
            limits),
        whenEmpty);
  }
}
