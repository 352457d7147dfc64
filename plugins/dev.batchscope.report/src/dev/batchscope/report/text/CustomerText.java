package dev.batchscope.report.text;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out of a text what only the engineer's command line can use. */
public final class CustomerText {
  private static final String OWN =
      "(?:--(?:limit|log|node|format|recommend|min-payload|include-payloads|tables)(?![\\w.'-]*['\\w])|'batchscope [a-z]+[^']{0,40}'|Batchscope's \\w+ command)";

  /** An option in brackets, or the clause at the end of a sentence that leads to one. */
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?:,? and|, or|[,:]) (?:give|use|with|measure)\\b[^.,:;]{0,60}? \\(?"
              + OWN
              + "[^.]{0,30}(?=\\.|$)| \\("
              + OWN
              + "\\)");

  private static final Pattern MENTION = Pattern.compile("(?:^| )" + OWN);

  private CustomerText() {}

  /** A sentence that is only about an option is left out. */
  public static String of(String text) {
    return Stream.of(CLAUSE.matcher(text).replaceAll("").split("(?<=\\.) ", -1))
        .filter(sentence -> !MENTION.matcher(sentence).find())
        .collect(joining(" "));
  }

  public static List<Paragraph> of(List<Paragraph> paragraphs) {
    return paragraphs.stream()
        .map(one -> new Paragraph(one.label(), of(one.text())))
        .filter(one -> !one.text().isEmpty())
        .toList();
  }
}
