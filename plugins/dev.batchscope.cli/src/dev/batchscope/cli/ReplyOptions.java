package dev.batchscope.cli;

import static java.util.stream.Collectors.toSet;

import dev.batchscope.core.InputException;
import dev.batchscope.core.app.SavedCase;
import dev.batchscope.core.app.Services;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.replay.lab.Prover;
import dev.batchscope.report.Reply;
import dev.batchscope.report.ReportFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code analyze} proves fixes and writes the reply to a customer. */
final class ReplyOptions {
  @Option(
      names = "--prove",
      description =
          "Replay the logs to find the smallest change for each finding, and what it achieves.")
  private boolean proves;

  @Option(
      names = "--only",
      paramLabel = "ID",
      split = ",",
      description =
          "Only the findings with this id or ref; it may repeat. As HTML or Markdown that is the reply to the customer: one page, with proven fixes.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--note",
      paramLabel = "TEXT",
      description = "Your own words, with which the reply begins.")
  private @Nullable String note;

  boolean isWanted(ReportFormat format) {
    return format == ReportFormat.MARKDOWN || (format == ReportFormat.HTML && !only.isEmpty());
  }

  void check(ReportFormat format) {
    if (note != null && !isWanted(format)) {
      throw new InputException(
          "--note is for a reply, which needs --format markdown, or --format html with --only.");
    }
  }

  /**
   * The analysis with the chosen findings and their proofs. A reply without a choice has the
   * warnings and errors.
   */
  Result apply(Result analysis, Prover prover, ReportFormat format, Console console) {
    Set<String> chosen =
        (only.isEmpty()
                ? analysis.findings().stream()
                    .filter(finding -> !isWanted(format) || finding.severity() != Severity.INFO)
                : analysis.named(only).stream())
            .map(Finding::ref)
            .collect(toSet());
    Predicate<Finding> isChosen = finding -> chosen.contains(finding.ref());
    Result proven =
        proves || isWanted(format)
            ? console.working("proving", progress -> prover.prove(analysis, isChosen, progress))
            : analysis;
    return chosen.size() == analysis.findings().size()
        ? proven
        : proven.withFindings(proven.findings().stream().filter(isChosen).toList());
  }

  Reply of(String title, Result chosen, SavedCase setup, Services services) {
    return new Reply(
        Reply.titleFor(title),
        Objects.requireNonNullElse(note, setup.reply()),
        chosen,
        chosen.findings(),
        services::titleOf,
        List.of(),
        Result.builder().build());
  }
}
