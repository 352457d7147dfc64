package dev.batchscope.analysis;

import dev.batchscope.core.model.Value;
import org.HdrHistogram.Histogram;

/** Sizes counted exactly by power of two, with percentiles good to 0.1%. */
final class Distribution {
  private final Histogram histogram = new Histogram(3);
  private final long[] counts = new long[Long.SIZE];
  private long sum;
  private long largest;

  void add(long bytes) {
    histogram.recordValue(bytes);
    counts[bucketOf(bytes)]++;
    sum += bytes;
    largest = Math.max(largest, bytes);
  }

  /** Bucket n holds the sizes above 2^(n-1) up to 2^n. */
  static int bucketOf(long bytes) {
    return bytes <= 1 ? 0 : Long.SIZE - Long.numberOfLeadingZeros(bytes - 1);
  }

  long countIn(int bucket) {
    return counts[bucket];
  }

  long count() {
    return histogram.getTotalCount();
  }

  long sum() {
    return sum;
  }

  long largest() {
    return largest;
  }

  long percentile(double percent) {
    return Math.min(largest, histogram.getValueAtPercentile(percent));
  }

  Value summary() {
    return Value.fields()
        .put("p50", percentile(50))
        .put("p90", percentile(90))
        .put("p99", percentile(99))
        .put("max", largest)
        .build();
  }
}
