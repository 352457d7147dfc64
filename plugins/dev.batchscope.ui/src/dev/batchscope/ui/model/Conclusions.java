package dev.batchscope.ui.model;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.replay.lab.Prover;
import dev.batchscope.replay.lab.WhatIfComparison;
import dev.batchscope.ui.support.Signal;
import dev.batchscope.ui.support.Tasks;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the engineer has found out about the open case: proofs, ticked designs, and the findings for
 * the reply. Use it on the UI thread only.
 */
public final class Conclusions {
  public final Signal changed = new Signal();

  private final OpenCase model;
  private final Tasks tasks;
  private final Map<String, Finding> proven = new HashMap<>();
  private final Set<String> proving = new HashSet<>();
  private Optional<WhatIfComparison> designs = Optional.empty();
  private Optional<Set<String>> forReply = Optional.empty();

  public Conclusions(OpenCase model, Tasks tasks) {
    this.model = model;
    this.tasks = tasks;
    model.changed.add(
        () -> {
          tasks.cancel(this);
          proven.clear();
          proving.clear();
          designs = Optional.empty();
          forReply = Optional.empty();
        });
  }

  /** The finding with its proof, once it has one. */
  public Finding of(Finding finding) {
    return proven.getOrDefault(finding.ref(), finding);
  }

  public boolean isProving(Finding finding) {
    return proving.contains(finding.ref());
  }

  /** The analysis with the proofs that have been made. */
  public Result result(Analyzed analyzed) {
    return proven.isEmpty()
        ? analyzed.result()
        : analyzed
            .result()
            .withFindings(analyzed.result().findings().stream().map(this::of).toList());
  }

  /** Proves those that have no proof yet, together with those that are still under way. */
  public void prove(Collection<Finding> findings) {
    if (!proving.addAll(
        findings.stream().map(Finding::ref).filter(ref -> !proven.containsKey(ref)).toList())) {
      return;
    }
    Analyzed analyzed = model.current().orElseThrow();
    Set<String> wanted = Set.copyOf(proving);
    Result before = result(analyzed);
    tasks.run(
        this,
        progress ->
            new Prover(model.services().extensions(), analyzed.opened(), analyzed.options())
                .prove(before, finding -> wanted.contains(finding.ref()), progress),
        result -> {
          result.findings().stream()
              .filter(finding -> finding.proof().isSettled())
              .forEach(finding -> proven.put(finding.ref(), finding));
          proving.clear();
          changed.fire();
        },
        reason -> {
          proving.clear();
          model.report("Not proven: " + reason);
          changed.fire();
        });
    changed.fire();
  }

  /** The lab's last comparison, with its ticked runs. */
  public Optional<WhatIfComparison> designs() {
    return designs;
  }

  public void setDesigns(Optional<WhatIfComparison> ticked) {
    if (ticked.isPresent() || designs.isPresent()) {
      designs = ticked;
      changed.fire();
    }
  }

  /** Until the engineer chooses, the reply has the first finding. */
  public List<Finding> forReply(Analyzed analyzed) {
    Stream<Finding> all = analyzed.result().findings().stream();
    return forReply
        .map(refs -> all.filter(finding -> refs.contains(finding.ref())))
        .orElseGet(() -> all.limit(1))
        .map(this::of)
        .toList();
  }

  public void setForReply(Set<String> refs) {
    forReply = Optional.of(refs);
  }

  public void addToReply(Finding finding) {
    setForReply(
        Stream.concat(forReply.stream().flatMap(Set::stream), Stream.of(finding.ref()))
            .collect(toSet()));
    changed.fire();
  }
}
