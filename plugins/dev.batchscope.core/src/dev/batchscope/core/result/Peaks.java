package dev.batchscope.core.result;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Thins a series to the highest point of each slice of its range, so that no spike is lost. */
public final class Peaks {
  private static final int SLICES = 600;

  private final double from;
  private final double sliceWidth;
  private final double[] xs = new double[SLICES];
  private final double[] ys = new double[SLICES];
  private final long[] ids = new long[SLICES];

  public Peaks(double from, double to) {
    this.from = from;
    sliceWidth = Math.max(1e-9, (to - from) / SLICES);
    Arrays.fill(ys, Double.NEGATIVE_INFINITY);
  }

  /** {@code id} is any number from which the point's target can be told later. */
  public void add(double x, double y, long id) {
    int slice = (int) Math.max(0, Math.min(SLICES - 1, (x - from) / sliceWidth));
    if (y > ys[slice]) {
      xs[slice] = x;
      ys[slice] = y;
      ids[slice] = id;
    }
  }

  public List<Chart.Point> points(LongFunction<Ref> target) {
    return IntStream.range(0, SLICES)
        .filter(slice -> ys[slice] > Double.NEGATIVE_INFINITY)
        .mapToObj(slice -> new Chart.Point(xs[slice], ys[slice], target.apply(ids[slice])))
        .toList();
  }
}
