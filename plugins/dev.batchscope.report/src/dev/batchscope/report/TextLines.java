package dev.batchscope.report;

import static java.util.stream.Collectors.joining;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import dev.batchscope.report.text.Paragraph;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Collects the lines of a text for the terminal. */
final class TextLines {
  private static final int WIDTH = 100;

  private final List<String> lines = new ArrayList<>();

  TextLines blank() {
    lines.add("");
    return this;
  }

  TextLines add(TextLines more) {
    lines.addAll(more.lines);
    return this;
  }

  /** Wraps a text. Its first line starts with the lead, and the others are indented as far. */
  TextLines wrapped(String lead, String text) {
    var line = new StringBuilder(lead);
    for (String word : Words.printable(text).split(" ", -1)) {
      if (line.length() > lead.length() && line.length() + word.length() > WIDTH) {
        lines.add(line.toString().stripTrailing());
        line = new StringBuilder(" ".repeat(lead.length()));
      }
      line.append(word).append(' ');
    }
    lines.add(line.toString().stripTrailing());
    return this;
  }

  TextLines verbatim(String text) {
    text.lines().map(Words::printable).forEach(lines::add);
    return this;
  }

  TextLines paragraphs(String indent, List<Paragraph> paragraphs) {
    paragraphs.forEach(one -> wrapped(indent + String.format("%-10s ", one.label()), one.text()));
    return this;
  }

  TextLines table(String indent, Table table, int maxRows) {
    blank().wrapped(indent, table.title());
    var text = new StringWriter();
    Uncheck.run(
        () -> {
          try (var rows = new TextRows(table.headings(), indent + "  ", text)) {
            for (Table.Row row : table.rows().subList(0, Math.min(maxRows, table.rows().size()))) {
              rows.write(row, Value.nil());
            }
          }
        });
    text.toString().lines().forEach(lines::add);
    if (table.rows().size() > maxRows) {
      wrapped(
          indent + "  ",
          "and "
              + Words.number(table.rows().size() - maxRows)
              + " more; --format json has them all.");
    }
    table.note().lines().forEach(line -> wrapped(indent + "  ", line));
    return this;
  }

  int size() {
    return lines.size();
  }

  String text() {
    return lines.stream().map(line -> line + "\n").collect(joining());
  }
}
