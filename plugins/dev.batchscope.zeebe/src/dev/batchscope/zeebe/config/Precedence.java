package dev.batchscope.zeebe.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.batchscope.zeebe.release.Changes;
import dev.batchscope.zeebe.release.KnownSetting;
import dev.batchscope.zeebe.release.Program;
import dev.batchscope.zeebe.release.Release;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Decides which statements a node goes by, as Spring Boot and the release would. */
final class Precedence {
  /**
   * What a node reports beats all. Then a unified key beats a legacy one, in whatever form that is
   * given. Among reported values the legacy key counts where both are listed.
   */
  private static final Comparator<Statement> STRONGEST_FIRST =
      Comparator.comparing((Statement one) -> one.form() != Form.EFFECTIVE)
          .thenComparing(
              one -> KnownSetting.isUnified(one.name()) == (one.form() == Form.EFFECTIVE))
          .thenComparing(Statement::form);

  private final Release release;
  private final Set<String> profiles;
  private final Map<Statement, Standing> standings = new LinkedHashMap<>();
  private final Set<Statement> winners = new LinkedHashSet<>();

  Precedence(List<Statement> statements, Release release) {
    this.release = release;
    profiles =
        statements.stream()
            .filter(one -> one.setting() == KnownSetting.PROFILES)
            .flatMap(one -> Stream.of(StringUtils.split(one.text(), ", ")))
            .collect(toSet());
    statements.forEach(one -> standings.put(one, aloneOf(one)));
    statements.stream()
        .filter(
            one ->
                standings.get(one) == Standing.IN_FORCE
                    || standings.get(one) == Standing.UNRESOLVED)
        .collect(groupingBy(Statement::rivalry, LinkedHashMap::new, toList()))
        .values()
        .forEach(this::decide);
  }

  Map<Statement, Standing> standings() {
    return standings;
  }

  /** For each setting, the statement that each node goes by. */
  List<Statement> winners() {
    return List.copyOf(winners);
  }

  private Standing aloneOf(Statement one) {
    Program reader = one.setting().reader();
    if (one.key().isMiss() || one.form() == Form.STRAY) {
      return Standing.MISPLACED;
    }
    if (one.program() == Program.OTHER
        || (one.program() != Program.UNKNOWN
            && reader != Program.UNKNOWN
            && reader != one.program())) {
      return Standing.OTHER_PROGRAM;
    }
    if (!one.profile().isEmpty() && !isActive(one.profile())) {
      return Standing.PROFILE;
    }
    // It is not known which unified keys the patches of their first line read, so all count there.
    if (one.form() != Form.EFFECTIVE
        && !one.name().startsWith("spring.")
        && release.lacks(
            KnownSetting.isUnified(one.name()) ? Changes.UNIFIED_KEYS : one.key().since())
        && release.orAssumed().atLeast(1, 0)) {
      return Standing.RELEASE;
    }
    if (one.isUnresolved()) {
      return Standing.UNRESOLVED;
    }
    boolean isNoLimit = one.setting().isSizeLimit() && one.number().equals(OptionalLong.of(0));
    return one.setting().form().accepts(one.text()) && !isNoLimit
        ? Standing.IN_FORCE
        : Standing.INVALID;
  }

  /** The start scripts choose the last two by themselves. */
  private boolean isActive(String condition) {
    Predicate<String> isOn =
        name ->
            profiles.contains(name)
                || (name.equals("default") && profiles.isEmpty())
                || name.equals("broker")
                || name.equals("gateway");
    return Stream.of(StringUtils.split(condition, ",|"))
        .anyMatch(
            choice ->
                Stream.of(StringUtils.split(choice, "&() "))
                    .allMatch(
                        name ->
                            name.startsWith("!")
                                ? !isOn.test(name.substring(1))
                                : isOn.test(name)));
  }

  private void decide(List<Statement> rivals) {
    Map<String, List<Statement>> byNode =
        rivals.stream().collect(groupingBy(Statement::node, LinkedHashMap::new, toList()));
    List<Statement> shared = strongestOfEachFile(byNode.getOrDefault("", List.of()));
    Set<Statement> leading = new HashSet<>(shared);
    List<Statement> won = new ArrayList<>();
    byNode.forEach(
        (node, own) -> {
          if (!node.isEmpty() || byNode.size() == 1) {
            List<Statement> best = strongestOfEachFile(own);
            leading.addAll(best);
            // Nothing tells which of two equal files is the newer, and the lower value calls less
            // fine.
            won.add(
                Stream.concat(best.stream(), shared.stream())
                    .min(
                        STRONGEST_FIRST.thenComparingLong(
                            one -> one.number().orElse(Long.MAX_VALUE)))
                    .orElseThrow());
          }
        });
    winners.addAll(won);
    for (Statement one : rivals) {
      boolean counts =
          won.stream()
              .anyMatch(
                  winner ->
                      winner.equals(one)
                          || (winner.hasValueOf(one)
                              && (one.node().isEmpty()
                                  || one.node().equals(winner.node())
                                  || winner.node().isEmpty())));
      if (!counts) {
        standings.put(one, leading.contains(one) ? Standing.OUTRANKED : Standing.OVERRIDDEN);
      }
    }
  }

  /** Of equals within a file, the later counts. */
  private static List<Statement> strongestOfEachFile(List<Statement> statements) {
    return List.copyOf(
        statements.stream()
            .collect(
                toMap(
                    Statement::file,
                    one -> one,
                    (earlier, later) ->
                        STRONGEST_FIRST.compare(earlier, later) < 0 ? earlier : later,
                    LinkedHashMap::new))
            .values());
  }
}
