package dev.batchscope.core.result;

import java.util.List;
import java.util.stream.Stream;

/**
 * When a replay shows a finding resolved, and the changes to try.
 *
 * @param log the log to replay, or empty for all
 * @param focus what the metrics are of, in the simulator's words, such as one checker
 * @param bounds all must hold. The first that the baseline misses is reported.
 * @param changes the preferred first. Each is assignments, which may list values from the smallest
 *     change to the largest.
 * @param advised the assignments whose values the remedy names
 * @param isExact whether the first of those follows from the system's rules alone
 */
public record Criterion(
    String log,
    String focus,
    List<Bound> bounds,
    List<List<String>> changes,
    List<String> advised,
    boolean isExact)
    implements Proof {
  /** A metric must be below this value. */
  public record Bound(Metric metric, double below) {}

  public static Criterion of(String log, String focus) {
    return new Criterion(log, focus, List.of(), List.of(), List.of(), false);
  }

  public Criterion below(Metric metric, double value) {
    return new Criterion(
        log, focus, plus(bounds, new Bound(metric, value)), changes, advised, isExact);
  }

  public Criterion trying(String... assignments) {
    return assignments.length == 0
        ? this
        : new Criterion(log, focus, bounds, plus(changes, List.of(assignments)), advised, isExact);
  }

  public Criterion advising(String assignment, boolean exactly) {
    return new Criterion(log, focus, bounds, changes, plus(advised, assignment), exactly);
  }

  private static <T> List<T> plus(List<T> items, T more) {
    return Stream.concat(items.stream(), Stream.of(more)).toList();
  }
}
