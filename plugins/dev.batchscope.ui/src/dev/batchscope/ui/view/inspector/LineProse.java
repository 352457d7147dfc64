package dev.batchscope.ui.view.inspector;

import dev.batchscope.core.Words;
import dev.batchscope.core.model.Case;
import dev.batchscope.core.model.Lines;
import dev.batchscope.core.model.TextLog;
import dev.batchscope.core.result.Ref;
import dev.batchscope.report.text.Cells;
import dev.batchscope.ui.view.ViewSite;
import dev.batchscope.ui.widget.Prose;

/**
 * An entry of an application log for the inspector, with its whole stack trace. It is read off the
 * UI thread.
 */
final class LineProse {
  /** Wrapping more would block the window. */
  private static final int MAX_CHARS = 200_000;

  private LineProse() {}

  static Prose of(Ref.ToLine ref, Case opened, ViewSite site) {
    TextLog log = opened.textLog(ref.log());
    Lines lines = log.lines();
    long row = ref.row();
    var prose =
        new Prose()
            .add(
                lines.level(row) + (lines.event(row).isEmpty() ? "" : ": " + lines.event(row)),
                Prose.Look.BOLD)
            .line();
    if (lines.time(row) != Lines.NO_TIME) {
      prose
          .add(
              Words.time(lines.time(row))
                  + (log.clock() == TextLog.Clock.ASSUMED ? " (UTC is assumed)" : " UTC"),
              Prose.Look.QUIET)
          .line();
    }
    prose.add(Cells.place(ref), Prose.Look.QUIET).line().add(lines.logger(row), Prose.Look.QUIET);
    lines
        .keysIn(row)
        .distinct()
        .forEach(
            key -> prose.line().link("Explain " + key, () -> site.reveal(new Ref.ToEntity(key))));
    String text = log.text(row);
    prose.gap();
    Words.shortened(text, MAX_CHARS)
        .replace("\t", "  ")
        .lines()
        .forEach(line -> prose.add(line, Prose.Look.CODE).line());
    return text.length() > MAX_CHARS
        ? prose.add("The rest is in the file.", Prose.Look.QUIET)
        : prose;
  }
}
