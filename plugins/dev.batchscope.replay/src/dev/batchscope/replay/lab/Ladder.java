package dev.batchscope.replay.lab;

import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A change whose values run from the smallest to the largest. */
record Ladder(List<String> assignments) {
  /** A step, with what came of it. */
  record Found(Arguments change, Outcome outcome) {}

  int steps() {
    return assignments.stream()
        .mapToInt(assignment -> assignment.split(",", -1).length)
        .max()
        .orElse(1);
  }

  Arguments step(int number) {
    Arguments change = Arguments.NONE;
    for (String assignment : assignments) {
      String[] sides = assignment.split("=", 2);
      String[] values = sides[1].split(",", -1);
      change = change.with(sides[0], values[Math.min(number, values.length - 1)]);
    }
    return change;
  }

  /** Bisects for the first step that has an outcome. Every later step is taken to have one too. */
  Optional<Found> smallest(Function<Arguments, Optional<Outcome>> attempt) {
    int failing = -1;
    int meeting = steps() - 1;
    Optional<Outcome> best = attempt.apply(step(meeting));
    while (best.isPresent() && meeting - failing > 1) {
      int middle = (failing + meeting) / 2;
      Optional<Outcome> outcome = attempt.apply(step(middle));
      if (outcome.isPresent()) {
        best = outcome;
        meeting = middle;
      } else {
        failing = middle;
      }
    }
    Arguments change = step(meeting);
    return best.map(outcome -> new Found(change, outcome));
  }
}
