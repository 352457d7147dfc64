package dev.batchscope.report;

import dev.batchscope.core.model.Value;
import dev.batchscope.core.result.Table;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** The forms in which a listing of any length is written. */
public enum RowFormat {
  TEXT,
  JSONL,
  CSV;

  /** Takes rows as they come. Closing it flushes the writer and leaves it open. */
  public interface Rows extends Closeable {
    /** {@code more} holds further fields, for the formats that can nest. */
    void write(Table.Row row, Value more) throws IOException;
  }

  public Rows open(List<Table.Heading> headings, Writer out) throws IOException {
    return switch (this) {
      case TEXT -> new TextRows(headings, "", out);
      case JSONL -> new JsonRows(headings, out);
      case CSV -> new CsvRows(headings, out);
    };
  }
}
