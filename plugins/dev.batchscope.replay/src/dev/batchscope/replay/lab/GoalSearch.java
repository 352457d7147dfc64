package dev.batchscope.replay.lab;

import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.lab.Ladder.Found;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the smallest setting, upgrade and proposal that meet some goals. */
record GoalSearch(Replays replays, List<Goal> goals, Outcome baseline, TimeFit fit) {

  List<Recommendation> find() {
    List<Ladder> ladders =
        replays.candidates(baseline).stream()
            .map(Ladder::new)
            .filter(ladder -> replays.allows(ladder.step(0)))
            .toList();
    List<Found> found =
        replays
            .each(
                "Looking for the smallest change",
                ladders.size(),
                number -> smallest(ladders.get(number)))
            .stream()
            .flatMap(Optional::stream)
            .sorted(
                Comparator.comparing((Found one) -> one.change().texts().size())
                    .thenComparing(Found::outcome, new Ranking(baseline, fit).order()))
            .toList();
    return Stream.of(Setting.Standing.SETTING, Setting.Standing.UPGRADE, Setting.Standing.PROPOSAL)
        .map(
            standing ->
                found.stream()
                    .filter(one -> weakest(one).standing() == standing)
                    .findFirst()
                    .map(
                        one ->
                            new Recommendation(
                                standing,
                                new Variant("", one.change(), List.of()).change(),
                                Optional.of(one.outcome()),
                                weakest(one).basis()))
                    .orElse(
                        new Recommendation(standing, Recommendation.NONE, Optional.empty(), "")))
        .toList();
  }

  private Setting weakest(Found found) {
    return replays.settings.weakestOf(found.change()).orElseThrow();
  }

  /**
   * Bisects on the goals that the baseline misses, which a larger change only helps. A goal that
   * the baseline meets is the price, and the smallest change that works pays the least of it.
   */
  private Optional<Found> smallest(Ladder ladder) {
    List<Goal> missed = goals.stream().filter(goal -> !goal.isMetBy(baseline)).toList();
    return ladder
        .smallest(change -> attempt(change, missed))
        .filter(
            found ->
                Goal.areMet(goals, found.outcome())
                    && found.outcome().overLimit() <= baseline.overLimit());
  }

  private Optional<Outcome> attempt(Arguments change, List<Goal> wanted) {
    return replays
        .attempt(
            change,
            strain ->
                wanted.stream().anyMatch(goal -> goal.isOutOfReach(strain, Optional.of(baseline))))
        .filter(outcome -> Goal.areMet(wanted, outcome));
  }
}
