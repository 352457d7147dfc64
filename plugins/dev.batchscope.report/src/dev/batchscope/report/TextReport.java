package dev.batchscope.report;

import dev.batchscope.core.result.Result;

/** A whole result for the terminal. */
final class TextReport {
  private static final int MAX_ROWS = 12;

  /** A short result is printed at length; an analysis has too many tables for that. */
  private static final int FEW_TABLES = 6;

  private static final int MAX_ROWS_OF_FEW = 1000;
  private static final int MAX_ROWS_OF_SMALL_ANALYSIS = 25;

  private TextReport() {}

  static String of(Result result) {
    var lines = new TextLines();
    result.headline().forEach(sentence -> lines.wrapped("", sentence));
    FindingLines.of(result).forEach(finding -> lines.add(finding.inFull()));
    int maxRows =
        result.tables().size() > FEW_TABLES
            ? MAX_ROWS
            : result.checks().isEmpty() ? MAX_ROWS_OF_FEW : MAX_ROWS_OF_SMALL_ANALYSIS;
    result.tables().forEach(table -> lines.table("", table, maxRows));
    CheckTables.of(result).forEach(table -> lines.table("", table, MAX_ROWS_OF_FEW));
    return lines.text();
  }
}
