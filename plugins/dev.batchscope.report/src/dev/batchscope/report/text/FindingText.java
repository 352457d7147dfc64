package dev.batchscope.report.text;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Span;
import dev.batchscope.core.model.Subject;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Proof;
import dev.batchscope.core.result.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the text, the HTML and the window say about a finding, below its summary. */
public record FindingText(Finding finding, Result result) {
  private static final int MAX_SUBJECTS = 5;
  private static final int MAX_CAUSES = 3;

  /** What an engineer acts on. */
  public List<Paragraph> advice() {
    return joined(
        Paragraph.unlessEmpty("Cause", finding.explanation()),
        Paragraph.unlessEmpty("Remedy", finding.remedy()));
  }

  /** What a replay has shown of the remedy, if one was asked for and has something to say. */
  public List<Paragraph> proof() {
    if (finding.proof() instanceof Proof.Unproven unproven) {
      return Paragraph.unlessEmpty(
          "Not proven", unproven.reason().equals(Proof.NO_WHAT_IF) ? "" : unproven.reason());
    }
    return finding
        .fix()
        .map(
            fix ->
                joined(
                    Paragraph.unlessEmpty(
                        "Fix", fix.advice().equals(finding.remedy()) ? "" : fix.advice()),
                    Paragraph.unlessEmpty("Proof", fix.sentence()),
                    Paragraph.unlessEmpty("Caveat", String.join(" ", fix.caveats()))))
        .orElse(List.of());
  }

  public Optional<Configuration> configuration() {
    return finding.fix().flatMap(Fix::configuration);
  }

  /** What it is about, how it relates to other findings, and why it was raised. */
  public List<Paragraph> background() {
    return joined(
        Paragraph.listing("Follows", causes("The likely cause is", finding.causes().likely())),
        Paragraph.listing("May follow", causes("A possible cause is", finding.causes().possible())),
        Paragraph.unlessEmpty("About", subjects()),
        Paragraph.unlessEmpty("When", finding.span().map(FindingText::describe).orElse("")),
        Paragraph.unlessEmpty("Rule", finding.threshold()));
  }

  /** The first pieces of its evidence. */
  public List<Paragraph> evidence(int most) {
    return Paragraph.listing(
        "Evidence", finding.evidence().stream().limit(most).map(FindingText::describe).toList());
  }

  /** The command that simulates its remedy. */
  public List<Paragraph> whatIf() {
    return Paragraph.unlessEmpty(
        "What-if",
        finding
            .fix()
            .map(fix -> "simulate --finding " + quoted(finding.ref()))
            .or(() -> finding.whatIf().map(FindingText::command))
            .orElse(""));
  }

  public List<Paragraph> all() {
    return joined(advice(), proof(), background(), evidence(Integer.MAX_VALUE), whatIf());
  }

  /** All of it as plain text for a ticket, without the command. */
  public String forPasting() {
    return Words.printable(finding.summary())
        + "\n\n"
        + joined(advice(), proof(), background(), evidence(Integer.MAX_VALUE)).stream()
            .map(one -> (one.label().isEmpty() ? "  " : one.label() + ": ") + one.text() + "\n")
            .collect(joining())
        + configuration().map(settings -> "\n" + settings.text()).orElse("");
  }

  @SafeVarargs
  public static List<Paragraph> joined(List<Paragraph>... parts) {
    return Stream.of(parts).flatMap(List::stream).toList();
  }

  private List<String> causes(String lead, List<String> refs) {
    return refs.stream()
        .limit(MAX_CAUSES)
        .flatMap(ref -> result.findings().stream().filter(other -> other.ref().equals(ref)))
        .map(cause -> lead + " " + cause.id() + ": " + cause.summary())
        .toList();
  }

  /** A subject that a narrower one includes would only repeat its words. */
  private String subjects() {
    return Words.listed(
        finding.subjects().stream()
            .filter(
                subject ->
                    finding.subjects().stream()
                        .noneMatch(
                            other ->
                                other.path().size() > subject.path().size()
                                    && other.path().containsAll(subject.path())))
            .map(Subject::describe)
            .filter(words -> !words.isEmpty())
            .toList(),
        MAX_SUBJECTS);
  }

  private static String describe(Span span) {
    return Words.time(span.from())
        + (span.millis() == 0 ? "" : " to " + Words.time(span.to()))
        + " UTC";
  }

  private static String describe(Finding.Evidence evidence) {
    String place = Cells.place(evidence.ref());
    return evidence.label() + (place.isEmpty() ? "" : " (" + place + ")");
  }

  private static String command(Finding.WhatIf whatIf) {
    return "simulate --log "
        + quoted(whatIf.log())
        + whatIf.settings().stream().map(setting -> " --set " + quoted(setting)).collect(joining());
  }

  /** People paste this command into a shell, and a log's name comes from the customer. */
  private static String quoted(String word) {
    return word.matches("[\\w./=,:+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
