package dev.batchscope.ui.model;

import dev.batchscope.core.browse.Excerpt;
import dev.batchscope.core.browse.Range;
import dev.batchscope.core.model.Log;
import dev.batchscope.ui.support.Signal;
import java.util.List;
import java.util.Optional;

/** The logs and the time range that the views follow. Use it on the UI thread only. */
public final class Scope {
  /** Another case, limit, log or range. */
  public final Signal changed = new Signal();

  private List<Log> counted = List.of();
  private Choice choice = Choice.ALL;

  /** One log, or else all that count, within a range. */
  public record Choice(Optional<Log> log, Range times) {
    public static final Choice ALL = new Choice(Optional.empty(), Range.ALL);
  }

  public Choice choice() {
    return choice;
  }

  public Range times() {
    return choice.times();
  }

  public Excerpt excerpt() {
    return new Excerpt(choice.log().map(List::of).orElse(counted), times());
  }

  public void choose(Choice next) {
    if (!choice.equals(next)) {
      choice = next;
      changed.fire();
    }
  }

  public void show(Optional<Log> log) {
    choose(new Choice(log, times()));
  }

  public void select(Range range) {
    choose(new Choice(choice.log(), range));
  }

  /** Widens the choice to a log. A further copy of a log can only be shown alone. */
  public void include(Log log) {
    if (!excerpt().logs().contains(log)) {
      show(Optional.of(log).filter(one -> !counted.contains(one)));
    }
  }

  /** Starts anew with the logs of another case. */
  void offer(List<Log> logs) {
    counted = logs;
    choice = Choice.ALL;
  }
}
