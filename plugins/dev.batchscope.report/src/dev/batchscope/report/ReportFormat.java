package dev.batchscope.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.batchscope.core.result.Result;
import dev.batchscope.core.result.Table;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;

/** The forms in which a result is written. */
public enum ReportFormat {
  TEXT,
  JSON,
  HTML;

  public void write(String title, Result result, Writer out) throws IOException {
    switch (this) {
      case TEXT -> new TextReport(out).write(result);
      case JSON -> JsonReport.write(result, out);
      case HTML -> HtmlReport.write(title, result, out);
    }
    out.flush();
  }

  /** The result's tables, and one more for the checks that could not be made. */
  public static List<Table> tablesOf(Result result) {
    Table notChecked = JsonReport.notChecked(result);
    return notChecked.rows().isEmpty()
        ? result.tables()
        : Stream.concat(result.tables().stream(), Stream.of(notChecked)).toList();
  }

  public byte[] bytes(String title, Result result) throws IOException {
    var text = new StringWriter();
    write(title, result, text);
    return text.toString().getBytes(UTF_8);
  }
}
