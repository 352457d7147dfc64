package dev.batchscope.report;

import dev.batchscope.core.result.Finding;
import dev.batchscope.core.result.FindingTree;
import dev.batchscope.core.result.Result;
import dev.batchscope.report.text.FindingText;
import java.util.List;

/** A finding for the terminal, indented below its cause. */
record FindingLines(FindingTree.Entry entry, Result result) {
  private static final int MAX_ROWS = 40;

  static List<FindingLines> of(Result result) {
    return FindingTree.flatten(result.trees()).stream()
        .map(entry -> new FindingLines(entry, result))
        .toList();
  }

  Finding finding() {
    return entry.finding();
  }

  TextLines summary() {
    return new TextLines()
        .blank()
        .wrapped(
            indent(),
            finding().severity()
                + "  "
                + finding().id()
                + (entry.depth() == 0 ? "" : "  (a symptom)"))
        .wrapped(indent() + "  ", finding().summary());
  }

  TextLines withAdvice() {
    var text = new FindingText(finding(), result);
    String inner = indent() + "    ";
    return summary()
        .paragraphs(inner, text.advice())
        .paragraphs(inner, text.proof())
        .paragraphs(inner, text.evidence(1))
        .paragraphs(inner, text.whatIf())
        .add(configuration());
  }

  TextLines inFull() {
    String inner = indent() + "    ";
    TextLines lines = summary().paragraphs(inner, new FindingText(finding(), result).all());
    lines.add(configuration());
    finding().tables().forEach(table -> lines.table(inner, table, MAX_ROWS));
    return lines;
  }

  /** It begins at the margin, so that it can be pasted as it is. */
  private TextLines configuration() {
    var lines = new TextLines();
    new FindingText(finding(), result)
        .configuration()
        .ifPresent(settings -> lines.blank().verbatim(settings.text()));
    return lines;
  }

  private String indent() {
    return "    ".repeat(entry.depth());
  }
}
