package dev.batchscope.core.result;

import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Thins a series to the highest point of each slice of its range, so that no spike is lost. */
public final class Peaks {
  private static final int SLICES = 600;

  private final double from;
  private final double[] xs = new double[SLICES];
  private final double[] ys = new double[SLICES];
  private final long[] ids = new long[SLICES];
  private double sliceWidth;

  /** The range widens when a point lies beyond its end. */
  public Peaks(double from, double to) {
    this.from = from;
    sliceWidth = Math.max(1e-3, (to - from) / (SLICES - 1));
    Arrays.fill(ys, Double.NEGATIVE_INFINITY);
  }

  /** {@code id} is any number from which the point's target can be told later. */
  public void add(double x, double y, long id) {
    while (x - from >= sliceWidth * SLICES) {
      widen();
    }
    keep((int) Math.max(0, (x - from) / sliceWidth), x, y, id);
  }

  private void keep(int slice, double x, double y, long id) {
    int place = Math.min(slice, SLICES - 1);
    if (y > ys[place]) {
      xs[place] = x;
      ys[place] = y;
      ids[place] = id;
    }
  }

  private void widen() {
    sliceWidth *= 2;
    for (int slice = 1; slice < SLICES; slice++) {
      double y = ys[slice];
      ys[slice] = Double.NEGATIVE_INFINITY;
      keep(slice / 2, xs[slice], y, ids[slice]);
    }
  }

  public List<Chart.Point> points(LongFunction<Ref> target) {
    return IntStream.range(0, SLICES)
        .filter(slice -> ys[slice] > Double.NEGATIVE_INFINITY)
        .mapToObj(slice -> new Chart.Point(xs[slice], ys[slice], target.apply(ids[slice])))
        .toList();
  }
}
