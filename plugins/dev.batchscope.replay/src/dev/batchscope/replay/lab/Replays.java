package dev.batchscope.replay.lab;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.InputException;
import dev.batchscope.core.Parallel;
import dev.batchscope.core.Progress;
import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.LogTimes;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.service.Arguments;
import dev.batchscope.replay.Outcome;
import dev.batchscope.replay.Prescription;
import dev.batchscope.replay.Run;
import dev.batchscope.replay.Simulator;
import dev.batchscope.replay.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Some logs that are ready to be replayed, again and again. */
final class Replays implements AutoCloseable {
  /** A log's run with nothing changed, and its simulator. */
  record Part(Simulator simulator, Run run) {}

  /** Ends a run whose outcome no longer matters. */
  private static final class Hopeless extends RuntimeException {
    private static final long serialVersionUID = 1;

    Hopeless() {
      super(null, null, false, false);
    }
  }

  final Settings settings;
  final String name;
  final Progress progress;
  final List<Log> logs;

  /** What the logs cover of the chosen time. */
  final Span time;

  private final Case opened;
  private final List<Part> parts;
  private final List<Simulator> simulators;
  private final List<Simulator.Model> models = new ArrayList<>();

  Replays(
      Case opened,
      List<Part> parts,
      List<Simulator> simulators,
      Settings settings,
      String name,
      Progress progress) {
    this.opened = opened;
    this.parts = parts;
    this.simulators = simulators;
    this.settings = settings;
    this.name = name;
    this.progress = progress;
    logs = parts.stream().map(part -> part.run().log()).toList();
    time = timeOf(parts);
    progress.begin("Preparing " + name);
    try {
      parts.forEach(part -> models.add(part.simulator().model(part.run())));
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  private static Span timeOf(List<Part> parts) {
    Span all =
        parts.stream()
            .flatMap(part -> LogTimes.of(part.run().opened(), part.run().log()).span().stream())
            .reduce(Span::and)
            .orElse(Span.at(0));
    Span wanted = parts.isEmpty() ? Run.ALWAYS : parts.get(0).run().time();
    if (wanted.from() > all.to() || wanted.to() < all.from()) {
      throw new InputException(
          "The logs cover "
              + Words.time(all.from())
              + " to "
              + Words.time(all.to())
              + " UTC, and nothing of the chosen time.");
    }
    return new Span(Math.max(all.from(), wanted.from()), Math.min(all.to(), wanted.to()));
  }

  Optional<Run> first() {
    return parts.stream().findFirst().map(Part::run);
  }

  boolean limitsDiffer() {
    return parts.stream().mapToLong(part -> part.run().limitBytes()).distinct().count() > 1;
  }

  long records() {
    return logs.stream().mapToLong(log -> log.records().count()).sum();
  }

  Outcome observe(Consumer<Tally> setUp) {
    var tally = new Tally(logs, time);
    setUp.accept(tally);
    for (int number = 0; number < parts.size(); number++) {
      tally.turnTo(parts.get(number).run().asObserved());
      models.get(number).observe(tally);
    }
    simulators.forEach(simulator -> simulator.replayDumps(opened, Arguments.NONE, tally));
    return tally.toOutcome();
  }

  Outcome replay(Arguments changes, Consumer<Tally> setUp) {
    var tally = new Tally(logs, time);
    setUp.accept(tally);
    for (Simulator simulator : simulators) {
      int[] own =
          IntStream.range(0, parts.size())
              .filter(number -> parts.get(number).simulator().equals(simulator))
              .toArray();
      if (own.length > 0) {
        simulator.replay(
            IntStream.of(own).mapToObj(models::get).toList(),
            IntStream.of(own).mapToObj(number -> parts.get(number).run().with(changes)).toList(),
            tally);
      }
      simulator.replayDumps(opened, changes, tally);
    }
    return tally.toOutcome();
  }

  /** Empty when the run was given up because it had gone too far wrong. */
  Optional<Outcome> attempt(Arguments changes, Predicate<Tally.Strain> isHopeless) {
    try {
      return Optional.of(
          replay(
              changes,
              tally ->
                  tally.watch(
                      () -> {
                        if (isHopeless.test(tally.strain())) {
                          throw new Hopeless();
                        }
                      })));
    } catch (Hopeless givenUp) {
      return Optional.empty();
    }
  }

  /** Does some pieces of work, side by side where the simulators allow it. */
  <T> List<T> each(String task, int count, IntFunction<T> work) {
    progress.beginSteps(task, count);
    IntFunction<T> counted =
        number -> {
          T done = work.apply(number);
          progress.advance(1);
          return done;
        };
    return models.stream().allMatch(Simulator.Model::isThreadSafe)
        ? Parallel.map(count, counted)
        : IntStream.range(0, count).mapToObj(counted).toList();
  }

  /** The changes that any log's simulator proposes and all logs can take. */
  List<List<String>> candidates(Outcome baseline) {
    return models.stream()
        .flatMap(model -> model.candidates(baseline).stream())
        .distinct()
        .filter(
            change ->
                change.stream()
                    .map(assignment -> assignment.split("=", 2)[0])
                    .allMatch(
                        setting -> settings.has(setting) && settings.named(setting).applies()))
        .toList();
  }

  /** In the words of the logs' system or, where it has none, in those of the settings. */
  Prescription prescribe(Arguments changes) {
    return parts.stream()
        .limit(1)
        .flatMap(part -> part.simulator().prescribe(part.run().with(changes)).stream())
        .findFirst()
        .orElseGet(
            () ->
                new Prescription(
                    settings.weakestOf(changes).orElseThrow().standing(),
                    changes.texts().entrySet().stream()
                        .map(
                            change ->
                                "The replay sets "
                                    + change.getKey()
                                    + " to "
                                    + change.getValue().get(0)
                                    + ". "
                                    + settings.named(change.getKey()).basis())
                        .collect(joining(" ")),
                    Optional.empty()));
  }

  /** Whether the simulators accept these settings together. */
  boolean allows(Arguments changes) {
    try {
      parts.forEach(part -> part.simulator().check(part.run().with(changes)));
      return true;
    } catch (InputException contradictory) {
      return false;
    }
  }

  @Override
  public void close() {
    models.forEach(Simulator.Model::close);
  }
}
