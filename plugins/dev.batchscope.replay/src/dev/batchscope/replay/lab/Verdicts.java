package dev.batchscope.replay.lab;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.Words;
import dev.batchscope.replay.LimitUse;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Says in sentences how the runs of a comparison came out. */
public record Verdicts(WhatIfComparison comparison) {
  /** Beyond so many runs, the table speaks for them. */
  private static final int MAX_TOLD = 6;

  private static final List<Yardstick> TOLD =
      Yardstick.andTheApplication(
          Yardstick.WRITTEN,
          Yardstick.MESSAGES,
          Yardstick.WAIT,
          Yardstick.LATENESS,
          Yardstick.MEMORY,
          Yardstick.LARGEST_FITTING,
          Yardstick.STREAMS,
          Yardstick.REACH);

  public List<String> all() {
    List<String> sentences = new ArrayList<>(List.of(comparison.introduction()));
    List<Trial> trials = comparison.trials();
    trials.stream()
        .limit(trials.size() > MAX_TOLD + 1 ? 1 : trials.size())
        .map(this::describe)
        .forEach(sentences::add);
    sentences.addAll(conclusions());
    comparison.baseline().outcome().limits().stream()
        .filter(LimitUse::isDisproved)
        .findFirst()
        .ifPresent(
            limit ->
                sentences.add(
                    "An accepted batch proves that "
                        + limit.setting()
                        + " is above the assumed "
                        + Bytes.rounded(limit.limitBytes())
                        + ", so that limit counts only when you set it, with --limit or in a design."));
    comparison.fit().sentence().ifPresent(sentences::add);
    return sentences;
  }

  /** The answer: the best run, the smallest changes, and the forecast. */
  public List<String> conclusions() {
    return Stream.of(
            best().stream(),
            recommendation().stream(),
            comparison.forecast().map(Forecast::sentence).stream(),
            comparison.caveats().stream())
        .flatMap(some -> some)
        .toList();
  }

  /** The conclusions, and what a table of the outcomes would leave unexplained. */
  public List<String> brief() {
    return Stream.of(
            conclusions().stream(),
            comparison.runs().stream()
                .filter(
                    run -> run.variant().swept().isEmpty() && comparison.whyIdle(run).isPresent())
                .limit(2)
                .map(this::describe),
            comparison
                .fit()
                .sentence()
                .filter(unused -> comparison.fit().withholds(Yardstick.WAIT))
                .stream())
        .flatMap(some -> some)
        .toList();
  }

  /** {@code yes}, or how many batches are refused. */
  public static String fits(Outcome outcome) {
    return outcome.overLimit() == 0 ? "yes" : "no, " + Words.number(outcome.overLimit()) + " over";
  }

  private String describe(Trial trial) {
    return comparison
        .whyIdle(trial)
        .map(why -> trial.title() + " changes nothing. " + why)
        .orElseGet(
            () -> {
              String figures = figures(trial);
              return trial.title()
                  + (trial.outcome().batches() == 0
                      ? " has these figures."
                      : " " + limits(trial.outcome()) + ".")
                  + (figures.isEmpty()
                      ? trial.isBaseline()
                          ? ""
                          : " Its other figures are about those of the baseline."
                      : " " + figures + ".");
            });
  }

  private static String limits(Outcome outcome) {
    Optional<LimitUse> tightest = outcome.tightest();
    if (outcome.overLimit() == 0 || tightest.isEmpty()) {
      return "fits";
    }
    LimitUse limit = tightest.get();
    return "has "
        + Words.count(outcome.overLimit(), "batch")
        + " over a limit, the largest at "
        + Words.percent(limit.share())
        + " of "
        + limit.setting()
        + " ("
        + limit.place()
        + ")";
  }

  /** All of the baseline's figures, and those of a run that differ from them. */
  private String figures(Trial trial) {
    TimeFit fit = comparison.fit();
    List<String> told = new ArrayList<>();
    for (Yardstick yardstick : TOLD) {
      OptionalDouble own = fit.figure(yardstick, trial.outcome());
      OptionalDouble before = fit.figure(yardstick, comparison.baseline().outcome());
      String change =
          own.isEmpty() || before.isEmpty() || trial.isBaseline()
              ? ""
              : yardstick.change(own.getAsDouble(), before.getAsDouble());
      if (own.isPresent() && !change.equals("same")) {
        told.add(
            yardstick.label()
                + ": "
                + fit.write(yardstick, own.getAsDouble())
                + (change.isEmpty() ? "" : ", " + change));
      }
    }
    return String.join(". ", told);
  }

  private Optional<String> best() {
    if (comparison.runs().stream()
        .allMatch(
            run ->
                run.standing()
                    .filter(standing -> standing != Setting.Standing.ASSUMPTION)
                    .isEmpty())) {
      return Optional.empty();
    }
    boolean wasMet = Goal.areMet(comparison.goals(), comparison.baseline().outcome());
    String goals = Goal.describe(comparison.goals());
    return Optional.of(
        comparison
            .best()
            .map(run -> praise(run, wasMet ? List.of() : List.of("it has " + goals)))
            .orElseGet(() -> wasMet ? "No run is better than the baseline." : missed(goals)));
  }

  /** A log can have two faults, and a run that mends the other one still deserves its word. */
  private String missed(String goals) {
    return "No run has "
        + goals
        + "."
        + comparison
            .bestApartFromGoals()
            .map(run -> " Apart from that, " + praise(run, List.of()))
            .orElse("");
  }

  private String praise(Trial run, List<String> first) {
    return run.title() + " is best: " + merits(run, first) + ".";
  }

  private String merits(Trial run, List<String> first) {
    List<String> gains = new ArrayList<>();
    List<String> prices = new ArrayList<>();
    for (Yardstick yardstick : TOLD) {
      OptionalDouble own = comparison.fit().figure(yardstick, run.outcome());
      OptionalDouble before = comparison.fit().figure(yardstick, comparison.baseline().outcome());
      if (own.isPresent()
          && before.isPresent()
          && Math.abs(Math.log(yardstick.ratio(own.getAsDouble(), before.getAsDouble()))) > 0.1) {
        String name =
            yardstick == Yardstick.WRITTEN
                ? "the bytes written"
                : "the " + yardstick.label().toLowerCase(Locale.ROOT);
        (own.getAsDouble() > before.getAsDouble() == yardstick.isBetterHigher() ? gains : prices)
            .add(
                name
                    + " from "
                    + yardstick.write(before.getAsDouble())
                    + " to "
                    + yardstick.write(own.getAsDouble()));
      }
    }
    List<String> merits =
        Stream.concat(
                first.stream(),
                gains.isEmpty() ? Stream.empty() : Stream.of("it takes " + inWords(gains)))
            .toList();
    return (merits.isEmpty() ? "it costs a little less" : String.join(", and ", merits))
        + (prices.isEmpty() ? "" : ". In return, it takes " + inWords(prices));
  }

  private static String inWords(List<String> items) {
    int last = items.size() - 1;
    return (last == 0 ? "" : String.join(", ", items.subList(0, last)) + " and ") + items.get(last);
  }

  private Optional<String> recommendation() {
    if (comparison.recommendations().isEmpty()) {
      return Optional.empty();
    }
    List<String> found =
        comparison.recommendations().stream()
            .filter(one -> one.outcome().isPresent())
            .map(one -> "the " + one.standing().label() + " " + one.change())
            .toList();
    String goals = Goal.describe(comparison.goals());
    return Optional.of(
        found.isEmpty()
            ? "No single change that Batchscope can replay gives " + goals + "."
            : "The smallest "
                + (found.size() == 1 ? "change that gives " : "changes that give ")
                + goals
                + (found.size() == 1 ? " is " : " are ")
                + String.join(", or ", found)
                + ".");
  }
}
