package dev.batchscope.analysis.model;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.core.result.Ref;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The totals and size distributions of a log, from one pass over its index.
 *
 * @param largestRecords their rows, the largest first
 * @param largestBatches their numbers, by charged size
 * @param peaks the largest charged size in each stretch of the log, by its time
 */
public record LogSizes(
    Log log,
    SizeDistribution recordBytes,
    SizeDistribution batchBytes,
    SizeDistribution chargedBytes,
    List<KindTotal> kinds,
    List<Long> largestRecords,
    List<Long> largestBatches,
    List<Chart.Point> peaks) {
  /** How many of the largest records and batches are kept. */
  public static final int MAX_LISTED = 10;

  /** The records of one kind. */
  public record KindTotal(Kind kind, long records, long bytes, long largest) {
    public KindTotal plus(KindTotal other) {
      return new KindTotal(
          kind, records + other.records, bytes + other.bytes, Math.max(largest, other.largest));
    }
  }

  public static LogSizes of(Case opened, Log log, Progress progress) {
    return opened.models().get(LogSizes.class, log.name(), () -> measure(log, progress));
  }

  /** The share of a limit that the largest batch takes. */
  public double largestShareOf(Limit limit) {
    return limit.shareOf(chargedBytes.largest());
  }

  private static LogSizes measure(Log log, Progress progress) {
    Records records = log.records();
    var recordBytes = new SizeDistribution.Counter();
    var byKind = new LongSummaryStatistics[records.kinds().size()];
    Arrays.setAll(byKind, unused -> new LongSummaryStatistics());
    List<Long> largestRecords =
        Top.rows(
            records.count(),
            MAX_LISTED,
            row -> {
              long bytes = records.bytes(row);
              recordBytes.add(bytes);
              byKind[records.kindId(row)].accept(bytes);
              return bytes;
            },
            progress);

    Batches batches = log.batches();
    var batchBytes = new SizeDistribution.Counter();
    var chargedBytes = new SizeDistribution.Counter();
    var peaks = new Peaks(1, (double) batches.count());
    List<Long> largestBatches =
        Top.rows(
            batches.count(),
            MAX_LISTED,
            batch -> {
              long charged = batches.charged(batch);
              batchBytes.add(batches.bytes(batch));
              chargedBytes.add(charged);
              peaks.add(batch + 1.0, (double) charged, batch);
              return charged;
            },
            progress);

    return new LogSizes(
        log,
        recordBytes.finish(),
        batchBytes.finish(),
        chargedBytes.finish(),
        totalsOf(records.kinds(), byKind),
        largestRecords,
        largestBatches,
        peaks.points(batch -> new Ref.ToBatch(log.name(), batch)).stream()
            .flatMap(peak -> inTime(peak, records, batches).stream())
            .toList());
  }

  private static Optional<Chart.Point> inTime(Chart.Point peak, Records records, Batches batches) {
    long batch = ((Ref.ToBatch) peak.ref()).batch();
    return Optional.of(batches.records(batch) == 0 ? 0 : records.time(batches.firstRow(batch)))
        .filter(LogTimes::isTime)
        .map(time -> new Chart.Point((double) time, peak.y(), peak.ref()));
  }

  private static List<KindTotal> totalsOf(List<Kind> kinds, LongSummaryStatistics[] byKind) {
    return IntStream.range(0, byKind.length)
        .filter(id -> byKind[id].getCount() > 0)
        .mapToObj(
            id ->
                new KindTotal(
                    kinds.get(id), byKind[id].getCount(), byKind[id].getSum(), byKind[id].getMax()))
        .toList();
  }
}
