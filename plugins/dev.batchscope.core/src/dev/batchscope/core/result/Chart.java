package dev.batchscope.core.result;

import java.util.List;
import java.util.stream.Stream;

/**
 * A chart as plain values, with no more points than are worth drawing.
 *
 * @param id that of the table which it illustrates, if there is one
 * @param note how to read it, or empty
 */
public record Chart(
    String id,
    String title,
    String note,
    Axis x,
    Axis y,
    List<Series> series,
    List<Marker> markers,
    List<Flag> flags)
    implements Graphic {
  public Chart(
      String id,
      String title,
      String note,
      Axis x,
      Axis y,
      List<Series> series,
      List<Marker> markers) {
    this(id, title, note, x, y, series, markers, List.of());
  }

  public Chart withFlags(List<Flag> more) {
    return new Chart(
        id,
        title,
        note,
        x,
        y,
        series,
        markers,
        Stream.concat(flags.stream(), more.stream()).toList());
  }

  /**
   * Marks a place or a stretch of the horizontal axis.
   *
   * @param label a word or a number that stands at the mark
   * @param text what the pointer tells of it
   */
  public record Flag(
      double from, double to, String label, String text, Severity severity, Ref ref) {}

  public record Axis(String label, Unit unit, boolean logarithmic) {}

  /** {@code label} is written beside the point, and is mostly empty. */
  public record Point(double x, double y, Ref ref, String label, Mark mark) {
    public Point(double x, double y, Ref ref) {
      this(x, y, ref, "", Mark.NONE);
    }
  }

  /** What sets a point apart. */
  public enum Mark {
    NONE,
    RING,
    /** Something was refused here. */
    CROSS
  }

  public record Series(String name, Shape shape, List<Point> points) {}

  /** A horizontal line: a bound such as the limit, or else a value to compare with. */
  public record Marker(String label, double y, boolean isBound) {
    public Marker(String label, double y) {
      this(label, y, true);
    }
  }

  /** How a series is drawn. */
  public enum Shape {
    /** A dot on a thin stem: one measurement. */
    STEMS,
    LINE,
    /** A bar for each point, on top of those of the earlier series, which have the same places. */
    BARS
  }
}
