package dev.batchscope.replay.lab;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.result.Criterion;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.service.Extensions;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import dev.batchscope.replay.Run;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Finds for each finding the smallest change that resolves it, by replaying the case's own logs.
 */
public record Prover(Extensions extensions, Case opened, Options options) {

  /**
   * The analysis with a fix for each wanted finding and for its causes, or the reason why there is
   * none.
   */
  public Result prove(Result analysis, Predicate<Finding> wanted, Progress progress) {
    Set<String> refs = withCauses(analysis, wanted);
    Map<String, Finding> done = new LinkedHashMap<>();
    // Each cause is listed before its symptoms.
    for (Finding finding : analysis.findings()) {
      int before = (int) done.keySet().stream().filter(refs::contains).count();
      Runnable showProgress =
          () -> {
            progress.beginSteps("Proving " + finding.id(), refs.size());
            progress.advance(before);
          };
      List<Fix> ofCauses =
          finding.causes().likely().stream()
              .map(done::get)
              .filter(Objects::nonNull)
              .flatMap(cause -> cause.fix().stream())
              .filter(Fix::resolves)
              .toList();
      done.put(
          finding.ref(),
          refs.contains(finding.ref())
              ? prove(finding, ofCauses, progress, showProgress)
              : finding);
    }
    return analysis.withFindings(List.copyOf(done.values()));
  }

  private static Set<String> withCauses(Result analysis, Predicate<Finding> wanted) {
    Set<String> refs = new HashSet<>();
    List<Finding> symptomsFirst = new ArrayList<>(analysis.findings());
    Collections.reverse(symptomsFirst);
    for (Finding finding : symptomsFirst) {
      if (wanted.test(finding) || refs.contains(finding.ref())) {
        refs.add(finding.ref());
        refs.addAll(finding.causes().likely());
      }
    }
    return refs;
  }

  private Finding prove(
      Finding finding, List<Fix> ofCauses, Progress progress, Runnable showProgress) {
    if (finding.proof() instanceof Proof.Unprovable unprovable) {
      return finding.withProof(new Proof.Unproven(unprovable.reason()), finding.remedy());
    }
    if (!(finding.proof() instanceof Criterion criterion)) {
      return finding;
    }
    List<Ladder> own = criterion.changes().stream().map(Ladder::new).toList();
    Run.Interest interest =
        Run.Interest.in(
            own.stream()
                .flatMap(ladder -> IntStream.range(0, ladder.steps()).mapToObj(ladder::step)),
            criterion.focus().isEmpty() ? finding.ref() : criterion.focus());
    var lab =
        new Lab(
            extensions,
            opened,
            options,
            criterion.log().isEmpty() ? Lab.Scope.ALL : Lab.Scope.of(opened.log(criterion.log())));
    Proof proof =
        Failure.guard(
            () -> {
              try (Replays replays =
                  lab.open(interest.compared().texts().keySet(), interest, progress)) {
                showProgress.run();
                return new FixSearch(replays, criterion).find(ofCauses, own);
              }
            },
            failure -> new Proof.Unproven("The logs could not be replayed. " + failure.cause()));
    return finding.withProof(
        proof,
        proof instanceof Fix fix ? remedyAgreeingWith(fix, criterion, finding) : finding.remedy());
  }

  /**
   * A remedy gives way where it names another value than the replay found, or promises more than it
   * showed.
   */
  private static String remedyAgreeingWith(Fix fix, Criterion criterion, Finding finding) {
    boolean contradicts =
        criterion.advised().stream()
            .anyMatch(
                advised ->
                    !fix.design().settings().contains(advised)
                        && !fix.settings().get(advised.split("=", 2)[0]).isNil());
    return (contradicts ? fix.advice() : finding.remedy())
        + (fix.resolves() ? "" : " In the replay this helps, but it is not enough by itself.");
  }
}
