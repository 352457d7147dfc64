package dev.batchscope.core.compare;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Unit;
import dev.batchscope.core.service.Extensions;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The findings of two captures against each other, and what has changed most. */
public record Comparison(
    Capture before, Capture after, List<Verdict> verdicts, List<Change> changes) {
  /** What became of a finding. */
  public enum Fate {
    NEW,
    REMAINING,
    UNKNOWN,
    RESOLVED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One finding in both captures.
   *
   * @param finding the later one where there is one
   * @param earlier what a remaining finding was
   * @param remark why it is unknown, or what else the reader must know
   */
  public record Verdict(Fate fate, Finding finding, Optional<Finding> earlier, String remark) {}

  /**
   * A figure that differs.
   *
   * @param measure its name in JSON, such as {@code recordsPerMinute}
   * @param weight the difference as a share of the whole that the figure is a part of
   */
  public record Change(
      Subject subject,
      String measure,
      String label,
      Unit unit,
      double before,
      double after,
      double weight) {}

  public static Comparison of(
      Capture before, Capture after, Extensions extensions, Progress progress) {
    progress.begin("Comparing");
    return new Comparison(
        before,
        after,
        new FindingFates(before, after).all(),
        Volumes.changes(before, after, extensions, progress));
  }

  public List<Verdict> with(Fate fate) {
    return verdicts.stream().filter(one -> one.fate() == fate).toList();
  }
}
