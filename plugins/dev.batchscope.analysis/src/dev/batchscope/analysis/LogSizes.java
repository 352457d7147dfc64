package dev.batchscope.analysis;

import dev.batchscope.core.Progress;
import dev.batchscope.core.Top;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Kind;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Peaks;
import dev.batchscope.core.result.Ref;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.Stream;

/** One pass over a log's index for its totals and distributions. */
final class LogSizes {
  final Log log;
  final Distribution recordBytes = new Distribution();
  final Distribution batchBytes = new Distribution();
  final Distribution chargedBytes = new Distribution();
  final List<KindTotal> kinds = new ArrayList<>();
  final List<Long> largestRecords;
  final List<Long> largestBatches;
  final List<Chart.Point> peaks;

  record KindTotal(Kind kind, long records, long bytes, long largest) {
    KindTotal plus(KindTotal other) {
      return new KindTotal(
          kind, records + other.records, bytes + other.bytes, Math.max(largest, other.largest));
    }
  }

  LogSizes(Log log, int mostListed, Progress progress) {
    this.log = log;
    Records records = log.records();
    Batches batches = log.batches();
    var byKind = new LongSummaryStatistics[records.kinds().size()];
    Arrays.setAll(byKind, unused -> new LongSummaryStatistics());
    largestRecords =
        Top.rows(
            records.count(),
            mostListed,
            row -> {
              long bytes = records.bytes(row);
              recordBytes.add(bytes);
              byKind[records.kindId(row)].accept(bytes);
              return bytes;
            },
            progress);
    for (int id = 0; id < byKind.length; id++) {
      if (byKind[id].getCount() > 0) {
        kinds.add(
            new KindTotal(
                records.kinds().get(id),
                byKind[id].getCount(),
                byKind[id].getSum(),
                byKind[id].getMax()));
      }
    }
    var largestOfStretch = new Peaks(1, (double) batches.count());
    largestBatches =
        Top.rows(
            batches.count(),
            mostListed,
            batch -> {
              long charged = batches.charged(batch);
              batchBytes.add(batches.bytes(batch));
              chargedBytes.add(charged);
              largestOfStretch.add(batch + 1.0, (double) charged, batch);
              return charged;
            },
            progress);
    Stream.of(recordBytes, batchBytes, chargedBytes).forEach(Distribution::finish);
    peaks = largestOfStretch.points(batch -> new Ref.ToBatch(log.name(), batch));
  }
}
