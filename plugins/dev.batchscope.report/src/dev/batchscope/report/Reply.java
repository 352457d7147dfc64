package dev.batchscope.report;

import dev.batchscope.core.Words;
import dev.batchscope.core.result.Configuration;
import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.Fix;
import dev.batchscope.core.result.Graphic;
import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Severity;
import dev.batchscope.report.text.CustomerText;
import dev.batchscope.report.text.FindingText;
import dev.batchscope.report.text.Glance;
import dev.batchscope.report.text.Paragraph;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A message for the customer: some findings on one page, each with its cause, one picture, one
 * figure and the settings to paste.
 *
 * @param note the engineer's own words, or empty
 * @param titles gives each finding its heading
 * @param designs what-if runs to show, which may be nothing
 */
public record Reply(
    String title,
    String note,
    Result analysis,
    List<Finding> findings,
    Function<Finding, String> titles,
    List<Graphic> charts,
    Result designs) {

  /**
   * A part of the page. Its texts are as they are to be read, and are escaped by whatever writes
   * them.
   */
  public record Section(
      String heading,
      String lead,
      List<Graphic> pictures,
      List<Paragraph> paragraphs,
      Optional<Configuration> configuration) {}

  public static String titleFor(String inputs) {
    return "What we found in " + inputs;
  }

  /**
   * The engineer's words, and then what the inputs lack, which the reader must know before any
   * finding.
   */
  public List<String> opening() {
    boolean isQuiet =
        findings.isEmpty()
            && analysis.findings().stream()
                .allMatch(finding -> finding.severity() == Severity.INFO);
    return Stream.of(
            note.lines(),
            new Glance(analysis).gaps().stream(),
            Stream.of("The checks that could be made raised no warning.").filter(unused -> isQuiet))
        .flatMap(lines -> lines)
        .filter(line -> !line.isBlank())
        .map(String::strip)
        .map(Words::printable)
        .toList();
  }

  public String glance() {
    return new Glance(analysis).line();
  }

  public List<Section> sections() {
    return Stream.of(
            findings.stream().map(this::sectionOf),
            Stream.of(designs)
                .filter(runs -> !runs.charts().isEmpty())
                .map(
                    runs ->
                        new Section(
                            "The designs that we compared",
                            Words.printable(CustomerText.of(String.join(" ", runs.headline()))),
                            runs.charts(),
                            List.of(),
                            Optional.empty())),
            Stream.of(charts)
                .filter(some -> !some.isEmpty())
                .map(some -> new Section("Charts", "", some, List.of(), Optional.empty())))
        .flatMap(sections -> sections)
        .toList();
  }

  private Section sectionOf(Finding finding) {
    var text = new FindingText(finding, analysis);
    return new Section(
        Words.printable(titles.apply(finding)),
        Words.printable(finding.summary()),
        Stream.<Graphic>concat(finding.anatomy().stream(), finding.fix().map(Fix::chart).stream())
            .limit(1)
            .toList(),
        CustomerText.of(FindingText.joined(text.advice(), text.proof())),
        text.configuration());
  }

  public String html() {
    return HtmlReply.of(this);
  }

  /** Without its pictures it suits a ticket's text field, which takes those one by one. */
  public String markdown(boolean withPictures) {
    return MarkdownReply.of(this, withPictures);
  }
}
