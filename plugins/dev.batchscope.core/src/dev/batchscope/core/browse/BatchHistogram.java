package dev.batchscope.core.browse;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Limit;
import dev.batchscope.core.result.Chart;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Severity;
import dev.batchscope.core.result.Unit;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How the charged sizes of an excerpt's batches are distributed, by their count and by their bytes.
 * Each bucket is a quarter of a doubling wide.
 */
public final class BatchHistogram {
  private static final int STEPS = 4;

  private final Excerpt excerpt;
  private final long[] counts = new long[Long.SIZE * STEPS];
  private final long[] bytes = new long[counts.length];

  /** Some batches, and their charged bytes. */
  public record Amount(long batches, long bytes) {}

  public BatchHistogram(Excerpt excerpt, Progress progress) {
    this.excerpt = excerpt;
    sizes(progress)
        .forEach(
            size -> {
              int bucket = (int) (STEPS * Math.log((double) Math.max(1, size)) / Math.log(2));
              counts[bucket]++;
              bytes[bucket] += size;
            });
  }

  /** A batch is within the range when one of its records is, as in the listing. */
  private LongStream sizes(Progress progress) {
    Search all = Search.parse("", excerpt, List.of());
    return excerpt.logs().stream()
        .flatMapToLong(
            log -> {
              Batches batches = log.batches();
              return (excerpt.times().equals(Range.ALL)
                      ? LongStream.range(0, batches.count())
                      : all.batches(log, progress))
                  .map(
                      batch -> {
                        progress.check();
                        return batches.charged(batch);
                      });
            });
  }

  public Amount total() {
    return new Amount(LongStream.of(counts).sum(), LongStream.of(bytes).sum());
  }

  /** It reads the batches again, so it is exact wherever the size lies in its bucket. */
  public Amount above(long size, Progress progress) {
    LongSummaryStatistics larger = sizes(progress).filter(own -> own > size).summaryStatistics();
    return new Amount(larger.getCount(), larger.getSum());
  }

  public Chart byCount(Limit limit) {
    return chart(
        "batches-by-size",
        "Batches by their charged size (log scales)",
        new Chart.Axis("", Unit.COUNT, true),
        counts,
        limit);
  }

  public Chart byBytes(Limit limit) {
    return chart(
        "bytes-by-size",
        "The bytes that they hold",
        new Chart.Axis("", Unit.BYTES, false),
        bytes,
        limit);
  }

  private Chart chart(String id, String title, Chart.Axis y, long[] amounts, Limit limit) {
    IntSummaryStatistics used =
        IntStream.range(0, counts.length).filter(bucket -> counts[bucket] > 0).summaryStatistics();
    List<Chart.Point> points =
        used.getCount() == 0
            ? List.of()
            : IntStream.rangeClosed(used.getMin(), used.getMax() + 1)
                .mapToObj(
                    bucket ->
                        new Chart.Point(
                            Math.pow(2, (bucket + 0.5) / STEPS),
                            (double) amounts[bucket],
                            Ref.NONE))
                .toList();
    return new Chart(
        id,
        title,
        "",
        new Chart.Axis("", Unit.BYTES, true),
        y,
        List.of(new Chart.Series("", Chart.Shape.BARS, points)),
        List.of(),
        List.of(
            new Chart.Flag(
                (double) limit.bytes(),
                (double) limit.bytes(),
                "Limit",
                limit.describe(),
                Severity.ERROR,
                Ref.NONE)));
  }
}
