package dev.batchscope.report;

import dev.batchscope.core.InputException;
import dev.batchscope.core.result.Result;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import org.apache.commons.io.function.Uncheck;

/** The forms in which a result is written. */
public enum ReportFormat {
  TEXT,
  JSON,
  HTML,
  MARKDOWN;

  private void write(String title, Result result, Writer out) throws IOException {
    switch (this) {
      case TEXT -> out.write(TextReport.of(result));
      case JSON -> JsonReport.write(result, out);
      case HTML -> out.write(HtmlReport.of(title, result));
      case MARKDOWN ->
          throw new InputException(
              "Only a reply is written as Markdown: see 'batchscope analyze --help'.");
    }
  }

  public String text(String title, Result result) {
    var text = new StringWriter();
    Uncheck.run(() -> write(title, result, text));
    return text.toString();
  }
}
