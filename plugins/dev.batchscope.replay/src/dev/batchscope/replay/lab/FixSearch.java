package dev.batchscope.replay.lab;

import dev.batchscope.core.model.FieldsBuilder;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.Setting;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Tries the changes of one criterion, with those first that a customer can make today. */
final class FixSearch {
  /** A change that does not resolve the finding is still told if it leaves at most this share. */
  private static final double PARTIAL_SHARE = 0.75;

  private final Replays replays;
  private final Criterion criterion;
  private final Map<Arguments, Outcome> outcomes = new HashMap<>();
  private final Outcome baseline;
  private final TimeFit fit;
  private final List<Criterion.Bound> usable;
  private final List<Criterion.Bound> missed;

  FixSearch(Replays replays, Criterion criterion) {
    this.replays = replays;
    this.criterion = criterion;
    baseline = outcomeOf(Arguments.NONE);
    fit =
        criterion.bounds().stream().anyMatch(bound -> bound.metric().restsOnCosts())
            ? TimeFit.of(replays.observe(tally -> {}), baseline)
            : new TimeFit(TimeFit.Verdict.ASSUMED, 1, "");
    usable =
        criterion.bounds().stream()
            .filter(
                bound -> !bound.metric().restsOnCosts() || fit.verdict() != TimeFit.Verdict.POOR)
            .toList();
    missed = usable.stream().filter(bound -> figureOf(bound, baseline) >= bound.below()).toList();
  }

  /** A fix of a cause comes first, so that one change serves it and its symptoms. */
  Proof find(List<Fix> ofCauses, List<Ladder> own) {
    if (missed.isEmpty()) {
      return new Proof.Unproven(
          usable.size() < criterion.bounds().size()
              ? "The model of time fits these logs poorly, because "
                  + fit.reason()
                  + ". So no replay can prove a change."
              : "A replay with nothing changed does not show this fault, so none can prove a change.");
    }
    for (Fix ofCause : ofCauses) {
      Arguments change = new Ladder(ofCause.design().settings()).step(0);
      if (isPossible(change) && meets(usable, change)) {
        return fixOf(
            change,
            new Prescription(
                Setting.Standing.valueOf(ofCause.kind().toUpperCase(Locale.ROOT)),
                ofCause.advice(),
                ofCause.configuration()));
      }
    }
    List<Ladder> ladders =
        own.stream()
            .filter(ladder -> isPossible(ladder.step(0)))
            .sorted(Comparator.comparing(this::distanceOf))
            .toList();
    for (Ladder ladder : ladders) {
      // The first step is mostly the remedy's own, which spares the search.
      Optional<Arguments> change =
          meets(missed, ladder.step(0))
              ? Optional.of(ladder.step(0))
              : ladder
                  .smallest(
                      step -> Optional.of(outcomeOf(step)).filter(unused -> meets(missed, step)))
                  .map(Ladder.Found::change);
      if (change.isPresent() && meets(usable, change.get())) {
        return fixOf(change.get(), replays.prescribe(change.get()));
      }
    }
    return partial(ladders);
  }

  private Proof partial(List<Ladder> ladders) {
    List<Criterion.Bound> kept = usable.stream().filter(bound -> !missed.contains(bound)).toList();
    Optional<String> doubt =
        outcomes.values().stream()
            .flatMap(outcome -> outcome.doubts().stream())
            .sorted()
            .findFirst();
    return ladders.stream()
        .map(ladder -> ladder.step(ladder.steps() - 1))
        .filter(
            change ->
                meets(kept, change)
                    && figureOf(missed.get(0), outcomeOf(change))
                        <= PARTIAL_SHARE * figureOf(missed.get(0), baseline))
        .findFirst()
        .<Proof>map(change -> fixOf(change, replays.prescribe(change)))
        .orElseGet(
            () ->
                new Proof.Unproven(
                    doubt.orElse(
                        "No change that was replayed lowers "
                            + missed.get(0).metric().label()
                            + " enough, and without harm elsewhere.")));
  }

  private boolean isPossible(Arguments change) {
    return change.texts().keySet().stream().allMatch(replays.settings::has)
        && replays.allows(change);
  }

  /** A setting and a change in the application are equally near. */
  private Setting.Standing distanceOf(Ladder ladder) {
    return Collections.max(
        List.of(Setting.Standing.APPLICATION, replays.prescribe(ladder.step(0)).standing()));
  }

  private Outcome outcomeOf(Arguments change) {
    return outcomes.computeIfAbsent(
        change, unused -> replays.attempt(change, strain -> false).orElseThrow());
  }

  private static double figureOf(Criterion.Bound bound, Outcome outcome) {
    return outcome.extra(bound.metric().code()).orElse(0);
  }

  /** A time must keep its bound even at the far end of its range. */
  private boolean meets(List<Criterion.Bound> bounds, Arguments change) {
    Outcome outcome = outcomeOf(change);
    return outcome.doubts().isEmpty()
        && outcome.overLimit() <= baseline.overLimit()
        && bounds.stream()
            .allMatch(
                bound ->
                    figureOf(bound, outcome) * (bound.metric().restsOnCosts() ? fit.factor() : 1)
                        < bound.below());
  }

  private Fix fixOf(Arguments change, Prescription prescription) {
    var variant = new Variant("", change, List.of());
    List<String> assignments = variant.toDesign().assignments();
    FieldsBuilder settings = Value.fields();
    for (String name : change.texts().keySet()) {
      // A time keeps its unit, so that every value can be given back as it is.
      Value value = replays.settings.valueOf(name, variant.valueOf(name));
      settings.put(
          name, value instanceof Value.Decimal ? new Value.Text(variant.valueOf(name)) : value);
    }
    Outcome outcome = outcomeOf(change);
    Criterion.Bound shown = missed.get(0);
    return new Fix(
        prescription.standing().label(),
        new Finding.WhatIf(criterion.log(), assignments),
        settings.build(),
        shown.metric(),
        figureOf(shown, baseline),
        figureOf(shown, outcome),
        meets(usable, change),
        !(criterion.isExact() && criterion.advised().equals(assignments)),
        prescription.advice(),
        prescription.configuration(),
        outcome.notModelled());
  }
}
