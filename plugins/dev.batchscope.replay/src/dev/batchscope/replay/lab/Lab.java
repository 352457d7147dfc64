package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Bytes;
import dev.batchscope.core.InputException;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.result.Anatomy;
import dev.batchscope.core.result.Table;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.CommonSettings;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Setting;
import dev.batchscope.replay.Simulator;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The what-ifs of a case: which logs are replayed, for what time, and by which simulators. */
public final class Lab {
  private static final int MAX_NAMED = 3;

  private final List<Simulator> simulators;
  private final Case opened;
  private final Options options;
  private final Scope scope;

  /**
   * What is replayed.
   *
   * @param log empty for every log with users' records
   * @param refusedPayload a file to add to the first log
   */
  public record Scope(Optional<Log> log, Span time, Optional<Path> refusedPayload) {
    public static final Scope ALL = new Scope(Optional.empty(), Run.ALWAYS, Optional.empty());

    public static Scope of(Log log) {
      return new Scope(Optional.of(log), Run.ALWAYS, Optional.empty());
    }
  }

  /** A log with the simulator of its system. */
  record Replayed(Simulator simulator, Log log) {}

  public Lab(Extensions extensions, Case opened, Options options, Scope scope) {
    simulators = extensions.all(Simulator.class);
    this.opened = opened;
    this.options = options;
    this.scope = scope;
  }

  /** Whether there is anything to replay. */
  public boolean isUsable() {
    return !settings().all().isEmpty();
  }

  public Settings settings() {
    return settingsOf(candidates());
  }

  /** The logs that can be replayed. */
  public List<Log> logs() {
    return opened.allLogs().stream()
        .filter(
            log ->
                log.records().count() > 0
                    && simulators.stream().anyMatch(simulator -> simulator.supports(log)))
        .toList();
  }

  public boolean takesRefusedPayload() {
    return takesRefusedPayload(subjects(Set.of()));
  }

  private static boolean takesRefusedPayload(List<Replayed> subjects) {
    return !subjects.isEmpty() && subjects.get(0).simulator().takesRefusedPayload();
  }

  public Table settingsTable() {
    return settings().table(nameOf(subjects(Set.of())));
  }

  public List<Simulator.Question> questions() {
    return simulators.stream()
        .flatMap(
            simulator ->
                simulator
                    .questions(
                        opened,
                        candidates().stream()
                            .filter(one -> one.simulator().equals(simulator))
                            .map(Replayed::log)
                            .toList())
                    .stream())
        .toList();
  }

  /**
   * The runs of an experiment. It throws when a setting is wrong or contradicts another, and
   * replays nothing.
   */
  public List<Variant> plan(Experiment experiment) {
    List<Replayed> subjects = subjects(experiment.settingNames());
    if (subjects.isEmpty() && !isUsable()) {
      throw new InputException(whyUnusable());
    }
    if (scope.refusedPayload().isPresent() && !takesRefusedPayload(subjects)) {
      throw new InputException(
          "A refused payload cannot be added to "
              + nameOf(subjects)
              + ", whose system logs what it refuses.");
    }
    List<Variant> variants =
        Variant.all(experiment.designs(), experiment.shared(), settingsOf(subjects));
    for (Variant variant : variants) {
      subjects.forEach(
          one ->
              one.simulator()
                  .check(
                      runOf(one.log(), true, Run.Interest.NONE, new Progress())
                          .with(variant.settings())));
    }
    return variants;
  }

  public WhatIfComparison run(Experiment experiment, Progress progress) {
    List<Variant> variants = plan(experiment);
    try (Replays replays =
        open(
            experiment.settingNames(),
            Run.Interest.in(variants.stream().map(Variant::settings), ""),
            progress)) {
      return new ExperimentRun(replays, experiment).compare(variants);
    }
  }

  /**
   * The batch that comes closest to a limit, under the baseline and under each of some runs. It
   * replays once for each.
   */
  public Anatomy offendingBatch(List<Trial> trials, Progress progress) {
    try (Replays replays =
        open(
            trials.stream()
                .flatMap(trial -> trial.variant().settings().texts().keySet().stream())
                .collect(toSet()),
            Run.Interest.in(trials.stream().map(trial -> trial.variant().settings()), ""),
            progress)) {
      return OffendingBatch.under(trials, replays);
    }
  }

  Replays open(Set<String> settingNames, Run.Interest interest, Progress progress) {
    List<Replayed> subjects = subjects(settingNames);
    List<Replays.Part> parts =
        IntStream.range(0, subjects.size())
            .mapToObj(
                number ->
                    new Replays.Part(
                        subjects.get(number).simulator(),
                        runOf(subjects.get(number).log(), number == 0, interest, progress)))
            .toList();
    return new Replays(opened, parts, simulators, settingsOf(subjects), nameOf(subjects), progress);
  }

  private Run runOf(Log log, boolean takesPayload, Run.Interest interest, Progress progress) {
    return new Run(
        opened,
        log,
        Arguments.NONE,
        options,
        progress,
        scope.time(),
        scope.refusedPayload().filter(unused -> takesPayload),
        interest);
  }

  private List<Replayed> candidates() {
    List<Replayed> all =
        scope.log().map(List::of).orElseGet(opened::logs).stream()
            .filter(log -> log.records().count() > 0)
            .flatMap(
                log ->
                    simulators.stream()
                        .filter(simulator -> simulator.supports(log))
                        .limit(1)
                        .map(simulator -> new Replayed(simulator, log)))
            .toList();
    return preferring(all, one -> !one.log().isInternal());
  }

  /**
   * The logs whose system has all these settings. One that was unpacked from another gives way to
   * it, or its bytes would count twice.
   */
  private List<Replayed> subjects(Set<String> settingNames) {
    return preferring(
        preferring(
            candidates(),
            one ->
                one.simulator().settings(one.log()).stream()
                    .map(Setting::name)
                    .toList()
                    .containsAll(settingNames)),
        one -> !one.log().isDerived());
  }

  private static List<Replayed> preferring(List<Replayed> all, Predicate<Replayed> wanted) {
    List<Replayed> some = all.stream().filter(wanted).toList();
    return some.isEmpty() ? all : some;
  }

  private Settings settingsOf(List<Replayed> subjects) {
    return Settings.of(
        Stream.concat(
            subjects.stream()
                .flatMap(
                    one ->
                        one.simulator().settings(one.log()).stream()
                            .map(
                                setting ->
                                    setting.parameter().equals(CommonSettings.LIMIT)
                                        ? setting.inForce(
                                            Bytes.setting(options.limitOf(one.log()).bytes()))
                                        : setting)),
            simulators.stream().flatMap(simulator -> simulator.dumpSettings(opened).stream())));
  }

  private static String nameOf(List<Replayed> subjects) {
    return subjects.isEmpty()
        ? "the dumps"
        : subjects.size() > MAX_NAMED
            ? Words.count(subjects.size(), "log")
            : Words.listed(subjects.stream().map(one -> one.log().name()).toList(), MAX_NAMED);
  }

  private String whyUnusable() {
    return scope
        .log()
        .or(() -> opened.logs().stream().findFirst())
        .map(
            log ->
                log.records().count() == 0
                    ? log.name() + " holds no record to replay."
                    : "There is no simulator for " + log.system() + " logs.")
        .orElse("The input holds no log to replay.");
  }
}
