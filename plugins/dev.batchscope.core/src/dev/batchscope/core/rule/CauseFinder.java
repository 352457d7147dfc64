package dev.batchscope.core.rule;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Severity;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Ties findings to their causes. One is a cause of another when its rule explains the other's id
 * and their subjects agree on the declared kind. It is likely when it began no later, and possible
 * when a time is not known. What a general rule states is only another view of its cause, so there
 * the times do not matter.
 */
public final class CauseFinder {
  private final List<RuleInfo<?>> rules;

  public CauseFinder(List<RuleInfo<?>> rules) {
    this.rules = rules;
  }

  /** The same findings with their causes. They must have their refs. */
  public List<Finding> link(List<Finding> findings) {
    Map<String, List<Claim>> claims = new HashMap<>();
    for (RuleInfo<?> rule : rules) {
      // A plugin may close a circle of rules, in which nothing could be listed first.
      for (RuleInfo.Symptom symptom :
          rule.explains().stream().filter(one -> !leadsTo(one.id(), rule.id())).toList()) {
        findings.stream()
            .filter(rule::raised)
            .forEach(
                cause ->
                    claims
                        .computeIfAbsent(symptom.id(), unused -> new ArrayList<>())
                        .add(
                            new Claim(
                                cause,
                                symptom.kind(),
                                symptom.isTimed() || cause.severity() == Severity.INFO)));
      }
    }
    return findings.stream()
        .map(
            finding ->
                finding.withCauses(causesOf(finding, claims.getOrDefault(finding.id(), List.of()))))
        .toList();
  }

  /** Whether the two ids are one, or the first explains the second through any number of rules. */
  public boolean leadsTo(String from, String to) {
    Set<String> reached = new HashSet<>();
    Deque<String> open = new ArrayDeque<>(List.of(from));
    while (!open.isEmpty()) {
      String id = open.remove();
      if (reached.add(id)) {
        rules.stream()
            .filter(rule -> rule.id().equals(id))
            .forEach(rule -> rule.explains().forEach(symptom -> open.add(symptom.id())));
      }
    }
    return reached.contains(to);
  }

  private record Claim(Finding cause, String kind, boolean isTimed) {
    boolean concerns(Finding symptom) {
      return cause.subjects().stream()
          .anyMatch(own -> symptom.subjects().stream().anyMatch(other -> own.agrees(other, kind)));
    }
  }

  private Finding.Causes causesOf(Finding symptom, List<Claim> claims) {
    boolean isGeneral = rules.stream().anyMatch(rule -> rule.isGeneral() && rule.raised(symptom));
    List<String> likely = new ArrayList<>();
    List<String> possible = new ArrayList<>();
    List<Claim> own = claims.stream().filter(claim -> claim.concerns(symptom)).toList();
    for (Finding cause : own.stream().map(Claim::cause).distinct().toList()) {
      if (isGeneral
          || own.stream()
              .anyMatch(claim -> !claim.isTimed() && claim.cause().ref().equals(cause.ref()))) {
        likely.add(cause.ref());
      } else if (cause.span().isEmpty() || symptom.span().isEmpty()) {
        possible.add(cause.ref());
      } else if (cause.span().get().from() <= symptom.span().get().from()) {
        likely.add(cause.ref());
      }
    }
    return new Finding.Causes(List.copyOf(likely), List.copyOf(possible));
  }
}
