package dev.batchscope.core.input;

import static java.util.Objects.requireNonNull;

import dev.batchscope.core.index.Index;
import dev.batchscope.core.model.Batches;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Mismatch;
import dev.batchscope.core.model.Records;
import dev.batchscope.core.model.Replica;
import dev.batchscope.core.model.Stretch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Decides which logs are copies of one another, for every command. Copies have one system and
 * lineage, and the same records wherever both have a position.
 */
final class Replicas {
  /** A leader that is cut off steps down within seconds, so what it wrote in vain is short. */
  private static final long MAX_STALE_MILLIS = 60_000;

  /** What became of some logs. {@code joined} are the logs that were made from copies. */
  record Outcome(List<Replica> replicas, List<Log> joined, List<Mismatch> mismatches) {
    Outcome() {
      this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }
  }

  private final List<Format> formats;
  private final Intake intake;

  /** A format may ask before all logs are there, and a join must not be made twice. */
  private final Map<List<Log>, Outcome> settled = new HashMap<>();

  Replicas(List<Format> formats, Intake intake) {
    this.formats = formats;
    this.intake = intake;
  }

  Outcome among(List<Log> logs) {
    Map<String, List<Log>> byLineage =
        logs.stream()
            .filter(log -> log.index().rows(Records.LAYOUT) > 0)
            .collect(
                Collectors.groupingBy(
                    log -> log.system() + " " + log.lineage(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    Set<List<Log>> current = Set.copyOf(byLineage.values());
    settled.keySet().stream()
        .filter(earlier -> !current.contains(earlier))
        .toList()
        .forEach(outdated -> requireNonNull(settled.remove(outdated)).joined().forEach(Log::close));
    Set<String> names = logs.stream().map(Log::name).collect(Collectors.toCollection(HashSet::new));
    settled.values().forEach(known -> known.joined().forEach(log -> names.add(log.name())));
    var all = new Outcome();
    for (List<Log> namesakes : byLineage.values()) {
      if (namesakes.size() > 1) {
        Outcome one = settled.computeIfAbsent(namesakes, unused -> settle(namesakes, names));
        all.replicas().addAll(one.replicas());
        all.joined().addAll(one.joined());
        all.mismatches().addAll(one.mismatches());
      }
    }
    return all;
  }

  /** Closes the logs that it has made. */
  void discard() {
    settled.values().forEach(outcome -> outcome.joined().forEach(Log::close));
  }

  private Outcome settle(List<Log> namesakes, Set<String> names) {
    var outcome = new Outcome();
    List<List<Stretch>> sets = new ArrayList<>();
    Map<Log, Integer> order = new HashMap<>();
    namesakes.forEach(log -> order.put(log, order.size()));
    for (Stretch log :
        namesakes.stream()
            .map(Stretch::whole)
            .sorted(Comparator.comparingLong(Stretch::from))
            .toList()) {
      List<Mismatch> met = new ArrayList<>();
      if (sets.stream().noneMatch(set -> admits(set, log, met))) {
        sets.add(new ArrayList<>(List.of(log)));
        met.stream().findFirst().ifPresent(outcome.mismatches()::add);
      } else {
        met.stream().filter(Mismatch::stale).forEach(outcome.mismatches()::add);
      }
    }
    for (List<Stretch> set : sets) {
      if (set.size() > 1) {
        set.sort(
            Comparator.comparing((Stretch copy) -> !copy.log().sizesExact())
                .thenComparingLong(copy -> -copy.log().records().count())
                .thenComparingInt(copy -> order.getOrDefault(copy.log(), 0)));
        count(set, names, outcome);
      }
    }
    return outcome;
  }

  /**
   * Adds a log to a set if it is a copy. The logs come by their first positions, so the copy that
   * reaches furthest nearly always decides, and the others are asked only where that one has a gap.
   */
  private boolean admits(List<Stretch> set, Stretch log, List<Mismatch> met) {
    set.sort(Comparator.comparingLong(copy -> -copy.to()));
    Optional<Stretch> rival =
        set.stream()
            .takeWhile(copy -> copy.to() >= log.from())
            .filter(copy -> Overlap.mayExist(copy.log(), log.log()))
            .findFirst();
    if (rival.isEmpty()) {
      return false;
    }
    Log other = rival.get().log();
    long[] figures =
        remembered(
            "overlap",
            List.of(rival.get(), log),
            () -> {
              Overlap found = Overlap.of(other, log.log(), intake.progress());
              return LongStream.of(found.equal(), found.differing(), found.firstDifference());
            });
    long first = figures[2];
    if (first < 0) {
      set.add(log);
      return true;
    }
    boolean ownStale = isStale(log.log(), other, first);
    boolean stale = ownStale || isStale(other, log.log(), first);
    met.add(
        stale && !ownStale
            ? new Mismatch(other, log.log(), figures[0], figures[1], first, true)
            : new Mismatch(log.log(), other, figures[0], figures[1], first, stale));
    if (stale) {
      set.add(log);
      set.replaceAll(
          copy ->
              isStale(copy.log(), ownStale ? other : log.log(), first)
                  ? copy.upTo(first - 1)
                  : copy);
    }
    return stale;
  }

  /**
   * Whether a log ends, from a position on, in a few writes of an earlier leader than the other's.
   */
  private static boolean isStale(Log log, Log other, long position) {
    Records own = log.records();
    long row = own.rowOf(position);
    long twin = other.records().rowOf(position);
    if (row < 0 || twin < 0 || !log.sizesExact() || !other.sizesExact()) {
      return false;
    }
    Batches batches = log.batches();
    Batches theirs = other.batches();
    return batches.epoch(batches.count() - 1) < theirs.epoch(theirs.ofRow(twin))
        && own.time(own.count() - 1) - own.time(row) <= MAX_STALE_MILLIS;
  }

  private void count(List<Stretch> set, Set<String> names, Outcome outcome) {
    List<Log> logs = set.stream().map(Stretch::log).toList();
    long[] cuts =
        remembered(
            "cover",
            set,
            () ->
                Cover.of(set, intake.progress()).stream()
                    .flatMapToLong(
                        one -> LongStream.of(logs.indexOf(one.log()), one.from(), one.to())));
    List<Stretch> stretches =
        IntStream.range(0, cuts.length / 3)
            .mapToObj(
                at -> new Stretch(logs.get((int) cuts[3 * at]), cuts[3 * at + 1], cuts[3 * at + 2]))
            .toList();
    Stretch first = stretches.get(0);
    if (first.equals(Stretch.whole(first.log())) && stretches.size() == 1) {
      logs.stream()
          .filter(log -> !log.equals(first.log()))
          .forEach(log -> outcome.replicas().add(new Replica(log, first.log(), false)));
      return;
    }
    String name = joinedName(logs, names);
    // Where no format can join them, every copy counts: to count a record twice is better than
    // never.
    formats.stream()
        .map(format -> intake.guard(format, () -> format.join(name, stretches, intake)))
        .filter(Optional::isPresent)
        .map(Optional::get)
        .findFirst()
        .ifPresent(
            joined -> {
              outcome.joined().add(joined);
              logs.forEach(log -> outcome.replicas().add(new Replica(log, joined, true)));
            });
  }

  /** The last steps that the copies' names share, such as {@code partition-1}. */
  private static String joinedName(List<Log> logs, Set<String> names) {
    String name = logs.get(0).name();
    return IntStream.range(0, name.length())
        .filter(at -> at == 0 || name.charAt(at - 1) == '/')
        .mapToObj(name::substring)
        .filter(end -> logs.stream().allMatch(log -> ("/" + log.name()).endsWith("/" + end)))
        .limit(1)
        .filter(names::add)
        .findFirst()
        .orElse(name + " (all copies)");
  }

  /** A comparison reads every row, which a repeated opening must not do again. */
  private long[] remembered(String question, List<Stretch> logs, Supplier<LongStream> answer) {
    try (Index kept =
        intake
            .cache()
            .index(
                question + Stretch.identityOf(logs),
                logs.get(0).log().index(),
                index -> {
                  intake.progress().begin("Comparing the copies of " + logs.get(0).log().name());
                  index.note(question, answer.get().mapToObj(Long::toString).toList());
                })) {
      return kept.note(question).stream().mapToLong(Long::parseLong).toArray();
    }
  }
}
