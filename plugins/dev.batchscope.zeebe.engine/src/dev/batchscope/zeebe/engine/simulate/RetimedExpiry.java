package dev.batchscope.zeebe.engine.simulate;

import dev.batchscope.zeebe.model.command.Checker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;

/**
 * Message expiry at another interval. The log does not tie an expiry to its deadline cheaply, so
 * each run's messages are taken to have come due evenly since the run before.
 */
final class RetimedExpiry {

  /** An export shows a run as many writes, and so does a log whose checker has a batch limit. */
  private static final double LONGEST_RUN_MILLIS = 1000;

  private record Scheduled(double time, Due entry) {}

  private final Arrivals runs;
  private final StepSource steps;
  private final double interval;
  private final double loggedInterval;
  private final double origin;
  private final Queue<Scheduled> scheduled = new ArrayDeque<>();
  private double previousRun;

  RetimedExpiry(Plan plan, StepSource steps, double interval) {
    this.steps = steps;
    this.interval = interval;
    loggedInterval = plan.loggedTtlInterval();
    runs =
        new Arrivals(
            plan, steps.recorded, checker -> checker.equals(Optional.of(Checker.MESSAGE_EXPIRY)));
    origin = (double) plan.log.records().time(0);
    previousRun = origin;
  }

  /** When the next scan finds something; infinite after the last. */
  double time() {
    while (scheduled.isEmpty() && runs.time() < Double.POSITIVE_INFINITY) {
      double began = runs.time();
      List<Due> entries =
          Due.in(runs.itemsOf(runs.takeUntil(began + LONGEST_RUN_MILLIS)), steps, began);
      double span = Math.min(loggedInterval, began - previousRun);
      for (int number = 0; number < entries.size(); number++) {
        double dueAt = began - span + span * (number + 1) / entries.size();
        scheduled.add(
            new Scheduled(
                origin + Math.ceil((dueAt - origin) / interval) * interval, entries.get(number)));
      }
      previousRun = began;
    }
    return scheduled.isEmpty() ? Double.POSITIVE_INFINITY : scheduled.element().time();
  }

  List<Due> take() {
    List<Due> entries = new ArrayList<>();
    for (double scan = time(); time() <= scan; ) {
      entries.add(scheduled.remove().entry().at(scan));
    }
    return entries;
  }
}
