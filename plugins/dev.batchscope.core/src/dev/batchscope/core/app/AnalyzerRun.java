package dev.batchscope.core.app;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.Progress;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Log;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Check;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Ref;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.rule.MissingDataException;
import dev.batchscope.core.service.Analyzer;
import dev.batchscope.core.service.Failure;
import dev.batchscope.core.service.Options;
import dev.batchscope.core.service.TableAnalyzer;
import java.util.List;
import java.util.Set;

/** Runs a plain analyzer, and gives its findings the subjects and checks that a rule's have. */
final class AnalyzerRun {
  private AnalyzerRun() {}

  static Result of(Analyzer analyzer, Case opened, Options options, Progress progress) {
    return Failure.guard(
        () ->
            analyzer.appliesTo(opened)
                ? run(analyzer, opened, options, progress)
                : Result.builder().build(),
        failure ->
            Result.builder()
                .add(failure.ofCheck(analyzer.id()).about(Subject.ofInput(opened.title())).build())
                .add(check(analyzer.id(), Check.Outcome.FAILED))
                .build());
  }

  private static Result run(Analyzer analyzer, Case opened, Options options, Progress progress) {
    try {
      return completed(analyzer, analyzer.analyze(opened, options, progress), opened)
          .about(analyzer.topic());
    } catch (MissingDataException missing) {
      return Result.builder()
          .add(
              new Check(
                  analyzer.id(),
                  Subject.NONE,
                  "",
                  Check.Outcome.NOT_CHECKED,
                  List.of(String.valueOf(missing.getMessage()))))
          .build();
    }
  }

  private static Result completed(Analyzer analyzer, Result result, Case opened) {
    List<Finding> findings =
        result.findings().stream()
            .map(
                finding ->
                    finding.subjects().isEmpty()
                        ? finding.withSubjects(subjectsOf(finding, opened))
                        : finding)
            .toList();
    Result.Builder checked = Result.builder().addAll(result.withFindings(findings));
    if (!(analyzer instanceof TableAnalyzer)) {
      checked.add(check(analyzer.id(), Check.Outcome.PASSED));
    }
    findings.forEach(finding -> checked.add(check(finding.id(), Check.Outcome.RAISED)));
    return checked.build();
  }

  /** The logs that its evidence lies in, or else the input as a whole. */
  private static List<Subject> subjectsOf(Finding finding, Case opened) {
    Set<String> named =
        finding.evidence().stream().map(evidence -> logOf(evidence.ref())).collect(toSet());
    List<Subject> logs =
        opened.logs().stream()
            .filter(log -> named.contains(log.name()))
            .map(Log::subject)
            .distinct()
            .toList();
    return logs.isEmpty() ? List.of(Subject.ofInput(opened.title())) : logs;
  }

  private static String logOf(Ref ref) {
    if (ref instanceof Ref.ToRecord record) {
      return record.log();
    }
    return ref instanceof Ref.ToBatch batch ? batch.log() : "";
  }

  private static Check check(String id, Check.Outcome outcome) {
    return new Check(id, Subject.NONE, "", outcome, List.of());
  }
}
